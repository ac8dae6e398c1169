package library

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"vie/library/internal/fold"
	"vie/library/internal/query"
	"vie/sim/identify"
	"vie/sim/rule"
)

// A test says whether an entry passes a filter.
type test func(e *Entry, w *words) bool

// testFor does once whatever a filter needs that is the same for every entry.
func (l *Library) testFor(f query.Filter) test {
	switch f.Field {
	case query.Period:
		return periodTest(f.Range)
	case query.Velocity:
		return velocityTest(f.Name)
	case query.Makes:
		return l.productTest(f.Name)
	case query.Rule:
		return ruleTest(f.Name)
	case query.Discoverer:
		start := " " + fold.Words(f.Name)
		return func(_ *Entry, w *words) bool { return strings.Contains(w.discoverer, start) }
	case query.Input:
		matches := l.signalMatcher(f.Name)
		return func(e *Entry, _ *words) bool { return e.isConduit() && matches(e.Conduit.Input) }
	case query.Output:
		matches := l.signalMatcher(f.Name)
		return func(e *Entry, _ *words) bool { return slices.ContainsFunc(e.Conduit.Outputs, matches) }
	}
	return func(e *Entry, _ *words) bool {
		n := e.number(f.Field)
		return n != 0 && f.Range.Contains(n)
	}
}

// number returns one of e's facts, which is 0 if it has none.
func (e *Entry) number(f query.Field) int64 {
	switch f {
	case query.Population:
		return e.Population
	case query.Size:
		return max(e.Width, e.Height)
	case query.Breadth:
		return min(e.Width, e.Height)
	case query.Width:
		return e.Width
	case query.Height:
		return e.Height
	case query.Year:
		return int64(e.Year)
	case query.Lifespan:
		return e.Lifespan
	case query.Delay:
		return e.Conduit.Delay
	case query.Repeat:
		return e.Conduit.RepeatTime
	}
	return 0
}

// periodTest takes a user's file at its word if a short run found no period in it.
func periodTest(periods query.Range) test {
	short, long := fmt.Sprintf(" p%d ", periods.Min), fmt.Sprintf(" period %d ", periods.Min)
	says := func(text string) bool { return strings.Contains(text, short) || strings.Contains(text, long) }
	inFileName := regexp.MustCompile(fmt.Sprintf(` p(?:eriod)?%d\pL`, periods.Min)) // p43gliderloop
	return func(e *Entry, w *words) bool {
		switch {
		case e.Period != 0 && periods.Contains(e.Period):
			return true
		case e.isBuiltIn() || periods.Min != periods.Max:
			return false
		}
		return says(w.names) || e.Period == 0 && (says(w.prose) || inFileName.MatchString(w.names))
	}
}

func velocityTest(typed string) test {
	unfinished := strings.HasSuffix(typed, "/")
	inFileName, inComment := padded(fold.Key(typed)), padded(fold.Words(typed))
	return func(e *Entry, w *words) bool {
		switch {
		case w.velocity == typed, unfinished && strings.HasPrefix(w.velocity, typed):
			return true
		case e.isBuiltIn():
			return false
		}
		return strings.Contains(w.names, inFileName) || e.Period == 0 && strings.Contains(w.prose, inComment)
	}
}

// productTest takes any name of an object, the start of one, or an apgcode.
func (l *Library) productTest(name string) test {
	wanted := map[string]bool{name: true}
	for _, n := range l.namedOrStarting(name) {
		wanted[l.entries[n].ID] = true
		wanted[l.entries[n].Apgcode] = true
	}
	n, found := l.byCode[code{l.life, name}]
	if found {
		wanted[l.entries[n].ID] = true
	}
	return func(e *Entry, _ *words) bool { return e.makes != "" && wanted[e.makes] }
}

// namedOrStarting returns the entry with a name, or else those whose names start so.
func (l *Library) namedOrStarting(name string) []int {
	n, found := l.lookUp(name)
	if found {
		return []int{n}
	}
	var numbers []int
	start := fold.Key(name)
	for key, n := range l.byName {
		if strings.HasPrefix(key, start) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// signalMatcher takes any name of a signal, or its start: h is a Herschel.
func (l *Library) signalMatcher(name string) func(signal string) bool {
	start := fold.Key(name)
	named, isName := l.lookUp(name)
	return func(signal string) bool {
		n, found := l.lookUp(signal)
		return strings.HasPrefix(fold.Key(signal), start) || isName && found && n == named
	}
}

// ruleTest takes a rule in any spelling. The birth delay does not count.
func ruleTest(name string) test {
	wanted, err := rule.Parse(name)
	if err != nil {
		start := fold.Key(name)
		return func(e *Entry, _ *words) bool { return strings.HasPrefix(fold.Key(e.ruleName), start) }
	}
	spelling := wanted.String()
	spellings := map[rule.Rule]string{{}: ""} // spelling a rule takes a moment
	return func(e *Entry, _ *words) bool {
		_, known := spellings[e.Rule]
		if !known {
			spellings[e.Rule] = e.Rule.String()
		}
		return spellings[e.Rule] == spelling
	}
}

// shelfTest also lets a user's file through if it is of the Kind that a shelf holds.
func shelfTest(name string) test {
	var kind identify.Kind
	for _, c := range categories() {
		if c.name == name {
			kind = c.kind
		}
	}
	return func(e *Entry, w *words) bool {
		return w.category == name || !e.isBuiltIn() && kind != "" && e.Kind == kind
	}
}
