package formats

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"vie/formats/internal/format/ruletable"
	"vie/formats/internal/golly"
	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/sim/rule"
)

// Encode writes p in a format, and returns a sentence for each thing about the
// world that the format cannot hold. It refuses a pattern that would be absurdly
// large in that format before it writes anything. JSON and Macrocell hold any board.
//
// It stops once ctx is done, and writes a file that Decode opens with this
// Options.Memory: a format that would not is refused, with the name of one that would.
// A board that is itself larger than the memory is still written as JSON or Macrocell,
// and lost says what it needs. A memory of 0 sets no limit.
func Encode(ctx context.Context, w io.Writer, p Pattern, f Format, memory int64) (lost []string, err error) {
	writables := Writables()
	index := slices.IndexFunc(writables, func(w Writable) bool { return w.Format == f })
	if index < 0 {
		return nil, fmt.Errorf("vie does not write the format %q; use %s", f, ListWritten(""))
	}
	if p.World.Rule == (rule.Rule{}) {
		return nil, errors.New("the world has no rule; start from sim.NewWorld")
	}
	p.Info = pattern.SafeInfo(p.Info)
	out := output.NewOutput(ctx, w, max(memory, 0))
	lost, err = writables[index].write(out, p)
	if err != nil {
		return nil, err
	}
	return lost, out.Flush()
}

// LostInGzip is what Encode would add to its sentences if the file were gzipped.
func LostInGzip(p Pattern, f Format) []string {
	if f != RLE && f != RuleTable || !ruletable.IsNeeded(p.World.Rule) {
		return nil
	}
	return []string{golly.NeedsTable(p.World.Rule, "gzip")}
}
