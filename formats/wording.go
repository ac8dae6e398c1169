package formats

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"vie/sim/board"
	"vie/sim/rule"
)

// counted returns "1 cell" or "2,500 cells".
func counted(n board.Count, noun string) string {
	if n != board.CountOf(1) {
		noun += "s"
	}
	return humanize.BigComma(n.Big()) + " " + noun
}

// describe names a rule together with its birth delay.
func describe(r rule.Rule) string {
	if r.Delay() > 0 {
		return fmt.Sprintf("%s with a birth delay of %d", r, r.Delay())
	}
	return r.String()
}
