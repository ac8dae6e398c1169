package formats

import (
	"cmp"
	"context"
	"errors"
	"io"

	"vie/formats/internal/apgcode"
	"vie/formats/internal/matrix"
	"vie/formats/internal/reading"
	"vie/formats/internal/source"
	"vie/formats/internal/text"
)

// A Report says what Decode found.
type Report struct {
	Format   Format
	Gzip     bool
	HasRule  bool     // the text named a rule
	Warnings []string // each starts with the name and line, where they are known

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

// Decode reads a pattern in any format, gzipped or not. The error for a rule
// that vie does not run wraps rule.ErrUnsupported.
func Decode(r io.Reader, o Options) (Pattern, Report, error) {
	return DecodeContext(context.Background(), r, o)
}

// DecodeContext is Decode, but gives up once ctx is done. It cannot end a read that
// is blocked in r.
func DecodeContext(ctx context.Context, r io.Reader, o Options) (Pattern, Report, error) {
	f := reading.New(ctx, reading.Options(o))
	input, err := source.Open(ctx, r, cmp.Or(max(o.MaxBytes, 0), source.InputLimit(f.Options.Memory)))
	if err == nil {
		err = openText(f, input)
	}
	if err != nil {
		err = f.Errorf(reading.Nowhere, "%w", err)
	} else {
		err = read(f)
	}
	report := Report{Format: Format(f.Format), Gzip: input.Gzip, HasRule: f.HasRule, Warnings: f.Warnings, dropped: f.Dropped}
	if err != nil {
		return Pattern{}, report, err
	}
	return exported(f.Pattern), report, nil
}

// openText gives f its text, without any mark-up.
func openText(f *reading.File, input source.Input) (err error) {
	switch {
	case input.StartsWith("PK\x03\x04"):
		return errors.New("this is a zip archive; unpack it and open a pattern from it")
	case input.StartsWith("\x89PNG"):
		return errors.New("this is a PNG picture, and vie reads no pictures")
	}
	f.Text, err = source.New(input.UTF8(), source.HeadBytes, source.HeldLimit(f.Options.Memory))
	if err != nil {
		return err
	}
	first, found := f.Text.Head.FirstLine()
	if found && f.Text.IsWhole() && !matrix.OpensJSON(first.Text) {
		f.Text = source.Of(text.Block{Bytes: text.WithoutMarkup(f.Text.Head.Bytes)})
	}
	return nil
}

// read reads the text of f in whatever format it is.
func read(f *reading.File) error {
	found, start, ok := sniff(f.Text.Head)
	if !ok {
		return f.NoPattern()
	}
	f.Format = string(found.format)
	err := found.read(f, start)
	// A reader takes a failed read for the end of the file, so its own error would mislead.
	if err := f.Text.Err(); err != nil {
		return f.Errorf(reading.Nowhere, "%w", err)
	}
	if err != nil {
		return err
	}
	return f.Finish()
}

// IsApgcode reports whether s is spelled like an apgcode, such as xq4_153.
// Decode reads one.
func IsApgcode(s string) bool { return apgcode.IsCode([]byte(s)) }
