package plaintext

import (
	"bufio"
	"bytes"
	"iter"
	"slices"
	"strings"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

// ReadNamed reads a table whose heading names the coordinates, such as x,y,alive. Its
// other columns may hold anything.
func ReadNamed(f *reading.File, _ int) error {
	heading, names, separator := findNames(f.Text.Head)
	if names == nil || f.Options.Reading.As == reading.Matrix {
		return reading.ErrOtherFormat
	}
	if err := f.Text.LoadAll(); err != nil {
		return err
	}
	skipped, err := readHeadings(f, f.Text.Head.Before(heading.At))
	if err != nil {
		return err
	}
	body := f.Text.Head.From(heading.End() + 1)
	isProse := func(values []string) bool {
		return strings.Join(values[1:], "") == "" && values[0] != "" && isNoNumber(values[0])
	}
	for at, values := range records(body, separator) {
		if slices.ContainsFunc(values, totals().MatchString) {
			return f.Errorf(at, "a row of totals is no cell; delete it")
		}
		if isProse(values) {
			skipped = append(skipped, body.LineAt(at))
		}
	}
	f.SkipAll(skipped)
	return matrix.Read(f, matrix.Sheet{Names: names, Rows: func(yield func(matrix.Row) bool) {
		for at, values := range records(body, separator) {
			if !isProse(values) && !yield(matrix.Row{At: at, Values: slices.Values(values)}) {
				return
			}
		}
	}})
}

var totals = lazy.Regexp(`(?i)^(?:(?:grand )?totals?|sum|summe|somme|mean|average):?$`)

func hasCoordinate(columns matrix.Columns, values []string) bool {
	isNumber := func(column int) bool { return column < len(values) && !isNoNumber(values[column]) }
	return isNumber(columns[matrix.X]) || isNumber(columns[matrix.Y])
}

// findNames looks near the top for a heading with a row of numbers below it. It may be a
// comment, as NumPy writes it.
func findNames(head text.Block) (heading text.Line, names []string, separator string) {
	const nearTop = 30
	s, count := newSplitter(""), 0
	for line := range head.Lines() {
		if count++; count > nearTop {
			break
		}
		line.Raw = bytes.TrimPrefix(line.Raw, []byte("#"))
		for _, separator := range separators {
			names := slices.Clone(s.first(line, separator))
			columns := matrix.ColumnsOf(names)
			if !columns.HasPlace() || slices.Equal(names[1:min(4, len(names))], []string{"A", "B", "C"}) {
				continue // the letters of a spreadsheet's columns have a C and an I among them
			}
			heading = head.LineAt(line.At)
			tries := 2 // so that a row of units is refused by name
			for _, values := range records(head.From(heading.End()+1).Before(heading.End()+1+16*text.MaxStart), separator) {
				if hasCoordinate(columns, values) && (separator != " " || len(values) == len(names)) {
					return heading, names, separator
				}
				if strings.Join(values, "") != "" {
					tries--
				}
				if tries == 0 {
					break
				}
			}
		}
	}
	return text.Line{}, nil, ""
}

// records yields the offset and the values of each row that is no comment or ruling. A value
// in quotes may hold line ends.
func records(body text.Block, separator string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		s := newSplitter("")
		for at := body.At; at < body.End(); {
			line := body.LineAt(at)
			next := line.End() + 1
			var values []string
			switch {
			case len(line.Text) == 0, isRuling(string(line.Text)), bytes.HasPrefix(line.Text, []byte("# ")):
			case bytes.Count(line.Raw, []byte(`"`))%2 == 1:
				reader := newCSV(bufio.NewReader(bytes.NewReader(body.From(at).Bytes)), separator)
				values, _ = reader.Read() // with lazy quotes, every text has a record
				next = max(next, at+int(reader.InputOffset()))
			default:
				values = slices.Collect(s.values(line, separator, 0))
			}
			for i := range values {
				values[i] = matrix.Trim(values[i])
			}
			if len(values) > 0 && !yield(at, values) {
				return
			}
			at = next
		}
	}
}
