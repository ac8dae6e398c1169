package query

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"vie/sim/lazy"
)

// A Range is the numbers from Min to Max, and both of those.
type Range struct{ Min, Max int64 }

// Contains reports whether n is in r.
func (r Range) Contains(n int64) bool { return r.Min <= n && n <= r.Max }

var (
	errRange = errors.New("give a number or a range, such as 30, 30..60, ..60 or <60")

	comparison = lazy.Regexp(`^(<=|>=|<|>|)(\d+)$`)
	interval   = lazy.Regexp(`^(\d*)(?:\.\.|-)(\d*)$`)
)

func parseRange(text string) (Range, error) {
	if !strings.HasSuffix(text, "..") {
		text = strings.TrimSuffix(text, ".") // the second dot is still to come
	}
	match := comparison().FindStringSubmatch(text)
	if match != nil {
		return compared(match[1], match[2])
	}
	match = interval().FindStringSubmatch(text)
	if match == nil {
		return Range{}, errRange
	}
	from, err := number(match[1], 0)
	if err != nil {
		return Range{}, err
	}
	to, err := number(match[2], math.MaxInt64)
	return Range{min(from, to), max(from, to)}, err
}

func compared(sign, digits string) (Range, error) {
	n, err := number(digits, 0)
	switch sign {
	case "<":
		return Range{0, n - 1}, err
	case "<=":
		return Range{0, n}, err
	case ">":
		return Range{n + 1, math.MaxInt64}, err
	case ">=":
		return Range{n, math.MaxInt64}, err
	}
	return Range{n, n}, err
}

// number reads digits, of which there may be none.
func number(digits string, ifNone int64) (int64, error) {
	if digits == "" {
		return ifNone, nil
	}
	const bits = 63 // leaves room to add one
	n, err := strconv.ParseInt(digits, 10, bits)
	if err != nil {
		return 0, errors.New("that number is too large")
	}
	return n, nil
}
