package formats

import (
	"encoding/json"

	"vie/formats/internal/format/apgcode"
	"vie/formats/internal/format/dblife"
	"vie/formats/internal/format/life"
	"vie/formats/internal/format/macrocell"
	"vie/formats/internal/format/mcell"
	"vie/formats/internal/format/nested"
	"vie/formats/internal/format/plaintext"
	"vie/formats/internal/format/rle"
	"vie/formats/internal/format/ruletable"
	"vie/formats/internal/format/save"
	"vie/formats/internal/format/script"
	"vie/formats/internal/format/values"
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
		{{Plaintext, anyLine, readLabelledPoints, nil}},
		{
			{RLE, rle.IsHeader, rle.Read, rle.Starts},
			{JSON, nested.OpensJSON, readJSON, nil},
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
		{{Apgcode, apgcode.IsCode, apgcode.Read, apgcode.StartsOf(apgcode.IsCode)}},
		{{Dblife, dblife.Shows, dblife.Read, nil}},
		{{Plaintext, anyLine, readValues, nil}},
		{{Apgcode, apgcode.HoldsAddress, apgcode.ReadAddress, apgcode.StartsOf(apgcode.HoldsAddress)}},
		{{Plaintext, anyLine, readListedPoints, nil}},
	}
}

func anyLine([]byte) bool { return true }

// A writer writes a pattern, and returns a sentence for each thing that is lost.
type writer func(*output.Output, pattern.Pattern) (lost []string, err error)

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
	lists, found := nested.Find(f.Context, f.Text.Head)
	switch {
	case found:
		return lists.Read(f)
	case lists.HasRuns():
		return lists.ReadRuns(f, readText)
	}
	return f.Errorf(reading.Nowhere, `no pattern found: the JSON has no "format": "vie", no matrix, no list of coordinates, and no flat list beside a "width"`)
}

// readLabelledPoints takes lines such as "x=1 y=2". One alone is the header of RLE.
func readLabelledPoints(f *reading.File, _ int) error {
	rows, found := plaintext.LabelledPoints(f.Text.Head)
	if !found || !f.Text.IsWhole() || values.SurveyOf(rows).Rows < 2 {
		return reading.ErrOtherFormat
	}
	return values.Read(f, rows)
}

// readListedPoints takes points that each have words before them, such as "new Cell(1, 2)".
func readListedPoints(f *reading.File, start int) error {
	if !plaintext.RespellPoints(f) {
		return reading.ErrOtherFormat
	}
	return readValues(f, start)
}

// readValues reads rows of values, which stand either one to a line or in brackets.
// Prose beside the one kind may look like the other, so the larger is taken.
func readValues(f *reading.File, _ int) error {
	plaintext.RespellNumbers(f)
	if err := plaintext.DropLabels(f); err != nil {
		return err
	}
	rows, hasRows := plaintext.Find(f.Text.Head)
	if hasRows && (rows.IsSure() || !f.Text.IsWhole()) {
		return rows.Read(f)
	}
	lists, hasLists := nested.Find(f.Context, f.Text.Head)
	if hasLists && !f.Text.IsWhole() {
		if err := f.Text.LoadAll(); err != nil {
			return err
		}
		lists, hasLists = nested.Find(f.Context, f.Text.Head)
	}
	switch {
	case hasLists && (!hasRows || lists.Cells() >= rows.Cells()):
		return lists.Read(f)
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
