package golly

import (
	"fmt"
	"math"
	"strconv"

	"vie/sim"
	"vie/sim/lazy"
	"vie/sim/rule"
)

// What Golly 5 cannot take. Each sentence says why, and names what works.

// Beyond32Bits speaks of cells too far out for a format in which Golly counts with 32 bits.
func Beyond32Bits(w sim.World, format string) []string {
	r, occupied := w.Bounds()
	if !occupied || max(-r.Min.X, -r.Min.Y, r.Max.X, r.Max.Y, r.Width(), r.Height()) < math.MaxInt32 {
		return nil
	}
	return []string{"Golly misreads " + format + " that reaches past 2^31 cells; " + instead(w.Rule)}
}

// LostOfWideRows speaks of plaintext whose lines Golly would break.
func LostOfWideRows(width int64) []string {
	const longestLine = 20000
	if width < longestLine {
		return nil
	}
	return []string{"Golly misreads plaintext that is 20,000 cells wide or more; RLE (.rle) works"}
}

func instead(r rule.Rule) string {
	if !hasMacrocell(r) {
		return "no format takes it there under this rule, and a save (.json) keeps it for vie"
	}
	return "macrocell (.mc) works"
}

// hasMacrocell reports whether Golly runs a rule with an algorithm that hashes.
func hasMacrocell(r rule.Rule) bool { return r.Family() != rule.Larger && !r.Alternates() }

// LostAsMacrocell speaks of a rule under which Golly opens no macrocell file by itself.
func LostAsMacrocell(r rule.Rule, needsTable bool) []string {
	switch {
	case !hasMacrocell(r):
		return []string{fmt.Sprintf("Golly opens no macrocell file under %s; RLE (.rle) works", r)}
	case needsTable:
		return []string{NeedsTable(r, "a macrocell file")}
	}
	return nil
}

// NeedsTable speaks of a file in which Golly does not look for a rule's table.
func NeedsTable(r rule.Rule, file string) string {
	return fmt.Sprintf("Golly finds no table in %s, and needs %s.rule among its rules; plain RLE (.rle) carries it", file, r.GollyName())
}

// lostOfPlace speaks of the generation and the grid.
func lostOfPlace(w sim.World) (lost []string) {
	if w.Generation < 0 {
		flips := ""
		if w.Rule.Alternates() && w.Generation%2 != 0 {
			flips = ", and so runs this rule in the wrong phase"
		}
		lost = append(lost, fmt.Sprintf("Golly reads generation %d as 0%s; only a save (.json) is sure to keep it", w.Generation, flips))
	}
	const mostCells = 1e9 // under Larger than Life, Golly holds every cell of a rectangle
	width, height := w.Grid.Size()
	if r, occupied := w.Bounds(); occupied && width == 0 {
		width, height = r.Width(), r.Height()
	}
	if w.Rule.Family() == rule.Larger && float64(width)*float64(height) > mostCells {
		lost = append(lost, "only vie runs this file: under Larger than Life, Golly holds at most a billion cells, dead ones included")
	}
	return lost
}

var withMiddle = lazy.Regexp(`^(R\d+,C\d+),M1,S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),N(.+)$`)

// ruleName returns a spelling that Golly reads as vie does. With M1 it refuses S0, and with
// B0 it overlooks the M1, so such a rule is written as lists that leave out the middle cell.
func ruleName(r rule.Rule) string {
	m := withMiddle().FindStringSubmatch(r.GollyName())
	if m == nil || m[2] != "0" && m[4] != "0" || r.Delay() > 0 {
		return r.GollyName()
	}
	middle, most := 1, r.Larger().Counts.High
	if m[6][0] == 'W' { // its weights give the middle its own place
		middle = 0
	} else if m[6] != "G" {
		most--
	}
	span := func(low, high string, less int) string {
		from, _ := strconv.Atoi(low)
		to, _ := strconv.Atoi(high)
		from, to = max(from-less, 0), min(to-less, most)
		if from > to {
			return ""
		}
		return fmt.Sprintf("%d-%d", from, to)
	}
	plain, err := rule.Parse(fmt.Sprintf("%s,S%s,B%s,N%s", m[1], span(m[2], m[3], middle), span(m[4], m[5], 0), m[6]))
	if err != nil {
		return r.GollyName()
	}
	return plain.GollyName()
}
