package store

import (
	"compress/gzip"
	"context"
	"io"
	"strconv"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// Encode writes a pattern, gzipped if asked, and returns what the format lost. Unless
// memory is 0, it refuses a format that would not open again under that limit.
func Encode(ctx context.Context, w io.Writer, p formats.Pattern, format formats.Format, zipped bool, memory int64) (lost []string, err error) {
	if !zipped {
		return formats.Encode(ctx, w, p, format, memory)
	}
	// The default level is ten times slower, which on a large board is most of a minute.
	const largeBoard = 1_000_000
	level := gzip.DefaultCompression
	if p.World.Board.Occupied().Int64() > largeBoard {
		level = gzip.BestSpeed
	}
	zipper, _ := gzip.NewWriterLevel(w, level) // fails only for a level that does not exist
	lost, err = formats.Encode(ctx, zipper, p, format, memory)
	if err != nil {
		return nil, err
	}
	return append(lost, formats.LostInGzip(p, format)...), zipper.Close()
}

// Save writes a pattern to a file, and returns what the format lost.
func (f Folder) Save(name string, p formats.Pattern, format formats.Format, zipped bool) (lost []string, err error) {
	err = f.Write(name, func(w io.Writer) (err error) {
		lost, err = Encode(f.context(), w, p, format, zipped, f.Memory)
		if err != nil {
			return err
		}
		return f.GuardSource(name, p, format, lost)
	})
	return lost, err
}

// LostStart warns that a pattern has died out, for a format that holds only its present.
func LostStart(p formats.Pattern) []string {
	if !p.World.IsEmpty() || p.Origin == nil || p.Origin.IsEmpty() {
		return nil
	}
	return []string{"the pattern has died out, and only a .vie.json save holds how it began"}
}

// CSVHeader is the first line of a table of figures.
const CSVHeader = "generation,population,births,deaths,nascent,dying\n"

// WriteSample writes one line of a table of figures.
func WriteSample(w io.Writer, s sim.Sample) error {
	line := strconv.AppendInt(make([]byte, 0, 64), s.Generation, 10)
	for _, c := range [...]board.Count{s.Population, s.Births, s.Deaths, s.Nascent, s.Dying} {
		line = append(append(line, ','), c.String()...)
	}
	_, err := w.Write(append(line, '\n'))
	return err
}

// Document returns the part of a pattern that a sim.State holds.
func Document(p formats.Pattern, source string) sim.Document {
	return sim.Document{World: p.World, Start: p.Origin, Info: p.Info, Speed: p.Speed, History: p.History, Fate: p.Fate, Source: source}
}

// Pattern returns a document as it is saved.
func Pattern(d sim.Document, view *formats.View) formats.Pattern {
	return formats.Pattern{World: d.World, Origin: d.Start, Info: d.Info, Speed: d.Speed, History: d.History, Fate: d.Fate, View: view}
}
