package formats

import (
	"bufio"
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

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

func isPictureRow(line []byte) bool {
	for _, a := range alphabets() {
		if a.survey(line).isRow {
			return true
		}
	}
	return false
}

// resemblesRow tells a row with a wrong character in it from prose.
func resemblesRow(line []byte) bool {
	balance := 0
	for _, r := range string(head(line)) {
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
	rowSurvey        // of all the rows together
	first, end int   // the offsets between which they lie
	indent     int   // the least of any row
	uneven     bool  // some rows have more
	spacedAt   int   // a row that has a space between its cells
	prose      *line // the first line that is neither a row nor a comment
}

// layOut finds the rows that are drawn in an alphabet.
func (d *decoder) layOut(a alphabet) picture {
	p := picture{alphabet: a}
	for l := range lines(d.text, 0) {
		s := a.survey(l.text)
		if !s.isRow {
			if p.prose == nil && len(l.text) > 0 && !isComment(l.text) {
				p.prose = &line{l.at, l.raw, l.text}
			}
			continue
		}
		indent := skipSpace(l.raw, 0)
		if !p.isRow {
			p.first, p.indent = l.at, indent
		}
		if s.hasSpace && !p.hasSpace {
			p.spacedAt = l.at
		}
		p.end, p.uneven, p.indent = l.end(), p.uneven || indent != p.indent, min(p.indent, indent)
		p.rowSurvey = rowSurvey{true, p.hasDead || s.hasDead, p.hasAlive || s.hasAlive, p.hasSpace || s.hasSpace, p.hasPair || s.hasPair}
	}
	return p
}

func (d *decoder) findPicture() (picture, bool) {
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

func (d *decoder) readPlaintext(int) error {
	p, found := d.findPicture()
	switch {
	case !found:
		return d.noPattern()
	case p.hasDead && p.hasSpace && p.hasPair:
		return d.errorf(p.spacedAt, "a row has a space in it, which may or may not be a dead cell; remove it or write a dot")
	case p.hasDead && p.uneven:
		d.warnf(nowhere, "the rows are indented unevenly, and the indentation is ignored")
	case !p.hasDead && (p.uneven || p.hasSpace):
		d.warnf(nowhere, "the picture has no dots, so its spaces are read as dead cells")
	}
	cells := d.builder()
	d.frame, d.guessDelay = &frame{}, true
	for l := range lines(d.text, 0) {
		inside := p.first <= l.at && l.at < p.end
		switch {
		case inside && (len(l.text) == 0 || p.survey(l.text).isRow):
			d.frame.width = max(d.frame.width, d.pictureRow(cells, p, l))
			d.frame.height++
		case len(l.text) == 0:
		case l.text[0] == '!':
			d.labelled(l.text[1:])
		case l.text[0] == '#' && (!inside || !resemblesRow(l.text)):
			d.tagged(l.text)
		case inside || resemblesRow(l.text):
			return d.errorf(l.at, "%q is not a row of cells; draw them with . and O", excerpt(l.text))
		}
	}
	if p.prose != nil {
		d.warnOfSkipped(*p.prose)
	}
	return d.keep(cells.Board())
}

// pictureRow reads the next row, and returns its width.
func (d *decoder) pictureRow(cells *board.Builder, p picture, l line) int64 {
	text := l.text
	if !p.hasDead && len(text) > 0 {
		text = bytes.TrimRight(l.raw[p.indent:], " \t")
	}
	var marks uint64
	at := board.Point{Y: d.frame.height}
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
			d.see(state, l.at)
			cells.Set(at, state)
		}
		if at.X++; at.X&63 == 0 {
			flush()
		}
	}
	flush()
	return at.X
}

func writePlaintext(out *bufio.Writer, p Pattern) ([]string, error) {
	cells, lost := liveCells(p.World, "plaintext")
	r, _ := cells.Bounds()
	if (float64(r.Width())+1)*float64(r.Height()) > maxFileBytes {
		return nil, tooLarge(cells, "plaintext")
	}
	if r.Min != (board.Point{}) {
		lost = append(lost, fmt.Sprintf("plaintext cannot hold the position, %d,%d", r.Min.X, r.Min.Y))
	}
	writeInfo(out, p.Info, "!Name: ", "!Author: ", "!")
	blank := append(bytes.Repeat([]byte("."), int(r.Width())), '\n')
	row, y := bytes.Clone(blank), r.Min.Y
	for at := range cells.Cells() {
		for ; y < at.Y; y++ {
			putBytes(out, row)
			copy(row, blank)
		}
		row[at.X-r.Min.X] = 'O'
	}
	putBytes(out, row)
	return lost, nil
}
