// Package reading holds a file while it is read, with all that the readers of the
// formats share: messages, comments, the rule, and what the options make of them.
// It knows no format.
//
// A reader leaves the cells in File.Pattern as the file numbers them, and Finish
// then gives them their meaning.
package reading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"vie/formats/internal/golly"
	"vie/formats/internal/input/source"
	"vie/formats/internal/pattern"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A File is one pattern while it is read.
type File struct {
	Context context.Context
	Options Options
	Text    *source.Text
	Pattern pattern.Pattern

	WholeText      text.Block // if Text has been narrowed to one of several patterns
	MayShareTables bool       // WholeText may have rule tables in it

	Listings []text.Listing // if the text is a post

	// Each, if it is set, is given every one of several patterns in turn.
	Each func(*File) error

	Format   string // a reader sets it, if the text is not in the format that it seemed
	Gzip     bool
	HasRule  bool // the text named a rule
	Warnings []string
	Choices  []string // a title for each pattern, if there are several
	Dropped  []string // what the file holds and the pattern does not, such as "its timeline"

	Note         string    // how a picture, a table or another program's JSON was read
	Readings     []Reading // the ways in which it could be read
	InDoubt      bool      // the person should choose among them
	HeedsReading bool      // the format has a use for Options.Reading

	Numbering   Numbering
	Size        *golly.Size // of a pattern that has no position, and is still to be placed
	SizeIsFrame bool        // Size is what the file draws, dead margins included
	Frame       *board.Rect // as in formats.Report
	AntsListed  bool        // the file accounts for its ants, even if it has none
	GuessDelay  bool        // state 2 is nascent, though the format has no birth delay

	named        namedRule
	topState     uint8 // the highest state in the file
	topStateAt   int   // where it first occurs
	hasSix       bool  // state 6 occurs, which in LifeHistory is more than a mark
	commentBytes int
	skipped      []byte // the first of the lines that are not part of the pattern
	commentsFull bool
}

// New returns a File with an empty board under Life. Its Text is still to be set.
func New(ctx context.Context, o Options) *File {
	if o.Memory <= 0 {
		o.Memory = sim.DefaultMemory()
	}
	o.Memory = min(o.Memory, math.MaxInt64/32) // so that the budgets that follow from it cannot overflow
	return &File{Context: ctx, Options: o, Pattern: pattern.Pattern{World: sim.NewWorld()}}
}

// Nowhere is the offset of a message about the whole file.
const Nowhere = -1

// place names an offset in the text, as the start of a message.
func (f *File) place(at int) string {
	name := text.OneLine(f.Options.Name)
	number, known := 0, false
	if at != Nowhere {
		number, known = f.Text.LineNumber(at)
	}
	switch {
	case known && name != "":
		return fmt.Sprintf("%s:%d: ", name, number)
	case known:
		return fmt.Sprintf("line %d: ", number)
	case name != "":
		return name + ": "
	}
	return ""
}

// Errorf returns an error that names the file and the line of an offset.
func (f *File) Errorf(at int, format string, args ...any) error {
	return fmt.Errorf("%s%w", f.place(at), fmt.Errorf(format, args...))
}

// Warnf adds a warning that names the file and the line of an offset.
func (f *File) Warnf(at int, format string, args ...any) {
	f.Warnings = append(f.Warnings, f.place(at)+fmt.Sprintf(format, args...))
}

// Drop notes something that the file holds and the pattern does not, so that
// nobody writes over the file unawares.
func (f *File) Drop(what string) {
	if !slices.Contains(f.Dropped, what) {
		f.Dropped = append(f.Dropped, what)
	}
}

// Skip reports prose around a pattern that has no header to set it apart.
func (f *File) Skip(line text.Line) {
	f.Warnf(line.At, "skipped %q, which is not part of the pattern", text.Excerpt(line.Text))
	f.Drop(Prose)
}

// SkipAll is Skip for any number of lines, with one warning.
func (f *File) SkipAll(lines []text.Line) {
	for _, line := range lines {
		if len(f.skipped)+len(line.Text) < maxSkipped {
			f.skipped = slices.Concat(f.skipped, line.Text, []byte(" "))
		}
	}
	switch len(lines) {
	case 0:
	case 1:
		f.Skip(lines[0])
	default:
		f.Warnf(lines[0].At, "skipped %q and %s, which are not part of the pattern", text.Excerpt(lines[0].Text), text.CountedInt(len(lines)-1, "more line"))
		f.Drop(Prose)
	}
}

// maxSkipped is how many bytes of skipped lines are searched for a rule.
const maxSkipped = 400

// Prose is what is dropped of a file that has text which is neither cells nor a comment.
const Prose = "the text around the pattern"

// See notes that a state occurs at an offset.
func (f *File) See(state uint8, at int) {
	if state > f.topState {
		f.topState, f.topStateAt = state, at
	}
	f.hasSix = f.hasSix || state == 6
}

// TopState returns the highest state that has been seen.
func (f *File) TopState() uint8 { return f.topState }

// BuilderMemory returns what a board.Builder may take under a memory limit. It
// counts the board and as much again for itself, which is gone once the file is read.
func BuilderMemory(limit int64) int64 { return 2 * min(limit, math.MaxInt64/2) }

// Builder returns a board.Builder that keeps to the memory limit.
func (f *File) Builder() *board.Builder {
	return &board.Builder{Memory: BuilderMemory(f.Options.Memory)}
}

// Keep takes the board that a reader has built, or words the error.
func (f *File) Keep(b board.Board, err error) error {
	if err != nil {
		return f.BoardError(err)
	}
	f.Pattern.World.Board = b
	return nil
}

// BoardError words an error in building a board.
func (f *File) BoardError(err error) error {
	if errors.Is(err, board.ErrTooLarge) {
		return f.Errorf(Nowhere, "%w of %s; --memory raises it", err, text.ByteSize(f.Options.Memory))
	}
	return f.Errorf(Nowhere, "%w", err)
}

// Grid returns the grid that the pattern will be on.
func (f *File) Grid() rule.Grid {
	g, _ := cmp.Or(f.Options.Rule, &f.Pattern.World.Rule).FitGrid(f.askedGrid()) // checkGrid reports the error
	return g
}

func (f *File) askedGrid() rule.Grid { return *cmp.Or(f.Options.Grid, &f.Pattern.World.Grid) }

// checkGrid fails if a rule cannot run on the grid, and warns if that has to grow.
func (f *File) checkGrid(r rule.Rule) error {
	g, err := r.FitGrid(f.askedGrid())
	if err != nil {
		return f.Errorf(Nowhere, "%w", err)
	}
	if g != f.askedGrid() {
		f.Warnf(Nowhere, "the grid is %s, since a side is at least twice the range", g)
	}
	return nil
}

// ErrOtherFormat is what a reader returns, before it has changed anything, for a text
// that is not in its format after all.
var ErrOtherFormat = errors.New("the text is in another format")
