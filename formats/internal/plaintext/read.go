// Package plaintext reads and writes pictures of cells. It knows no other format.
package plaintext

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/golly"
	"vie/formats/internal/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// An alphabet is the characters that a picture is drawn in.
type alphabet struct{ dead, alive, nascent string }

// alphabets lists the usual alphabet first. The others reuse characters that
// mean something else beside it: # starts a comment, and 0 passes for O.
func alphabets() [3]alphabet {
	return [3]alphabet{{".·□░⬜", "O*oXx@█■●⬛", "▒"}, {".", "#", ""}, {"0", "1", ""}}
}

const anyCell = ".·□░⬜O*oXx@█■●⬛▒#01…-_+"

func (a alphabet) state(r rune) (state uint8, known bool) {
	switch {
	case r == rune(a.dead[0]):
		return 0, true
	case r == rune(a.alive[0]), strings.ContainsRune(a.alive, r):
		return 1, true
	case strings.ContainsRune(a.nascent, r):
		return 2, true
	}
	return 0, strings.ContainsRune(a.dead, r)
}

// A rowSurvey is what a line holds, if it is a row of a picture.
type rowSurvey struct{ isRow, hasDead, hasAlive, hasSpace, hasPair bool }

func (a alphabet) survey(line []byte) rowSurvey {
	s, afterCell := rowSurvey{isRow: len(line) > 0}, false
	for len(line) > 0 {
		r, size := utf8.DecodeRune(line)
		line = line[size:]
		if r == ' ' || r == '\t' {
			s.hasSpace, afterCell = true, false
			continue
		}
		state, known := a.state(r)
		if !known {
			return rowSurvey{}
		}
		s.hasDead, s.hasAlive = s.hasDead || state == 0, s.hasAlive || state > 0
		s.hasPair, afterCell = s.hasPair || afterCell, true
	}
	return s
}

// IsRow reports whether a line could be a row of a picture.
func IsRow(line []byte) bool {
	for _, a := range alphabets() {
		if a.survey(line).isRow {
			return true
		}
	}
	return false
}

// ResemblesRow tells a row with a wrong character in it from prose.
func ResemblesRow(line []byte) bool {
	balance := 0
	for _, r := range string(text.Start(line)) {
		if strings.ContainsRune(anyCell, r) {
			balance++
		} else if r != ' ' {
			balance--
		}
	}
	isRuler := len(bytes.Trim(line, "-_")) == 0
	return balance >= 0 && !isRuler
}

// A picture is the layout of the rows of a plaintext file.
type picture struct {
	alphabet
	rowSurvey             // of all the rows together
	first, end int        // the offsets between which they lie
	indent     int        // the least of any row
	uneven     bool       // some rows have more
	spacedAt   int        // a row that has a space between its cells
	prose      *text.Line // the first line that is neither a row nor a comment
}

// layOut finds the rows that are drawn in an alphabet.
func (d reader) layOut(a alphabet) picture {
	p := picture{alphabet: a}
	for l := range d.Text.Lines(0) {
		s := a.survey(l.Text)
		if !s.isRow {
			if p.prose == nil && len(l.Text) > 0 && !text.IsComment(l.Text) {
				p.prose = l.Clone()
			}
			continue
		}
		indent := text.SkipSpace(l.Raw, 0)
		if !p.isRow {
			p.first, p.indent = l.At, indent
		}
		if s.hasSpace && !p.hasSpace {
			p.spacedAt = l.At
		}
		p.end, p.uneven, p.indent = l.End(), p.uneven || indent != p.indent, min(p.indent, indent)
		p.rowSurvey = rowSurvey{true, p.hasDead || s.hasDead, p.hasAlive || s.hasAlive, p.hasSpace || s.hasSpace, p.hasPair || s.hasPair}
	}
	return p
}

func (d reader) findPicture() (picture, bool) {
	usual := d.layOut(alphabets()[0])
	if usual.hasAlive {
		return usual, true
	}
	for _, a := range alphabets() {
		// A lone # is more likely an empty comment than a cell.
		if p := d.layOut(a); p.hasAlive && (p.hasDead || p.hasPair) {
			return p, true
		}
	}
	return usual, usual.isRow && usual.prose == nil
}

type reader struct{ *reading.File }

// Read reads the picture in a file.
func Read(f *reading.File, _ int) error {
	if err := f.Text.LoadAll(); err != nil {
		return err
	}
	d := reader{f}
	p, found := d.findPicture()
	switch {
	case !found:
		return d.NoPattern()
	case p.hasDead && p.hasSpace && p.hasPair:
		return d.Errorf(p.spacedAt, "a row has a space in it, which may or may not be a dead cell; remove it or write a dot")
	case p.hasDead && p.uneven:
		d.Warnf(reading.Nowhere, "the rows are indented unevenly, and the indentation is ignored")
	case !p.hasDead && (p.uneven || p.hasSpace):
		d.Warnf(reading.Nowhere, "the picture has no dots, so its spaces are read as dead cells")
	}
	cells := d.Builder()
	d.Size, d.GuessDelay = &golly.Size{}, true
	for l := range d.Text.Lines(0) {
		inside := p.first <= l.At && l.At < p.end
		switch {
		case inside && (len(l.Text) == 0 || p.survey(l.Text).isRow):
			d.Size.Width = max(d.Size.Width, d.pictureRow(cells, p, l))
			d.Size.Height++
		case len(l.Text) == 0:
		case l.Text[0] == '!':
			d.LabelledComment(l.Text[1:])
		case l.Text[0] == '#' && (!inside || !ResemblesRow(l.Text)):
			d.TaggedComment(l.Text)
		case inside || ResemblesRow(l.Text):
			return d.Errorf(l.At, "%q is not a row of cells; draw them with . and O", text.Excerpt(l.Text))
		}
	}
	if p.prose != nil {
		d.Skip(*p.prose)
	}
	return d.Keep(cells.Board())
}

// pictureRow reads the next row, and returns its width.
func (d reader) pictureRow(cells *board.Builder, p picture, l text.Line) int64 {
	text := l.Text
	if !p.hasDead && len(text) > 0 {
		text = bytes.TrimRight(l.Raw[p.indent:], " \t")
	}
	var marks uint64
	at := board.Point{Y: d.Size.Height}
	flush := func() {
		cells.Row(board.Point{X: (at.X - 1) &^ 63, Y: at.Y}, marks, 1)
		marks = 0
	}
	for _, r := range string(text) {
		state, known := p.state(r)
		if !known && p.hasDead {
			continue
		}
		if marks |= uint64(state&1) << (at.X & 63); state == 2 {
			d.See(state, l.At)
			cells.Set(at, state)
		}
		if at.X++; at.X&63 == 0 {
			flush()
		}
	}
	flush()
	return at.X
}
