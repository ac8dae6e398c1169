package formats

import (
	"encoding/json"

	"vie/formats/internal/format/apgcode"
	"vie/formats/internal/format/dblife"
	"vie/formats/internal/format/life"
	"vie/formats/internal/format/literal"
	"vie/formats/internal/format/macrocell"
	"vie/formats/internal/format/mcell"
	"vie/formats/internal/format/plaintext"
	"vie/formats/internal/format/rle"
	"vie/formats/internal/format/ruletable"
	"vie/formats/internal/format/save"
	"vie/formats/internal/format/script"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/formats/internal/text"
)

// A signature is how a format is recognised, and what reads it.
type signature struct {
	format Format
	shows  func(line []byte) bool
	// read may return reading.ErrOtherFormat. start is the offset of the line that shows it.
	read func(f *reading.File, start int) error
	// starts finds where each pattern starts, if a text can have several of them. Without
	// it, that is left to read.
	starts func(head text.Block, start int) []int
}

// signatures ranks the formats by how surely one line gives them away. A row of
// dots may be prose, so it only counts where no line is a header.
func signatures() [][]signature {
	return [][]signature{
		{
			{RLE, rle.IsHeader, rle.Read, rle.Starts},
			{JSON, literal.OpensJSON, readJSON, nil},
			{Macrocell, macrocell.Opens, macrocell.Read, macrocell.Starts},
			{MCell, mcell.Opens, mcell.Read, nil},
		},
		{{"", script.IsCode, script.Refuse, nil}},
		{{RLE, rle.HidesHeader, rle.ReadInProse, rle.Starts}},
		{{RuleTable, reading.OpensTable, reading.ReadTableAlone, nil}},
		{{Macrocell, macrocell.IsLeaf, macrocell.ReadBare, nil}},
		{{RLE, rle.HoldsRuns, rle.ReadBare, rle.Starts}},
		{{"", life.IsInclude, life.RefuseInclude, nil}},
		{{Life106, life.Opens, life.Read, life.Starts}},
		{{Apgcode, apgcode.IsCode, apgcode.Read, apgcode.StartsOf(apgcode.HoldsCode)}},
		{{Dblife, dblife.Shows, dblife.Read, nil}},
		{{Matrix, plaintext.OpensPBM, plaintext.ReadPBM, nil}},
		{{Coordinates, anyLine, plaintext.ReadNamed, nil}},
		{{Plaintext, anyLine, readValues, nil}},
		{{Apgcode, apgcode.HoldsAddress, apgcode.ReadAddress, apgcode.StartsOf(apgcode.HoldsAddress)}},
		{{Apgcode, apgcode.HoldsCode, apgcode.Read, apgcode.StartsOf(apgcode.HoldsCode)}},
	}
}

func anyLine([]byte) bool { return true }

// A Writable is a format that vie writes.
type Writable struct {
	Format Format
	// Label and About offer it to a person, in a word and in a sentence. They are empty
	// unless it holds the cells of any pattern.
	Label, About string

	aliases []string // what else FormatOf takes for it
	// write returns a sentence for each thing that is lost.
	write func(*output.Output, pattern.Pattern) (lost []string, err error)
}

// Writables returns the formats that vie writes. Every list that a person sees is made from it.
func Writables() []Writable {
	return []Writable{
		{RLE, "RLE", "What Golly and the forums use.", nil, rle.Write},
		{JSON, "JSON", "Holds everything, and is easy for a program to read.", nil, writeSave},
		{Plaintext, "Text", "A picture in dots and O's.", []string{"plaintext", "text", "txt"}, plaintext.Write},
		{Life106, "Life 1.06", "A list of coordinates.", []string{"life", "life106"}, life.Write},
		{Macrocell, "Macrocell", "Golly's format for huge patterns.", []string{"macrocell"}, macrocell.Write},
		{Format: RuleTable, write: ruletable.Write},
		{Format: Apgcode, write: apgcode.Write},
	}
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
	lists, found := literal.Find(f)
	switch first, _ := f.Text.Head.FirstLine(); {
	case found:
		return lists.Read(f, readText)
	case first.At != start:
		return reading.ErrOtherFormat
	}
	return f.Errorf(reading.Nowhere, `no pattern found: the JSON has no "format": "vie", no matrix and no list of coordinates; --width reads a flat list`)
}

// readValues reads rows of values, which stand either one to a line or in brackets.
// Prose beside the one kind may look like the other, so the larger is taken.
func readValues(f *reading.File, _ int) error {
	rows, hasRows := plaintext.Find(f)
	lists, hasLists := literal.Find(f)
	hasLists = hasLists && lists.Bytes() >= rows.Bytes
	if hasLists && !f.Text.IsWhole() {
		if err := f.Text.LoadAll(); err != nil {
			return err
		}
		lists, hasLists = literal.Find(f)
	}
	switch {
	case hasLists:
		return lists.Read(f, readText)
	case hasRows:
		return rows.Read(f)
	}
	return reading.ErrOtherFormat
}

func writeSave(out *output.Output, p pattern.Pattern) (lost []string, err error) {
	figures, err := json.Marshal(Figures(p.World))
	if err != nil {
		return nil, err
	}
	return save.Write(out, p, figures)
}
