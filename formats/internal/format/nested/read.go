// Package nested finds a board in text that has brackets: another program's JSON,
// or a list as Python, JavaScript, Java, NumPy or MATLAB print it. The board may lie
// under any key, beside any others. What its values mean is left to package values.
package nested

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"

	"vie/formats/internal/format/values"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/input/source"
	"vie/formats/internal/text"
)

var jsonStart = regexp.MustCompile(`^(?:\{\s*(?:["'}]|$)|\[\s*(?:\[\s*(?:[-\d\]"]|true|false|null|$)|\{\s*(?:"|$)|"|$))`)

// OpensJSON reports whether a line is the start of JSON.
func OpensJSON(line []byte) bool {
	return (line[0] == '{' || line[0] == '[') && jsonStart.Match(text.Start(line))
}

// Found is the boards that a text seems to hold.
type Found struct {
	finder
	fault   error // in a list that seems meant as a board
	faultAt int
	prose   *text.Line // the first that stands outside the brackets
}

// Find looks for boards in a text. Once ctx is done, what it finds is incomplete.
func Find(ctx context.Context, block text.Block) (found Found, ok bool) {
	found.ctx = ctx
	outside := block.At // where the text after the last board starts
	// A bracket in prose may send listLength far ahead in vain. This keeps the time linear.
	patience := maxDepth * len(block.Bytes)
	for at := nextOpening(block, block.At); at < block.End() && patience >= 0 && ctx.Err() == nil; {
		end, scanned, err := seriesEnd(block, at)
		if err != nil && seemsData(block.From(end).Bytes) {
			found.fault, found.faultAt = err, end
			break
		}
		patience -= scanned
		isWholeText := nextFilled(block, end) == block.End() && proseIn(block.Before(at)) == nil
		if end > at && found.searchBlock(block.From(at).Before(end), isWholeText) {
			found.noteProse(block.From(outside).Before(at))
			outside = end
		}
		at = nextOpening(block, max(end, at+1))
	}
	found.noteProse(block.From(outside))
	return found, len(found.best) > 0 || found.fault != nil
}

// searchBlock looks in a block that has passed seriesEnd, and reports whether it found any.
func (f *finder) searchBlock(block text.Block, isWholeText bool) bool {
	rows, found := rowsOfBoxes(block)
	if found {
		return f.consider(candidate{Rows: rows}, block.At)
	}
	return f.searchSeries(series(block), isWholeText)
}

// HasRuns reports whether a string holds RLE.
func (found Found) HasRuns() bool { return found.runs.spelled != nil }

// ReadRuns narrows the text to that string, for read, and heeds the keys beside it.
func (found Found) ReadRuns(f *reading.File, read func(*reading.File) error) error {
	if err := found.besideRuns.apply(f, found.runs.at); err != nil {
		return err
	}
	f.Drop("the JSON around the pattern")
	f.Text = source.Of(text.Block{Bytes: bytes.ReplaceAll(found.runs.content(), []byte("\r"), nil)})
	return read(f)
}

// nextOpening returns the offset of the next opening bracket outside a comment.
func nextOpening(block text.Block, at int) int {
	for ; at < block.End(); at++ {
		c := block.Bytes[at-block.At]
		startsLine := at == block.At || block.Bytes[at-block.At-1] == '\n'
		switch {
		case isOpening(c):
			return at
		case startsLine && (c == '#' || c == '!'):
			at = block.LineAt(at).End()
		}
	}
	return block.End()
}

// nextFilled returns the next offset that holds neither a separator nor a comment.
func nextFilled(block text.Block, at int) int {
	for at < block.End() {
		rest := block.From(at).Bytes
		comment := commentLength(rest)
		if comment == 0 && !isSeparator(rest[0]) {
			break
		}
		at += max(comment, 1)
	}
	return at
}

