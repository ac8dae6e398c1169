package library

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vie/library/internal/fold"
	"vie/sim/identify"
	"vie/sim/rule"
)

// Facts returns what is known of e in one line, such as "spaceship, period 4, c/4
// diagonal; Richard Guy, 1970". For a user's file that ends with its path.
func (e Entry) Facts() string {
	return joined("; ", e.behaviour(), e.credit(), fold.Printable(e.Path))
}

func (e *Entry) credit() string {
	if e.Year == 0 {
		return e.Discoverer
	}
	return joined(", ", e.Discoverer, strconv.Itoa(e.Year))
}

func (e *Entry) behaviour() string {
	what := cmp.Or(string(e.role), string(e.Kind))
	switch {
	case e.Kind == identify.Unknown && !e.isBuiltIn(): // it had only a moment
		return ""
	case e.isConduit():
		return joined(", ", what, e.Conduit.facts(), e.periodFact())
	case e.Rule.Family() == rule.Ant && e.Kind == identify.Grows && e.isBuiltIn():
		what = fmt.Sprint("highway from step ", e.Lifespan)
	case e.Rule.Family() == rule.Ant && e.Kind == identify.Unknown:
		what = "no highway seen"
	case e.Kind == identify.Settles:
		return joined(", ", string(e.role), fmt.Sprintf("settles at %d with %d cells", e.Lifespan, e.leaves))
	case e.Kind == identify.Dies:
		what = fmt.Sprint("dies at ", e.Lifespan)
	case e.Kind == identify.StillLife:
		return fmt.Sprintf("%s, %d cells", what, e.Population)
	}
	return joined(", ", what, e.periodFact(), e.velocity())
}

func (e *Entry) periodFact() string {
	if e.Period == 0 {
		return ""
	}
	return fmt.Sprint("period ", e.Period)
}

// velocity is how fast e travels, such as "c/4 diagonal", or "".
func (e *Entry) velocity() string {
	return identify.Result{Period: e.Period, Drift: e.Drift}.Speed()
}

func (c Conduit) facts() string {
	var outputs []string
	for _, signal := range slices.Compact(slices.Clone(c.Outputs)) {
		n := 0
		for _, output := range c.Outputs {
			if output == signal {
				n++
			}
		}
		outputs = append(outputs, counted(n, signal))
	}
	var place, spare string
	if c.turn != "" {
		place = fmt.Sprintf("(%s, at %d,%d)", c.turn, c.offset.X, c.offset.Y)
	}
	if c.spareGliders > 0 {
		spare = counted(c.spareGliders, "spare glider")
	}
	if c.Divides > 1 {
		place = fmt.Sprintf("(one in %d)", c.Divides)
	}
	route := joined(" ", c.Input, "to", strings.Join(outputs, " and "), place)
	return joined(", ", route, fmt.Sprint("delay ", c.Delay), fmt.Sprint("repeat time ", c.RepeatTime), spare)
}

// counted gives "glider" or "2 gliders".
func counted(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}
