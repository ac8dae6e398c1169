// Package formats reads and writes patterns in the formats of the Life
// community, and as vie's own JSON save. It works on readers and writers, and
// knows nothing of the file system, the library or terminals.
//
// Decode goes by the content, never by a name. It takes text as people really
// save and paste it, and where that text is ambiguous it fails or warns: it does
// not guess in silence.
//
// Each format has a package under internal, and table.go lists them all.
package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"vie/formats/internal/pattern"
)

// A Pattern is all that a file can hold: a world, its Info, and what only a save keeps.
type Pattern = pattern.Pattern

// A View is how an editor was looking at the board.
type View = pattern.View

// A Fill is the settings of the random fill.
type Fill = pattern.Fill

// A Format is a way to write a pattern down.
type Format string

// The formats that are read and written. Each is named by its extension.
const (
	RLE       Format = "rle"
	JSON      Format = "json" // a vie save
	Plaintext Format = "cells"
	Life106   Format = "lif"
	Macrocell Format = "mc"
	Apgcode   Format = "apgcode" // of a still life, an oscillator or a spaceship
)

// RuleTable is only written. It holds the rule alone, for Golly's RuleLoader.
const RuleTable Format = "rule"

// The formats that are only read.
const (
	Life105 Format = "life105"
	MCell   Format = "mcl"
	Dblife  Format = "dblife"

	Matrix      Format = "matrix"      // a value for each cell, in text or in JSON
	Coordinates Format = "coordinates" // a list of the live cells, in text or in JSON
)

// title returns what people call a format.
func (f Format) title() string {
	titles := map[Format]string{
		RLE: "RLE", JSON: "a vie save", Plaintext: "plaintext", Life106: "Life 1.06", Life105: "Life 1.05",
		MCell: "MCell", Apgcode: "an apgcode", Matrix: "a matrix", Coordinates: "a list of coordinates",
	}
	return cmp.Or(titles[f], string(f))
}

// FormatOf returns the format to write for a file's name, or for a format's own
// name, and whether the name asks for gzip.
func FormatOf(name string) (f Format, gzip bool, err error) {
	rest, gzip := strings.CutSuffix(strings.ToLower(name), ".gz")
	word := rest[strings.LastIndex(rest, ".")+1:]
	for _, w := range Writables() {
		if word == string(w.Format) || slices.Contains(w.aliases, word) {
			return w.Format, gzip, nil
		}
	}
	return "", false, fmt.Errorf("%q names no format that vie writes; use %s", name, ListWritten(""))
}

// Extension returns the end of a file's name, with its dot, for a format that vie writes.
func (f Format) Extension() string { return "." + string(f) }

// ListWritten lists the formats that vie writes, each after a prefix: ".rle, .json or .mc".
func ListWritten(prefix string) string {
	var names []string
	for _, w := range Writables() {
		names = append(names, prefix+string(w.Format))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// PatternExtensions returns the extensions that mark the pattern files in a folder or an archive.
func PatternExtensions() []string {
	extensions := []string{".life", ".mcl"}
	for _, w := range Writables() {
		if w.Label != "" {
			extensions = append(extensions, w.Format.Extension())
		}
	}
	return extensions
}
