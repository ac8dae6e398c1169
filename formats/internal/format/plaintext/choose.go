package plaintext

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/format/values"
	"vie/formats/internal/text"
)

// The style of a file is found in two steps. Each line that could be a row proposes
// the style that it is written in. Of the proposals, the one wins whose rows cover
// the most text.

// sampleOf returns the start of a text, with enough bytes outside its comments.
func sampleOf(head text.Block, enough int) text.Block {
	sampled := 0
	for line := range head.FilledLines() {
		if !text.IsComment(line.Text) {
			sampled += len(line.Text)
		}
		if sampled > enough {
			return head.Before(line.End())
		}
	}
	return head
}

// chooseStyle returns the style of the rows in a text, if it has any.
func chooseStyle(head text.Block) (tally, bool) {
	// The start shows the style, unless it is all prose or all dead cells.
	const short, long = 64 << 10, 1 << 20
	sample := sampleOf(head, short)
	best, found := bestStyle(sample)
	if len(sample.Bytes) < len(head.Bytes) && (!found || !best.hasAlive) {
		return bestStyle(sampleOf(head, long))
	}
	return best, found
}

func bestStyle(sample text.Block) (best tally, found bool) {
	usualPicture := tallyOf(style{alphabet: usual}, sample, true)
	for _, s := range proposedStyles(sample) {
		// Beside a picture in the usual marks, a line that starts with # is a comment.
		t := tallyOf(s, sample, !usualPicture.hasAlive || s.alphabet == usual)
		if t.isConvincing() && (!found || t.weight > best.weight) {
			best, found = t, true
		}
	}
	if found {
		return best, true
	}
	for _, s := range []style{{alphabet: usual}, styleOfMarks(false, "0", "1")} {
		emptyBoard := tallyOf(s, sample, true)
		if emptyBoard.rows > 0 && !emptyBoard.hasProse {
			return emptyBoard, true
		}
	}
	return tally{}, false
}

// proposedStyles returns the few styles that are worth a tally, the likelier first.
func proposedStyles(sample text.Block) []style {
	const mostProposals, mostTallied = 1000, 5
	weights := map[style]int{}
	var above marksOfLine
	for line := range sample.Lines() {
		proposals := proposeSeparated(line)
		marks := marksOf(line, style{})
		s, proposes := marks.proposePicture(above)
		if proposes {
			proposals = append(proposals, s)
		}
		above = marks
		for _, s := range proposals {
			_, known := weights[s]
			if known || len(weights) < mostProposals {
				weights[s] += len(line.Raw)
			}
		}
	}
	styles := slices.SortedFunc(maps.Keys(weights), func(a, b style) int {
		return cmp.Or(weights[b]-weights[a], compareStyles(a, b))
	})
	styles = styles[:min(len(styles), mostTallied)]
	slices.SortFunc(styles, compareStyles)
	// A picture may have only one mark, so no line proposes it.
	return append(styles, style{alphabet: usual}, styleOfMarks(false, ".", "#"), styleOfMarks(false, "0", "1"))
}

// compareStyles puts the style first that wins a tie.
func compareStyles(a, b style) int {
	rank := func(s style) int {
		switch {
		case s.alphabet == numbers && s.separated:
			return 0
		case s.alphabet == usual:
			return 1
		case s.alphabet == twoMarks && !s.separated:
			return 2
		}
		return 3
	}
	isSeparated := func(s style) int {
		if s.separated {
			return 1
		}
		return 0
	}
	return cmp.Or(rank(a)-rank(b), isSeparated(a)-isSeparated(b), slices.Compare(a.marks[:], b.marks[:]))
}

// marksOfLine are the first three different values of a line.
type marksOfLine struct {
	marks      []string
	width      int
	hasEmpty   bool
	allNumbers bool
	allUsual   bool
}

func marksOf(line text.Line, s style) marksOfLine {
	const longestMark = 8
	m := marksOfLine{allNumbers: true, allUsual: true}
	isTagged := len(line.Text) > 1 && line.Text[0] == '#' && text.IsLetter(line.Text[1]) && line.Text[1] != 'O'
	if len(line.Text) == 0 || line.Text[0] == '!' || isTagged || isFrame(line.Text) {
		return marksOfLine{}
	}
	for word := range s.split(line.Raw).all {
		m.width++
		m.hasEmpty = m.hasEmpty || len(word) == 0
		if len(word) == 0 || slices.ContainsFunc(m.marks, func(mark string) bool { return mark == string(word) }) {
			continue
		}
		m.allNumbers = m.allNumbers && style{alphabet: numbers}.has(word)
		m.allUsual = m.allUsual && style{alphabet: usual}.has(word)
		isMark := len(m.marks) < 2 && len(word) <= longestMark && !bytes.ContainsAny(word, separators+" ")
		if !isMark && !m.allNumbers && !m.allUsual {
			return marksOfLine{}
		}
		if len(m.marks) < 3 {
			m.marks = append(m.marks, string(word))
		}
	}
	return m
}

