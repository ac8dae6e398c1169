package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/widget"
	"vie/formats"
	"vie/formats/picture"
)

// exportKinds returns the choices of format, each with its extension.
func exportKinds() [][2]string {
	return [][2]string{
		{"RLE", ".rle"}, {"JSON", ".json"}, {"Plaintext", ".cells"}, {"Life 1.06", ".lif"}, {"Macrocell", ".mc"},
		{"Golly rule table", ".rule"}, {"CSV of the run", ".csv"}, {"PNG picture", ".png"}, {"SVG picture", ".svg"}, {"GIF animation", ".gif"},
	}
}

const selectionChoice = "the selection"

// An exportForm asks for a file, and for what its format needs.
type exportForm struct {
	file, kind, what, cell, theme, frames, step, delay *widget.Field
}

func (e *editor) openExport() {
	var kinds []string
	for _, kind := range exportKinds() {
		kinds = append(kinds, kind[0])
	}
	f, name := &exportForm{}, store.Stem(e.files.current.savePath)
	if e.selection.on {
		name += "-selection"
	}
	number := func(label, help string) *widget.Field {
		return widget.NewField(widget.Field{Label: label, Help: help, Empty: "automatic"}, "")
	}
	f.file = widget.NewField(widget.Field{Label: "File", Complete: e.Folder.Complete, Changed: f.followFile,
		Help: "The extension picks the format, and .gz after it compresses."}, name+".rle")
	f.kind = widget.NewField(widget.Field{Label: "Format", Choices: kinds, Changed: f.followKind, Help: "Golly opens RLE. JSON holds everything."}, "")
	f.what = widget.NewField(widget.Field{Label: "What", Choices: []string{selectionChoice, "the whole board"}, Hidden: !e.selection.on}, e.subjectName())
	f.theme = widget.NewField(widget.Field{Label: "Theme", Choices: []string{"dark", "light"}}, "dark")
	f.cell = number("Cell size", "In pixels. Left empty, it suits the pattern.")
	f.frames = number("Frames", "Left empty, an oscillator or a ship loops over its period.")
	f.step = number("Step", "Generations from one frame to the next; 1 if empty.")
	f.delay = number("Delay", "Milliseconds for each frame; 100 if empty.")
	f.followFile()

	form := widget.NewForm(e.theme, "Export", f.file, f.kind, f.what, f.cell, f.theme, f.frames, f.step, f.delay)
	form.Check = func() (string, error) { _, err := f.options(); return "", err }
	form.Submit = func() error {
		options, _ := f.options()
		return e.export(f.file.Value(), f.what.Value() == selectionChoice, options, nil)
	}
	e.dialog = form
}

func (f *exportForm) extension() string {
	return strings.ToLower(filepath.Ext(strings.TrimSuffix(f.file.Value(), ".gz")))
}

func (f *exportForm) followFile() {
	for _, kind := range exportKinds() {
		if kind[1] == f.extension() {
			f.kind.Set(kind[0])
		}
	}
	still, moving := picture.Is(f.file.Value()), f.extension() == ".gif"
	f.cell.Hidden, f.theme.Hidden = !still, !still
	f.frames.Hidden, f.step.Hidden, f.delay.Hidden = !moving, !moving, !moving
}

func (f *exportForm) followKind() {
	for _, kind := range exportKinds() {
		if kind[0] == f.kind.Value() {
			f.file.Set(store.Stem(f.file.Value()) + kind[1])
		}
	}
	f.followFile()
}

func (f *exportForm) options() (o picture.Options, err error) {
	if _, _, unknown := formats.FormatOf(f.file.Value()); f.extension() == "" || unknown != nil && f.cell.Hidden && f.extension() != ".csv" {
		return o, errors.New("end the name with a format's extension, or choose the format below")
	}
	number := func(field *widget.Field) int {
		n, failure := strconv.ParseUint(field.Value(), 10, 31)
		if !field.Hidden && field.Value() != "" && (failure != nil || n == 0) {
			err = fmt.Errorf("%s is a whole number from 1 up", field.Label)
		}
		return int(n)
	}
	o = picture.Options{
		CellSize: number(f.cell), Theme: f.theme.Value(), Frames: number(f.frames),
		Step: int64(number(f.step)), Delay: time.Duration(number(f.delay)) * time.Millisecond,
	}
	return o, err
}
