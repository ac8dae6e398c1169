package library

import (
	"slices"
	"strconv"
	"strings"
)

// A query is what was typed, sorted into filters and the terms to search for.
type query struct {
	category string
	period   int64
	speed    string
	terms    []string
}

func (l *Library) parse(text string) query {
	var q query
	var rest []string
	for field := range strings.FieldsSeq(strings.ToLower(text)) {
		if period, err := strconv.ParseInt(field[1:], 10, 64); field[0] == 'p' && err == nil && period > 0 {
			q.period = period
		} else if isSpeed(field) {
			q.speed = field
		} else {
			rest = append(rest, field)
		}
	}
	// A folder may have any name, so it is a filter only when it is the whole query.
	if whole := fold(text); whole != "" && slices.ContainsFunc(l.words, func(w words) bool { return w.category == whole }) {
		return query{category: whole}
	}
	if fold(text) == startHere {
		return query{category: startHere}
	}
	padded := " " + fold(strings.Join(rest, " ")) + " "
	for _, s := range shelves() {
		if before, after, found := strings.Cut(padded, " "+s.name+" "); found {
			q.category, padded = s.name, before+" "+after
			break
		}
	}
	q.terms = strings.Fields(padded)
	return q
}

// isSpeed accepts c/4, 2c/5 and (2,1)c/6, and the same before the divisor is typed.
func isSpeed(field string) bool {
	before, after, found := strings.Cut(field, "c/")
	return found && strings.Trim(before, "0123456789(,)") == "" && strings.Trim(after, "0123456789") == ""
}

// admits applies the filters. A user's file has no facts, so its name stands in.
func (q query) admits(e *Entry, w *words) bool {
	switch {
	case q.category != "" && q.category != startHere && q.category != w.category:
		return false
	case e.Path != "":
		return (q.period == 0 || strings.Contains(w.names, " p"+strconv.FormatInt(q.period, 10)+" ")) &&
			(q.speed == "" || strings.Contains(w.names, " "+keyOf(q.speed)+" "))
	case q.period != 0 && q.period != e.Period:
		return false
	}
	return q.speed == "" || q.speed == w.speed || strings.HasSuffix(q.speed, "/") && strings.HasPrefix(w.speed, q.speed)
}
