package plaintext

import (
	"bytes"
	"regexp"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// Spreadsheets, pandas, R and many programs number or letter the rows and the columns
// of what they print. Those labels look like cells, but are not.

// leastLabels is how many labels must count up before they are taken for that.
const leastLabels = 3

var (
	// A label, as in 3, "3", C, 3: or [3,], with the one separator after it.
	rowLabel    = regexp.MustCompile(`^(?:\|? *)["\[]?(\d{1,9}|[A-Z]{1,3})(?:"|,\])?(?: *[,;:|\t]| +)`)
	columnLabel = regexp.MustCompile(`\d+|\b[A-Z]{1,3}\b`)
)

// ordinal returns which row or column a label names. A is 1, and AA is 27.
func ordinal(label []byte) (n int64) {
	if text.IsDigit(label[0]) {
		n, _, _ = text.CutInteger(label)
		return n
	}
	for _, letter := range label {
		n = 26*n + int64(letter-'A'+1)
	}
	return n
}

// A labelled is some lines whose labels count up.
type labelled struct {
	heading    text.Line // the line above them
	first, end int
	rows, next int64
}

// findLabelled returns the first such lines near the top of a text.
func findLabelled(head text.Block) (run labelled, found bool) {
	const mostLinesAbove = 20
	var above text.Line
	passed := 0
	for line := range head.Lines() {
		if isOnlySeparators(line.Text) || isFrame(line.Text) {
			continue
		}
		n := int64(-1)
		match := rowLabel.FindSubmatch(text.Start(line.Raw))
		if match != nil {
			n = ordinal(match[1])
		}
		switch {
		case run.rows > 0 && n == run.next:
			run.end, run.rows, run.next = line.End(), run.rows+1, n+1
		case run.rows >= leastLabels:
			return run, n < 0 // among more such lines, it was chance
		case passed > mostLinesAbove:
			return labelled{}, false
		case n == 0 || n == 1:
			run = labelled{heading: above, first: line.At, end: line.End(), rows: 1, next: n + 1}
		default:
			run = labelled{}
		}
		above = line
		passed++
	}
	return run, run.rows >= leastLabels
}

// withoutLabels returns the lines, each without its label.
func (run labelled) withoutLabels(head text.Block) []byte {
	var bare []byte
	for line := range head.From(run.first).Before(run.end).Lines() {
		label := rowLabel.Find(text.Start(line.Raw))
		if label == nil {
			continue // it is blank, but no row
		}
		if bytes.HasSuffix(label, []byte("|")) && bytes.HasSuffix(line.Text, []byte("|")) {
			label = label[:len(label)-1] // the side of a frame
		}
		bare = append(append(bare, line.Raw[len(label):]...), '\n')
	}
	return bytes.TrimSuffix(bare, []byte("\n"))
}

// labelsColumns reports whether the labels in a line count up.
func labelsColumns(line []byte) bool {
	start := text.Start(line)
	labels := columnLabel.FindAll(start, 64)
	if len(labels) == 1 && text.IsDigit(labels[0][0]) { // 0123456789012, above a picture
		return bytes.HasPrefix(labels[0], []byte("012")) || bytes.HasPrefix(labels[0], []byte("123"))
	}
	for i, label := range labels {
		if ordinal(labels[0]) > 1 || ordinal(label) != ordinal(labels[0])+int64(i) {
			return false
		}
	}
	return len(labels) > 1
}

// DropLabels takes the labels of the rows out of a file's text, and those of the columns
// above them. It does so only if what is left of those lines is all rows.
func DropLabels(f *reading.File) error {
	run, found := findLabelled(f.Text.Head)
	if !found {
		return nil
	}
	_, isNamed := findHeading(f.Text.Head)
	_, isPair := text.ParsePoint(f.Text.Head.LineAt(run.first).Text)
	if isNamed || isPair {
		return nil
	}
	t, areRows := chooseStyle(text.Block{Bytes: run.withoutLabels(f.Text.Head)})
	hasHeading := labelsColumns(run.heading.Text)
	_, hasSize := sizeIn(run.heading.Text)
	if !hasHeading && !hasSize && rowLabel.Match(text.Start(run.heading.Raw)) {
		return nil // the last rows of a matrix count up by chance
	}
	// Coordinates may count up too, where each has a state.
	isWideEnough := t.width > 2 || t.width == 2 && (hasHeading || !t.allPairs)
	if !areRows || !isWideEnough || t.hasProse {
		return nil
	}
	if err := f.Text.LoadAll(); err != nil {
		return err
	}
	head := f.Text.Head
	run, _ = findLabelled(head)
	bare := bytes.Clone(head.Before(run.first).Bytes)
	if hasHeading {
		f.Warnf(run.heading.At, "this line is read as the numbers of the columns, not as cells")
		copy(bare[run.heading.At-head.At:], bytes.Repeat([]byte(" "), len(run.heading.Raw)))
	}
	f.Warnf(reading.Nowhere, "the first column is read as the numbers of the rows, not as cells")
	bare = append(append(bare, run.withoutLabels(head)...), head.From(run.end).Bytes...)
	f.Text = f.Text.Rewritten(bare)
	return nil
}
