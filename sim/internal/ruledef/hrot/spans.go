package hrot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Span is the counts from Low to High, both included.
type Span struct{ Low, High int }

// Spans is a set of counts, as spans that rise and do not touch.
type Spans []Span

// Has reports whether a count is in the set.
func (s Spans) Has(count int) bool {
	i, _ := slices.BinarySearchFunc(s, count, func(span Span, count int) int { return cmp.Compare(span.High, count) })
	return i < len(s) && s[i].Low <= count
}

// merged sorts spans, and joins those that touch.
func merged(spans []Span) (s Spans) {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Low, b.Low) })
	for _, span := range spans {
		if len(s) > 0 && span.Low <= s[len(s)-1].High+1 {
			s[len(s)-1].High = max(s[len(s)-1].High, span.High)
		} else {
			s = append(s, span)
		}
	}
	return s
}

// moved adds a number to each count, and drops those that are then outside all.
func (s Spans) moved(by int, all Span) (out Spans) {
	for _, span := range s {
		span = Span{max(span.Low+by, all.Low), min(span.High+by, all.High)}
		if span.Low <= span.High {
			out = append(out, span)
		}
	}
	return out
}

// mirrored takes each count from a total.
func (s Spans) mirrored(total int, all Span) Spans {
	var negated Spans
	for _, span := range slices.Backward(s) {
		negated = append(negated, Span{-span.High, -span.Low})
	}
	return negated.moved(total, all)
}

// others returns the counts of all that are not in s.
func (s Spans) others(all Span) Spans {
	var gaps Spans
	from := all.Low
	for _, span := range s {
		gaps = append(gaps, Span{from, span.Low - 1})
		from = span.High + 1
	}
	return append(gaps, Span{from, all.High}).moved(0, all)
}

// String spells s as an HROT list.
func (s Spans) String() string {
	var items []string
	for _, span := range s {
		if span.Low == span.High {
			items = append(items, fmt.Sprint(span.Low))
		} else {
			items = append(items, fmt.Sprintf("%d-%d", span.Low, span.High))
		}
	}
	return strings.Join(items, ",")
}
