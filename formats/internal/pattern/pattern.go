// Package pattern is what a file holds, as the readers and writers pass it. It
// knows no format.
package pattern

import (
	"strings"

	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/board"
)

// MaxListed is the most comments, ants or samples in a file. Each takes far more
// memory than text, so the limit on the input does not bound them.
const MaxListed = 1 << 20

// A Pattern is all that a file can hold. Only JSON keeps what follows Info.
type Pattern struct {
	World   sim.World
	Info    sim.Info
	Speed   sim.Speed
	History []sim.Sample
	Fate    sim.Fate
	View    *View // nil if the file has none

	// Origin is the world as it was before it ran, or nil. A save keeps it if it has an
	// earlier generation than World.
	Origin *sim.World
}

// A View is how an editor was looking at the board.
type View struct {
	Cursor, Centre board.Point
	Zoom           int // from 0, the closest, to 64
	Overlays       []string
	Fill           Fill
}

// A Fill is the settings of the random fill.
type Fill struct {
	Density       float64
	Width, Height int64
	Seed          uint64
	SeedIsZero    bool // without this, a Seed of 0 stands for a new one each time
}

// HasSeed reports whether each fill is to use the Seed.
func (f Fill) HasSeed() bool { return f.Seed > 0 || f.SeedIsZero }

// SafeInfo returns info without control characters, each part on one line.
func SafeInfo(info sim.Info) sim.Info {
	safe := sim.Info{
		Name:   strings.TrimSpace(text.OneLine(info.Name)),
		Author: strings.TrimSpace(text.OneLine(info.Author)),
	}
	for _, comment := range info.Comments {
		safe.Comments = append(safe.Comments, text.OneLine(comment))
	}
	return safe
}
