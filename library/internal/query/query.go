// Package query reads what a person types to search the library, and sorts it into
// filters and plain words. It knows nothing of the entries that are searched.
package query

import (
	"cmp"
	"fmt"
	"strings"

	"vie/library/internal/fold"
	"vie/sim/lazy"
)

// A Field is a fact that a filter looks at.
type Field string

// The fields that hold a number.
const (
	Period     Field = "period"
	Population Field = "population"
	Size       Field = "size"    // the longer side
	Breadth    Field = "breadth" // the shorter side
	Width      Field = "width"
	Height     Field = "height"
	Year       Field = "year"
	Lifespan   Field = "lifespan"
	Delay      Field = "delay"
	Repeat     Field = "repeat"
)

// The fields that hold a name.
const (
	Velocity   Field = "velocity"
	Makes      Field = "makes"
	Discoverer Field = "discoverer"
	Input      Field = "input"
	Output     Field = "output"
	Rule       Field = "rule"
)

// The words that may be typed before the colon of a filter.
var (
	numberFields = map[string]Field{
		"p": Period, "period": Period, "pop": Population, "population": Population, "cells": Population,
		"size": Size, "width": Width, "height": Height, "year": Year, "lifespan": Lifespan,
		"delay": Delay, "repeat": Repeat,
	}
	nameFields = map[string]Field{
		"makes": Makes, "by": Discoverer, "discoverer": Discoverer, "author": Discoverer, "rule": Rule,
		"in": Input, "input": Input, "out": Output, "output": Output,
	}
)

var (
	token       = lazy.Regexp(`[^\s"]*"[^"]*"?|\S+`) // quotes may hold spaces
	keyed       = lazy.Regexp(`^([a-z]+)(?:[:=]|([<>]))(.*)$`)
	shortPeriod = lazy.Regexp(`^p(0*[1-9]\d*(?:\.\.?\d*|-\d+)?|\.\.\d+)$`)
	velocity    = lazy.Regexp(`^[\d(,)]*c/\d*$`) // the divisor may be still to come
	box         = lazy.Regexp(`^(\d+)[x×](\d+)$`)
)

// A Filter is one condition on an entry.
type Filter struct {
	Field Field
	Range Range  // for a field that holds a number
	Name  string // for one that holds a name, in lower case
}

// A Query is filters that must all hold, and words that must all be found.
type Query struct {
	Filters []Filter
	Words   string // folded
}

// Parse reads a query. A filter whose value is still to be typed is left out. So is
// one that cannot be read, and the first of those is the error.
func Parse(text string) (Query, error) {
	var q Query
	var words []string
	var firstError error
	for _, part := range token().FindAllString(strings.ToLower(text), -1) {
		isFilter, err := q.read(part)
		if err != nil {
			firstError = cmp.Or(firstError, fmt.Errorf("%s: %w", part, err))
		}
		if !isFilter {
			words = append(words, part)
		}
	}
	q.Words = fold.Words(strings.Join(words, " "))
	return q, firstError
}

// read adds the filter that one part of a query spells, if it spells one.
func (q *Query) read(part string) (isFilter bool, err error) {
	if velocity().MatchString(part) {
		q.Filters = append(q.Filters, Filter{Field: Velocity, Name: part})
		return true, nil
	}
	if shortPeriod().MatchString(part) {
		return true, q.addRange(Period, part[1:])
	}
	match := keyed().FindStringSubmatch(part)
	if match == nil {
		return false, nil
	}
	key, value := match[1], match[2]+strings.Trim(match[3], `"`)
	field, known := numberFields[key]
	if known {
		return true, q.addRange(field, value)
	}
	field, known = nameFields[key]
	if known && fold.Key(value) != "" {
		q.Filters = append(q.Filters, Filter{Field: field, Name: value})
	}
	return known, nil
}

func (q *Query) addRange(field Field, value string) error {
	sides := box().FindStringSubmatch(value)
	if field == Size && sides != nil {
		return q.addBox(sides[1], sides[2])
	}
	if strings.Trim(value, "<>=.") == "" {
		return nil
	}
	r, err := parseRange(value)
	if err == nil {
		q.Filters = append(q.Filters, Filter{Field: field, Range: r})
	}
	return err
}

// addBox keeps what fits in a box, either way round.
func (q *Query) addBox(width, height string) error {
	sides, err := parseRange(width + ".." + height)
	if err == nil {
		q.Filters = append(q.Filters,
			Filter{Field: Size, Range: Range{Max: sides.Max}},
			Filter{Field: Breadth, Range: Range{Max: sides.Min}})
	}
	return err
}
