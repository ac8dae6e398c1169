package formats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"vie/formats/internal/format/apgcode"
	"vie/formats/internal/format/literal"
	"vie/formats/internal/format/save"
	"vie/formats/internal/format/script"
	"vie/formats/internal/input/archive"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/input/source"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// Options adjust how a pattern is read. The zero Options are good.
type Options = reading.Options

// A Reading settles how a picture, a table or another program's JSON is read.
type Reading = reading.Reading

// A Shape is what the values of such a file stand for.
type Shape = reading.Shape

// The shapes.
const (
	AsMatrix      = reading.Matrix
	AsCoordinates = reading.Coordinates
)

// A Report says what Decode found.
type Report struct {
	Format   Format
	Gzip     bool
	HasRule  bool     // the text named a rule
	Warnings []string // each starts with the name and line, where they are known

	// Note says how a picture, a table or another program's JSON was read, in words that
	// follow "read as": a 20×10 picture, # alive.
	Note string
	// Readings are the ways in which such a file could be read, and InDoubt says that the
	// person should choose among them. Both are set even if the reading fails.
	Readings []Reading
	InDoubt  bool

	// Choices has a title for each pattern, if the text or archive holds several.
	// Options.Pick says which is read. It is set even if that one fails.
	Choices []string

	// Frame is where the file's own rectangle lies on the board, dead margins included:
	// all of a picture or a matrix, or the size in a header. It is nil if there is none.
	Frame *board.Rect

	dropped []string // what the file holds and the pattern does not
}

// LostByOverwriting lists what the file holds that would be gone if the pattern were
// written over it in a format, such as "its other patterns". It leaves out what
// the format cannot hold of the pattern, which Encode reports.
func (r Report) LostByOverwriting(f Format) []string {
	lost := append([]string(nil), r.dropped...)
	if r.Format != "" && r.Format != f {
		lost = append(lost, "its format, "+r.Format.title())
	}
	return lost
}

// Decode reads a pattern in any format, gzipped, in a zip archive or as it is. The
// error for a rule that vie does not run wraps rule.ErrUnsupported.
// It gives up once ctx is done, but cannot end a read that is blocked in r.
func Decode(ctx context.Context, r io.Reader, o Options) (Pattern, Report, error) {
	f := reading.New(ctx, o)
	err := read(f, r)
	if err == nil {
		err = f.CheckPick()
	}
	if err == nil {
		err = finish(f)
	}
	if err != nil && len(f.Choices) > 1 && o.Pick == 0 {
		err = fmt.Errorf("%w; that is the first of %d patterns, and --pick 2 reads the second", err, len(f.Choices))
	}
	if ctx.Err() != nil { // a reader that is cancelled stops where it is, and says nothing
		err = ctx.Err()
	}
	if err != nil {
		return Pattern{}, reportOf(f), err
	}
	return f.Pattern, reportOf(f), nil
}

// DecodeEach reads every pattern of a file in turn, as if each were picked, and stops
// at the first error of its own or of use. It goes through the file once.
func DecodeEach(ctx context.Context, r io.Reader, o Options, use func(Pattern, Report) error) error {
	o.Pick = 0
	f := reading.New(ctx, o)
	f.Each = func(one *reading.File) error {
		if err := cmp.Or(ctx.Err(), finish(one)); err != nil {
			return err
		}
		return use(one.Pattern, reportOf(one))
	}
	switch err := read(f, r); {
	case err == nil:
		return f.Each(f)
	case errors.Is(err, reading.ErrAllRead):
		return nil
	default:
		return cmp.Or(ctx.Err(), err)
	}
}

func reportOf(f *reading.File) Report {
	return Report{
		Format: Format(f.Format), Gzip: f.Gzip, HasRule: f.HasRule, Warnings: f.Warnings,
		Note: f.Note, Readings: f.Readings, InDoubt: f.InDoubt, Choices: f.Choices, Frame: f.Frame, dropped: f.Dropped,
	}
}

// read leaves a file's pattern in f, still to be finished.
func read(f *reading.File, r io.Reader) error {
	input, err := openInput(f, r)
	f.Gzip = input.Gzip
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(archive.Signatures, input.StartsWith):
		return readArchive(f, input)
	}
	return readFile(f, input)
}

