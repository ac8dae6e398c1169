// Package export is the dialog that writes the board to a file, or copies it. It shows
// what will be written, and what the format would lose. It knows no other panel.
package export

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/store"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace"
	"vie/formats"
)

// A kind is one choice of format.
type kind struct{ name, extension, help string }

var kinds = append(patternKinds(), []kind{
	{"PNG", ".png", "A picture."},
	{"SVG", ".svg", "A picture that stays sharp at any size."},
	{"GIF", ".gif", "An animation."},
	{"CSV", ".csv", "The figures of each generation, for a spreadsheet."},
	{"Rule", ".rule", "The rule alone, as a table for Golly."},
}...)

func patternKinds() (kinds []kind) {
	for _, w := range formats.Writables() {
		if w.Label != "" {
			kinds = append(kinds, kind{w.Label, w.Format.Extension(), w.About})
		}
	}
	return kinds
}

const (
	selectionChoice = "the selection"
	dialogWidth     = 76
)

// Dialog is the export form.
type Dialog struct {
	*widget.Form
	kit   panel.Kit
	frame workspace.TabFrame // as the dialog opened

	file, name, author        *widget.Field
	format, what, tags, theme *widget.Choice
	cell, frames, step, delay *widget.Field
	sample                    *sample
}

// New returns the dialog for a tab. It completes file names with the given function.
func New(kit panel.Kit, frame workspace.TabFrame, complete func(prefix string) []string) *Dialog {
	t := kit.Theme
	var names []string
	for _, k := range kinds {
		names = append(names, k.name)
	}
	number := func(label, help string) *widget.Field {
		field := widget.NewField(t, label, "")
		field.SetPlaceholder("automatic")
		field.Help = help
		return field
	}
	stem, info := store.Stem(frame.SavePath), frame.Info
	_, selected := frame.Selection()
	if selected {
		stem, info.Name = stem+"-selection", ""
	}
	d := &Dialog{
		kit: kit, frame: frame, sample: newSample(kit),
		file: widget.NewField(t, "File", stem+".rle"), name: widget.NewField(t, "Name", info.Name), author: widget.NewField(t, "Author", info.Author),
		format: widget.NewChoice(t, "Format", names, 5, "RLE"),
		what:   widget.NewChoice(t, "What", []string{selectionChoice, "the whole board"}, 2, selectionChoice),
		tags:   widget.NewChoice(t, "Wrap in", []string{"nothing", builtin.CodeTag}, 2, "nothing"),
		theme:  widget.NewChoice(t, "Theme", []string{"dark", "light"}, 2, "dark"),
		cell:   number("Cell size", "In pixels. Left empty, it suits the pattern."),
		frames: number("Frames", "Left empty, an oscillator or a ship loops over its period."),
		step:   number("Step", "Generations from one frame to the next; 1 if empty."),
		delay:  number("Delay", "Milliseconds for each frame; 100 if empty."),
	}
	d.name.SetPlaceholder("none yet")
	d.author.SetPlaceholder("none yet")
	d.what.Hidden = !selected
	d.tags.Help = "The forums show a pattern that stands between these tags."
	d.file.Help = "A name alone takes the format's extension, and .gz after that compresses."
	d.name.Help, d.author.Help = "The pattern's name, written into the file.", "Who made it, written into the file."
	d.file.Complete, d.file.Changed, d.format.Changed = complete, d.followFile, d.followFormat
	d.followFile()

	d.Form = widget.NewForm(t, "Export", dialogWidth, 2, d.file, d.format, d.what, d.name, d.author, d.tags, d.cell, d.theme, d.frames, d.step, d.delay, d.sample)
	d.Check, d.OnClose = d.check, d.sample.latest.Forget
	d.AddButton("Export", func() { d.submit(false) })
	d.AddButton("Copy", func() { d.submit(true) })
	d.AddButton("Cancel", d.Close)
	return d
}

func extensionOf(name string) string {
	return strings.ToLower(filepath.Ext(strings.TrimSuffix(name, ".gz")))
}

func (d *Dialog) kind() kind {
	for _, k := range kinds {
		if k.name == d.format.Value() {
			return k
		}
	}
	return kinds[0]
}

// path returns the file's name, with the format's extension unless it has a format's already.
func (d *Dialog) path() string {
	name := d.file.Value()
	typed := builtin.ExportSettings{Path: argument.Path(name)}
	_, _, unknown := formats.FormatOf(name)
	if extensionOf(name) != "" && (unknown == nil || typed.IsPicture() || typed.IsFigures()) {
		return name
	}
	return strings.TrimSuffix(name, ".") + d.kind().extension
}

// followFile chooses the format that the name asks for, and shows that format's fields.
func (d *Dialog) followFile() {
	for _, k := range kinds {
		if k.extension == extensionOf(d.file.Value()) {
			d.format.Choose(k.name)
		}
	}
	settings := builtin.ExportSettings{Path: argument.Path(d.path())}
	moving := d.kind().extension == ".gif"
	d.format.Help = d.kind().help
	d.name.Hidden, d.author.Hidden = !settings.HoldsCells(), !settings.HoldsCells()
	d.tags.Hidden = !settings.FitsAPost()
	d.cell.Hidden, d.theme.Hidden = !settings.IsPicture(), !settings.IsPicture()
	d.frames.Hidden, d.step.Hidden, d.delay.Hidden = !moving, !moving, !moving
	d.sample.Hidden = settings.IsPicture() || settings.IsFigures()
}

func (d *Dialog) followFormat() {
	d.file.Propose(store.Stem(d.path()) + d.kind().extension)
	d.followFile()
}

func (d *Dialog) settings() (builtin.ExportSettings, error) {
	s := builtin.ExportSettings{Path: argument.Path(d.path()), SelectionOnly: !d.what.Hidden && d.what.Value() == selectionChoice}
	if !d.name.Hidden {
		name, author := d.name.Value(), d.author.Value()
		s.Info = builtin.InfoSettings{Name: &name, Author: &author}
	}
	s.Code = !d.tags.Hidden && d.tags.Value() == builtin.CodeTag
	if !d.theme.Hidden {
		s.Theme = d.theme.Value()
	}
	number := func(field *widget.Field, to *int64) error {
		if field.Hidden {
			return nil
		}
		return builtin.SetPositive(field.GetLabel(), to)(field.Value())
	}
	return s, cmp.Or(number(d.cell, &s.CellSize), number(d.frames, &s.Frames), number(d.step, &s.Step), number(d.delay, &s.Duration))
}

func (d *Dialog) check() (string, error) {
	if d.file.Value() == "" {
		return "", errors.New("the file needs a name")
	}
	_, err := d.settings()
	return d.sample.warning(), err
}

func (d *Dialog) submit(copyOnly bool) {
	settings, err := d.settings()
	if err != nil {
		return // the note is showing it
	}
	settings.Copy = copyOnly
	d.kit.Dispatch(action.Invoke(builtin.Export).With(settings), func(err error) {
		if !errors.Is(err, action.ErrCancelled) {
			d.CloseUnlessFailed(err)
		}
	})
}

// Show keeps the sample in step with what is chosen.
func (d *Dialog) Show(panel.Frame) {
	if d.sample.Hidden {
		d.sample.latest.Forget()
		return
	}
	settings, _ := d.settings()
	d.sample.refresh(settings, d.frame)
}
