package formats

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Report says what Decode found.
type Report struct {
	Format   Format
	Gzip     bool
	HasRule  bool     // the text named a rule
	Warnings []string // each starts with the name and line, where they are known
}

// Decode reads a pattern in any format, gzipped or not. The error for a rule
// that vie does not run wraps rule.ErrUnsupported.
func Decode(r io.Reader, o Options) (Pattern, Report, error) {
	d := newDecoder(o)
	if err := d.decode(r); err != nil {
		return Pattern{}, d.report, err
	}
	return d.pattern, d.report, nil
}

// A decoder holds one file while it is read. A format's reader leaves the cells
// in pattern as the file numbers them, and settle then gives them their meaning.
type decoder struct {
	options Options
	text    []byte
	pattern Pattern
	report  Report

	dialect    dialect
	frame      *frame // the size of a pattern that has no position
	top        uint8  // the highest state in the file
	topAt      int    // where it first occurs
	hasSix     bool   // state 6 occurs, which in LifeHistory is more than a mark
	antsListed bool   // the file accounts for its ants, even if it has none
	guessDelay bool   // state 2 is nascent, though the format has no birth delay
}

func newDecoder(o Options) *decoder {
	if o.Memory <= 0 {
		o.Memory = sim.DefaultMemory()
	}
	return &decoder{options: o, pattern: Pattern{World: sim.NewWorld()}}
}

func (d *decoder) decode(r io.Reader) error {
	data, zipped, err := readInput(r, d.options.inputLimits())
	d.report.Gzip = zipped
	if err == nil {
		d.text, err = plainText(data)
	}
	if err != nil {
		return d.errorf(nowhere, "%w", err)
	}
	d.text = withoutMarkup(d.text)
	format, start, found := sniff(d.text)
	if !found {
		return d.noPattern()
	}
	d.report.Format = format.name
	if err := format.read(d, start); err != nil {
		return err
	}
	return d.settle()
}

func (d *decoder) noPattern() error {
	if len(bytes.TrimSpace(d.text)) == 0 {
		return d.errorf(nowhere, "no pattern found: the text is empty")
	}
	return d.errorf(nowhere, "no pattern found; vie reads RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, JSON and apgcodes")
}

// nowhere is the offset of a message about the whole file.
const nowhere = -1

// place names an offset in the text. Lines are only counted here, so that the
// readers need not.
func (d *decoder) place(at int) string {
	name := oneLine(d.options.Name)
	if at == nowhere {
		if name == "" {
			return ""
		}
		return name + ": "
	}
	number := 1 + bytes.Count(d.text[:min(at, len(d.text))], []byte("\n"))
	if name == "" {
		return fmt.Sprintf("line %d: ", number)
	}
	return fmt.Sprintf("%s:%d: ", name, number)
}

func (d *decoder) errorf(at int, format string, args ...any) error {
	return fmt.Errorf("%s%w", d.place(at), fmt.Errorf(format, args...))
}

func (d *decoder) warnf(at int, format string, args ...any) {
	d.report.Warnings = append(d.report.Warnings, d.place(at)+fmt.Sprintf(format, args...))
}

// see notes that a state occurs at an offset.
func (d *decoder) see(state uint8, at int) {
	if state > d.top {
		d.top, d.topAt = state, at
	}
	d.hasSix = d.hasSix || state == 6
}

func (d *decoder) builder() *board.Builder { return &board.Builder{Memory: d.options.Memory} }

// keep takes the board that a reader has built.
func (d *decoder) keep(b board.Board, err error) error {
	if errors.Is(err, board.ErrTooLarge) {
		return d.errorf(nowhere, "%w of %s; --memory raises it", err, byteSize(d.options.Memory))
	}
	if err != nil {
		return d.errorf(nowhere, "%w", err)
	}
	d.pattern.World.Board = b
	return nil
}

// grid returns the grid that the pattern will be on.
func (d *decoder) grid() rule.Grid { return *cmp.Or(d.options.Grid, &d.pattern.World.Grid) }
