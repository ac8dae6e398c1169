package plaintext

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/text"
)

// asEmoji follows a character to ask for its coloured form. It is no cell.
const asEmoji = '\ufe0f'

// characters yields the cells of a picture's row, with "" for a space. Where each is
// doubled, it yields every other one.
func characters(row string, isDoubled bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		count := 0
		for at, r := range row {
			mark := row[at : at+utf8.RuneLen(r)]
			if r == ' ' || r == '\t' {
				mark = ""
			}
			if r == asEmoji {
				continue
			}
			count++
			if (!isDoubled || count%2 == 1) && !yield(mark) {
				return
			}
		}
	}
}

// marksOf returns the different characters of a row in order, and at most four. It leaves
// out spaces, and also the third marks unless there is nothing else.
func marksOf(row, thirdMarks string) string {
	marks := make([]rune, 0, 4)
	for _, r := range row {
		if slices.Contains(marks, r) || r == ' ' || r == '\t' || r == asEmoji || strings.ContainsRune(thirdMarks, r) {
			continue
		}
		if marks = append(marks, r); len(marks) == cap(marks) {
			break
		}
	}
	if len(marks) == 0 && thirdMarks != "" {
		return marksOf(row, "")
	}
	slices.Sort(marks)
	return string(marks)
}

func isDigits(row string) bool { return row != "" && strings.Trim(row, "0123456789") == "" }

// unbar returns what stands between the bars at both ends of a line, or else the line.
func unbar(line string) (inside string, isBarred bool) {
	trimmed := strings.TrimSpace(line)
	for _, bar := range []string{"|", "│", "║"} {
		if len(trimmed) > 2*len(bar) && strings.HasPrefix(trimmed, bar) && strings.HasSuffix(trimmed, bar) {
			return trimmed[len(bar) : len(trimmed)-len(bar)], true
		}
	}
	return line, false
}

// isRuling reports whether a line is like ----- or +--+--+.
func isRuling(line string) bool {
	const strokes, joints = "-=_~*─═ ", "+|:┌┬┐├┼┤└┴┘╔╗╚╝"
	first, _ := utf8.DecodeRuneInString(line)
	last, _ := utf8.DecodeLastRuneInString(line)
	if strings.ContainsRune(joints, first) && strings.ContainsRune(joints, last) {
		return len(line) >= 3 && strings.Trim(line, strokes+joints) == ""
	}
	return len(line) >= 3 && strings.ContainsRune(strokes, first) && strings.Trim(line, string(first)+" ") == ""
}

// drawn returns the part of a picture's line that is cells.
func (s style) drawn(line text.Line) string {
	row := string(line.Raw)
	if s.barred {
		row, _ = unbar(row)
	}
	if s.emptyIsDead {
		return strings.Trim(row, "\t")
	}
	return strings.TrimSpace(row)
}

// allMarks returns every character that a row may have.
func (s style) allMarks() string {
	marks := s.marks + s.thirdMarks + string(asEmoji)
	if s.marks == "01" {
		marks += "23456789"
	}
	if s.emptyIsDead {
		marks += " \t"
	}
	return marks
}

func (s style) isPictureRow(line text.Line) bool {
	if s.barred {
		if _, isBarred := unbar(string(line.Text)); !isBarred {
			return false
		}
	}
	var isMark [utf8.RuneSelf]bool // which spares nearly every file a search for each cell
	marks := s.allMarks()
	for _, r := range marks {
		if r < utf8.RuneSelf {
			isMark[r] = true
		}
	}
	for _, r := range s.drawn(line) {
		if r < utf8.RuneSelf && !isMark[r] || r >= utf8.RuneSelf && !strings.ContainsRune(marks, r) {
			return false
		}
	}
	return true
}

// resemblesPictureRow reports whether a line that is no row seems meant as one: it is mostly
// marks, or has some and a row's length and few other characters.
func (s style) resemblesPictureRow(line text.Line) bool {
	row, marks := strings.TrimSpace(s.drawn(line)), s.marks+s.thirdMarks
	own, all := 0, 0
	for mark := range characters(row, false) {
		if mark != "" {
			all++
		}
		if mark != "" && strings.Contains(marks, mark) {
			own++
		}
	}
	isLikeRow := own > 0 && utf8.RuneCountInString(row) == s.width && utf8.RuneCountInString(marksOf(row, "")) <= 3
	isWord := !strings.ContainsFunc(row, func(r rune) bool { return r >= utf8.RuneSelf || !text.IsLetter(byte(r)) })
	return 2*own > all || isLikeRow && !isWord && !strings.Contains(row, " ")
}

// isDoubled reports whether the pictures of a file have two characters for each cell, which
// makes them square on a terminal: two blocks, or a mark and a space. One in blocks whose
// rows also come in pairs is just drawn so.
func (s style) isDoubled(sections []section) bool {
	inBlocks := s.marks == "█" || s.marks == "█░"
	if !inBlocks && (!s.isPicture() || !s.emptyIsDead) {
		return false
	}
	blocks, spaced := strings.NewReplacer("██", "", "░░", "", "  ", ""), strings.NewReplacer(s.marks+" ", "", "  ", "")
	isSpaced, hasNeighbours, hasDead, rowsArePaired := s.emptyIsDead, false, false, true
	for _, part := range sections {
		count, previous := 0, ""
		for line := range part.rows.Lines() {
			row := strings.TrimRight(s.drawn(line), " ")
			inBlocks = inBlocks && blocks.Replace(row) == ""
			isSpaced = isSpaced && (row == "" || spaced.Replace(row+" ") == "")
			if !inBlocks && !isSpaced {
				return false
			}
			hasNeighbours = hasNeighbours || strings.Contains(row, s.marks+" "+s.marks)
			hasDead = hasDead || strings.ContainsAny(row, " ░")
			rowsArePaired = rowsArePaired && (count%2 == 0 || row == previous)
			count, previous = count+1, row
		}
		rowsArePaired = rowsArePaired && count%2 == 0
	}
	return isSpaced && hasNeighbours || inBlocks && hasDead && !rowsArePaired
}
