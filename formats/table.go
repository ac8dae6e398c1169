package formats

import (
	"encoding/json"

	"vie/formats/internal/apgcode"
	"vie/formats/internal/life"
	"vie/formats/internal/macrocell"
	"vie/formats/internal/matrix"
	"vie/formats/internal/mcell"
	"vie/formats/internal/pattern"
	"vie/formats/internal/plaintext"
	"vie/formats/internal/reading"
	"vie/formats/internal/rle"
	"vie/formats/internal/ruletable"
	"vie/formats/internal/save"
	"vie/formats/internal/text"
	"vie/formats/internal/writing"
)

// A signature is how a format is recognised, and what reads it.
type signature struct {
	format Format
	shows  func(line []byte) bool
	read   func(f *reading.File, start int) error // start is the offset of the line that shows it
}

// signatures ranks the formats by how surely one line gives them away. A row of
// dots may be prose, so it only counts where no line is a header.
func signatures() [][]signature {
	return [][]signature{
		{
			{RLE, rle.IsHeader, rle.Read},
			{JSON, matrix.OpensJSON, readJSON},
			{Macrocell, macrocell.Opens, macrocell.Read},
			{MCell, mcell.Opens, mcell.Read},
		},
		{{RLE, rle.HidesHeader, rle.ReadInProse}},
		{{RuleTable, reading.OpensTable, reading.ReadTableAlone}},
		{{Macrocell, macrocell.IsLeaf, macrocell.ReadBare}},
		{{RLE, rle.HoldsRuns, rle.ReadBare}},
		{{Life106, life.Opens, life.Read}},
		{{Apgcode, apgcode.IsCode, apgcode.Read}},
		{{Plaintext, plaintext.IsRow, plaintext.Read}},
	}
}

// A writer writes a pattern, and returns a sentence for each thing that is lost.
type writer func(*writing.Output, pattern.Pattern) (lost []string, err error)

func writers() map[Format]writer {
	return map[Format]writer{
		RLE:       rle.Write,
		JSON:      writeSave,
		Plaintext: plaintext.Write,
		Life106:   life.Write,
		Macrocell: macrocell.Write,
		RuleTable: ruletable.Write,
	}
}

// sniff returns the format of a text, and the offset of the line that shows it.
func sniff(head text.Block) (found signature, start int, ok bool) {
	for _, rank := range signatures() {
		for line := range head.FilledLines() {
			for _, candidate := range rank {
				if candidate.shows(line.Text) {
					return candidate, line.At, true
				}
			}
		}
	}
	return signature{}, 0, false
}

// readJSON tells a save from another program's JSON.
func readJSON(f *reading.File, start int) error {
	if !save.IsSave(f.Text.Head.Bytes) {
		if err := f.Text.LoadAll(); err != nil {
			return err
		}
	}
	if save.IsSave(f.Text.Head.Bytes) {
		return save.Read(f, start)
	}
	f.Format = string(Matrix)
	return matrix.Read(f, start)
}

func writeSave(out *writing.Output, p pattern.Pattern) (lost []string, err error) {
	figures, err := json.Marshal(Figures(p.World))
	if err != nil {
		return nil, err
	}
	return save.Write(out, p, figures)
}
