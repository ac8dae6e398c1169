package formats

import (
	"bytes"

	"vie/sim/board"
)

func (d *decoder) readRLE(start int) error {
	h, at, err := d.readRLEHeader(start)
	if err != nil {
		return err
	}
	if err := d.setRule(h.rule); err != nil {
		return err
	}
	var corner board.Point
	if h.position != nil {
		corner = *h.position
	} else if h.size != nil {
		corner = h.size.corner(d.grid())
	}
	runs := newRunReader(d, corner, 'p')
	runs.capitals = func() bool { return d.isInCapitals(d.text[at:]) }
	end, closed, err := runs.read(at, len(d.text))
	if err != nil {
		return err
	}
	if err := d.keep(runs.cells.Board()); err != nil {
		return err
	}
	if h.position == nil && h.size == nil {
		d.frameCells()
	}
	if !closed {
		d.warnf(nowhere, "the end mark ! is missing, so the pattern may be cut short")
	}
	d.readAfterEnd(end)
	return nil
}

func (d *decoder) readRLEInProse(start int) error {
	return d.readRLE(start + hiddenHeader.FindIndex(head(lineAt(d.text, start).raw))[0])
}

// readAfterEnd keeps the text after the end mark, where older files describe
// themselves, as comments.
func (d *decoder) readAfterEnd(at int) {
	for l := range filledLines(d.text, at) {
		switch {
		case startsWith(l.text, "@RULE"):
			return
		case isRLEHeader(l.text), bytes.IndexByte(l.text, '$') >= 0 && isRuns(l.text) && hasCellLetter(l.text):
			d.warnf(l.at, "more runs follow the end mark !; only the first pattern is read")
			return
		case l.text[0] == '#':
			d.tagged(l.text)
		case len(bytes.Trim(l.text, `"',;!`)) > 0:
			d.comment(l.text)
		}
	}
}

// isInCapitals reports whether B and O stand for b and o, and not for states.
func (d *decoder) isInCapitals(runs []byte) bool {
	r := d.pattern.World.Rule
	if d.report.HasRule && (d.dialect != native || gollyStates(r) > 2) {
		return false
	}
	if target, _ := d.options.ruleFor(r); !d.report.HasRule && gollyStates(target) > 'O'-'A'+1 {
		return false
	}
	var has [256]bool
	for l := range filledLines(runs, 0) {
		if l.text[0] == '#' {
			continue
		}
		text, _, closed := bytes.Cut(l.text, []byte("!"))
		for _, c := range text {
			has[c] = true
		}
		if closed {
			break
		}
	}
	return !has['A'] && (!has['.'] || !has['B']) && (has['O'] || has['X'] || has['Y'])
}

// isRuns reports whether text has only the characters of runs before its end mark.
// Most lower-case letters are left out, or prose would pass.
func isRuns(text []byte) bool {
	for i, c := range text {
		switch {
		case c == '!':
			return i > 0
		case 'p' <= c && c <= 'w' && i+1 < len(text) && isStateLetter(text[i+1]):
		case !isDigit(c) && !isSpace(c) && !isStateLetter(c) && bytes.IndexByte([]byte("boxyY.$"), c) < 0:
			return false
		}
	}
	return len(text) > 0
}

func hasCellLetter(text []byte) bool { return bytes.ContainsAny(text, "boABO") }

// findRuns returns the offset of what can only be runs in a line, or -1.
func findRuns(line []byte) int {
	if isComment(line) {
		return -1
	}
	if isRuns(line) {
		counts := bytes.ContainsAny(line, "$23456789")
		closed := line[len(line)-1] == '!' && !bytes.ContainsAny(line, "BCDEFGHIJKLMNPQRSTUVW ")
		if hasCellLetter(line) && (closed || counts && bytes.ContainsAny(line, "$!bo")) {
			return 0
		}
		return -1
	}
	dollar := bytes.IndexByte(line, '$')
	if dollar < 0 {
		return -1
	}
	start := 1 + bytes.LastIndexAny(line[:dollar], " \t\"'(=:")
	if word := line[start:]; isRuns(word) && hasCellLetter(word) {
		return start
	}
	return -1
}

func holdsRuns(line []byte) bool { return findRuns(line) >= 0 }

// readBareRLE reads runs that have no header. The lines just before the one that
// gave them away may be runs too.
func (d *decoder) readBareRLE(start int) error {
	first := start + findRuns(lineAt(d.text, start).text)
	for first == start && start > 0 {
		before := bytes.TrimRight(d.text[:start], " \t\n")
		l := lineAt(d.text, bytes.LastIndexByte(before, '\n')+1)
		if len(before) == 0 || !isRuns(l.text) || bytes.IndexByte(l.text, '!') >= 0 {
			break
		}
		first, start = l.at, l.at
	}
	for l := range filledLines(d.text[:first], 0) {
		if !isComment(l.text) {
			d.warnOfSkipped(l)
			break
		}
	}
	return d.readRLE(first)
}

// warnOfSkipped reports prose around a pattern that has no header to set it apart.
func (d *decoder) warnOfSkipped(l line) {
	d.warnf(l.at, "skipped %q, which is not part of the pattern", excerpt(l.text))
}