// seriesEnd returns the end of the lists that follow one another from an offset. A
// blank line parts two matrices, but not two points. With an error it returns the
// start of the list that has it, and how much of that was scanned.
func seriesEnd(block text.Block, start int) (end, scanned int, err error) {
	for at := start; ; {
		length, err := listLength(block.From(at).Bytes)
		if err != nil {
			return at, length, err
		}
		list := value{spelled: block.From(at).Bytes[:length]}
		end = at + length
		at = nextFilled(block, end)
		if at == block.End() || !isOpening(block.Bytes[at-block.At]) {
			return end, 0, nil
		}
		_, isPair := text.ParsePoint(bytes.TrimSpace(list.inside()))
		if bytes.Count(block.From(end).Before(at).Bytes, []byte("\n")) > 1 && !isPair && !isPoint(list) {
			return end, 0, nil
		}
	}
}

// series yields the lists of a block that has passed seriesEnd.
func series(block text.Block) iter.Seq[value] {
	return func(yield func(value) bool) {
		for at := nextFilled(block, block.At); at < block.End(); {
			rest := block.From(at).Bytes
			length, _ := listLength(rest)
			if !yield(value{at: at, spelled: rest[:length]}) {
				return
			}
			at = nextFilled(block, at+length)
		}
	}
}

var dataStart = regexp.MustCompile(`^[\[{(]\s*(?:[\[{("']|-?\d+\s*(?:,|$)|$)`)

// seemsData tells a broken list from a bracket in prose.
func seemsData(rest []byte) bool {
	const enough = 200
	return dataStart.Match(rest[:min(len(rest), enough)])
}

// What a program writes around a list: "glider = np.array", "new int[][]" or ";".
var declaration = regexp.MustCompile(`^(?:[\w ]{0,60}=)?\s*(?:new \w+|[\w.]{0,20}(?:array|set|Point))?[\s,;]*$`)

// proseIn returns the first line that is neither a comment nor a declaration.
func proseIn(outside text.Block) *text.Line {
	for line := range outside.FilledLines() {
		if !text.IsComment(line.Text) && !declaration.Match(text.Start(line.Text)) {
			return &line
		}
	}
	return nil
}

func (found *Found) noteProse(outside text.Block) {
	if found.prose == nil {
		found.prose = proseIn(outside)
	}
}

// Cells returns about how many cells the likeliest board spells out.
func (found Found) Cells() int64 {
	if len(found.best) == 0 || found.best[0].rank == faulty {
		return 0
	}
	return found.best[0].cells
}

// Read reads the board, or the one that is picked among several.
func (found Found) Read(f *reading.File) error {
	switch {
	case errors.Is(found.fault, errCutShort):
		return f.Errorf(found.faultAt, "the list that starts here is cut short")
	case found.fault != nil:
		length, _ := listLength(f.Text.Head.From(found.faultAt).Bytes)
		return f.Errorf(found.faultAt+length, "the JSON or list is %w", found.fault)
	}
	index, err := f.Pick(found.titles())
	if err != nil {
		return err
	}
	c := found.best[index]
	if found.passedKey != nil && c.key != nil {
		f.Warnf(c.At, "the cells are read from %q, and not from %q", text.Excerpt(c.key), text.Excerpt(found.passedKey))
	}
	if found.prose != nil {
		f.Skip(*found.prose)
	}
	for line := range f.Text.Head.Before(found.best[0].At).FilledLines() {
		if line.Text[0] == '#' {
			f.TaggedComment(line.Text)
		}
	}
	if err := c.beside.apply(f, c.At); err != nil {
		return err
	}
	err = values.Read(f, c.Rows)
	if c.Hint == values.Picture {
		f.Format = values.MatrixFormat // it is no plaintext file, whatever its marks
	}
	return err
}

func (found Found) titles() (titles []string) {
	for i, c := range found.best {
		title := fmt.Sprint("list ", i+1)
		name, named := c.beside.text("name")
		sharesName := i > 0 && c.beside == found.best[i-1].beside || i+1 < len(found.best) && c.beside == found.best[i+1].beside
		switch {
		case named && !sharesName:
			title = text.Excerpt(name.content())
		case c.key != nil:
			title += ", under " + text.Excerpt(c.key)
		}
		titles = append(titles, title)
	}
	return titles
}