func openInput(f *reading.File, r io.Reader) (source.Input, error) {
	limit := cmp.Or(max(f.Options.MaxBytes, 0), source.InputLimit(f.Options.Memory))
	input, err := source.Open(f.Context, r, limit)
	if err != nil {
		return input, f.Errorf(reading.Nowhere, "%w", err)
	}
	return input, nil
}

// readFile reads a file that is no archive.
func readFile(f *reading.File, input source.Input) error {
	if err := openText(f, input); err != nil {
		return f.Errorf(reading.Nowhere, "%w", err)
	}
	start, isScript := script.Opens(f.Text.Head, f.Options.Name)
	if isScript {
		return script.Refuse(f, start)
	}
	err := readText(f)
	// A reader takes a failed read for the end of the file, so its own error would mislead.
	if err := f.Text.Err(); err != nil {
		return f.Errorf(reading.Nowhere, "%w", err)
	}
	return err
}

// finish makes a pattern of what a reader has left.
func finish(f *reading.File) error {
	if err := heedViewerScript(f); err != nil {
		return err
	}
	return f.Finish()
}

// openText gives f its text, without any mark-up.
func openText(f *reading.File, input source.Input) (err error) {
	kind, isOther := input.OtherKind()
	if isOther {
		return fmt.Errorf("this is %s, which vie does not read", kind)
	}
	headBytes := source.HeadBytes
	if input.StartsWith(save.Opening) {
		headBytes = save.HeadBytes
	}
	f.Text, err = source.New(input.UTF8(), headBytes, source.HeldLimit(f.Options.Memory))
	if err != nil {
		return err
	}
	first, found := f.Text.Head.FirstLine()
	if found && f.Text.IsWhole() && !literal.OpensJSON(first.Text) {
		bare, listings := text.WithoutMarkup(f.Text.Head.Bytes)
		f.Text, f.Listings = source.Of(text.Block{Bytes: bare}), listings
	}
	return nil
}

// readText reads the text of f in the first format of the table that takes it.
func readText(f *reading.File) error {
	first, found := f.Text.Head.FirstLine()
	if !found {
		return f.Errorf(reading.Nowhere, "no pattern found: the text is empty")
	}
	if mayBeParted(f) {
		if starts := mixedListStarts(f.Text.Head); starts != nil {
			return f.ChoosePart(starts, readText)
		}
	}
	for _, rank := range signatures() {
		for {
			index, start := firstShown(f, rank)
			if index < 0 {
				break
			}
			if err := readAs(f, rank[index], start); !errors.Is(err, reading.ErrOtherFormat) {
				return err
			}
			rank = slices.Delete(rank, index, index+1)
		}
	}
	f.Format = ""
	return refusal(f, first)
}

// mayBeParted reports whether all of a text is at hand, and it is not yet one part of a file.
func mayBeParted(f *reading.File) bool { return len(f.WholeText.Bytes) == 0 && f.Text.IsWhole() }

// readAs reads a text that shows a format. The picked one of several patterns is read as a
// text of its own.
func readAs(f *reading.File, found signature, start int) error {
	if found.starts != nil && mayBeParted(f) {
		starts := found.starts(f.Text.Head, start)
		if len(starts) > 1 {
			return f.ChoosePart(starts, readText)
		}
	}
	f.Format = string(found.format)
	return found.read(f, start)
}

// firstShown returns the index of the signature that the earliest line shows, or -1, and
// that line's offset.
func firstShown(f *reading.File, rank []signature) (index, start int) {
	for line := range f.Text.Head.FilledLines() {
		if f.Context.Err() != nil || len(rank) == 0 {
			break
		}
		for index, candidate := range rank {
			if candidate.shows(line.Text) {
				return index, line.At
			}
		}
	}
	return -1, 0
}

// IsApgcode reports whether s is spelled like an apgcode, such as xq4_153.
// Decode reads one.
func IsApgcode(s string) bool { return apgcode.IsCode([]byte(s)) }

// IsCatagolueAddress reports whether s is the address of a page on Catagolue. Decode
// reads the object and the rule from the address itself, and fetches nothing.
func IsCatagolueAddress(s string) bool { return apgcode.IsAddress([]byte(s)) }