func (m marksOfLine) hasDeadMark() bool {
	return slices.ContainsFunc(m.marks, func(mark string) bool { return values.MeansDead([]byte(mark)) })
}

// proposePicture proposes a style in which each character is a cell.
func (m marksOfLine) proposePicture(above marksOfLine) (style, bool) {
	switch {
	case m.allUsual && m.hasDeadMark():
		return style{alphabet: usual}, true
	case len(m.marks) == 2:
		return styleOfMarks(false, m.marks[0], m.marks[1]), true
	case len(m.marks) == 3 && m.allNumbers && above.allNumbers && m.width == above.width:
		return style{alphabet: numbers}, true
	case len(m.marks) == 1 && len(above.marks) == 1 && m.marks[0] != above.marks[0] && m.width == above.width:
		return styleOfMarks(false, m.marks[0], above.marks[0]), true
	}
	return style{}, false
}

// proposeSeparated proposes the styles in which a line has separators between its cells.
func proposeSeparated(line text.Line) []style {
	m := marksOf(line, style{separated: true})
	separator := separatorOf(unframed(line.Raw))
	isIndented := separator == '\t' && m.width == 2 && m.hasEmpty
	isWord := func(mark string) bool { return utf8.RuneCountInString(mark) > 1 }
	switch {
	case m.width < 2 || len(m.marks) == 0 || isIndented:
		return nil
	case m.allNumbers:
		return []style{{separated: true, alphabet: numbers}}
	case separator == ' ' && (len(m.marks) != 2 || !slices.ContainsFunc(m.marks, isWord) || isOneCharacter(m.marks)):
		return nil // a picture, with spaces in it
	case m.allUsual:
		return []style{{separated: true, alphabet: usual}}
	case len(m.marks) == 2:
		return []style{styleOfMarks(true, m.marks[0], m.marks[1])}
	case m.hasEmpty:
		return []style{styleOfMarks(true, m.marks[0], "")}
	}
	return nil
}

// isOneCharacter finds marks such as # and ##, which are runs of the same cell.
func isOneCharacter(marks []string) bool {
	first, _ := utf8.DecodeRuneInString(marks[0])
	return strings.Trim(strings.Join(marks, ""), string(first)) == ""
}

// A tally is what the rows of one style amount to in a text.
type tally struct {
	style
	rowShape     // of all the rows together, with the greatest width
	rows, weight int
	ragged       bool
	allPairs     bool
	hasProse     bool
}

func tallyOf(s style, sample text.Block, hashesWeigh bool) tally {
	t := tally{style: s, allPairs: s.separated && s.alphabet == numbers}
	for line := range sample.Lines() {
		shape, isRow := s.shapeOf(line)
		if !isRow || shape.filled == 0 || s.separated && s.alphabet == numbers && shape.width < 2 {
			t.hasProse = t.hasProse || !isOnlySeparators(line.Text) && !text.IsComment(line.Text) && !isFrame(line.Text)
			continue
		}
		t.rows++
		if hashesWeigh || line.Text[0] != '#' {
			t.weight += s.weightOf(line)
		}
		t.ragged = t.ragged || t.rows > 1 && shape.width != t.width
		t.allPairs = t.allPairs && shape.filled == 2
		t.width, t.filled = max(t.width, shape.width), t.filled+shape.filled
		t.hasDead, t.hasAlive, t.hasGap = t.hasDead || shape.hasDead, t.hasAlive || shape.hasAlive, t.hasGap || shape.hasGap
	}
	return t
}

// weightOf returns how many bytes of a row the style accounts for.
func (s style) weightOf(line text.Line) int {
	filled := len(line.Text) - bytes.Count(line.Text, []byte(" ")) - bytes.Count(line.Text, []byte("\t"))
	switch {
	case s.separated:
		return filled + bytes.Count(line.Raw, []byte("\t"))
	case s.isAllDigits() && filled < len(line.Text):
		return 0 // digits with spaces among them are numbers
	}
	return filled
}

func (s style) isAllDigits() bool {
	return s.alphabet == numbers || s.alphabet == twoMarks && strings.Trim(s.marks[0]+s.marks[1], "0123456789") == ""
}

// isConvincing tells a pattern from prose that happens to have few letters. The
// stranger the marks, the more rows it takes.
func (t tally) isConvincing() bool {
	switch {
	case t.alphabet == numbers:
		return t.rows > 0
	case t.alphabet == usual || !t.hasAlive:
		return t.hasAlive
	}
	first, second := []byte(t.marks[0]), []byte(t.marks[1])
	hasDeadMark := values.MeansDead(first) || values.MeansDead(second) || len(first) == 0
	hasLiveMark := values.MeansAlive(first) || values.MeansAlive(second)
	switch {
	case hasDeadMark && hasLiveMark:
		return t.hasDead || t.width > 1 // a lone # is more likely an empty comment
	case values.MeansAlive(first) && values.MeansAlive(second):
		return true
	case hasDeadMark:
		return t.rows > 1
	}
	return t.rows > 2 && t.width > 2
}
