package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/formats/picture"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// ExportSettings say what to export, and how.
type ExportSettings struct {
	Path          argument.Path // its extension picks the format
	SelectionOnly bool
	Copy          bool // whether the text goes to the person's clipboard, and no file is written
	Code          bool // whether the text stands between a forum's [code] tags
	Info          InfoSettings

	// For a picture. What is 0 suits the pattern.
	Theme                            string
	CellSize, Frames, Step, Duration int64 // the last is of a frame, in milliseconds
}

func (s ExportSettings) String() string {
	spelled := argument.Spelling{s.Path.String()}
	if s.SelectionOnly {
		spelled.Add("selection")
	}
	if s.Copy {
		spelled.Add("copy")
	}
	if s.Code {
		spelled.Add("code")
	}
	if s.Theme != "" {
		spelled.Add("theme=" + s.Theme)
	}
	spelled.AddNumber("cell", s.CellSize)
	spelled.AddNumber("frames", s.Frames)
	spelled.AddNumber("step", s.Step)
	spelled.AddNumber("delay", s.Duration)
	return strings.TrimSpace(spelled.String() + " " + s.Info.String())
}

// SetPositive reads a number from 1 up, or nothing for 0. The name is for the error.
func SetPositive(name string, to *int64) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseUint(text, 10, 31)
		if text != "" && (err != nil || n == 0) {
			return fmt.Errorf("%s is a whole number from 1 up", name)
		}
		*to = int64(n)
		return nil
	}
}

var exportParameter = argument.Parameter[ExportSettings]{Usage: "FILE", Complete: argument.CompleteFile, Parse: func(text string) (ExportSettings, error) {
	var s ExportSettings
	named := s.Info.setters()
	named["cell"], named["frames"] = SetPositive("cell", &s.CellSize), SetPositive("frames", &s.Frames)
	named["step"], named["delay"] = SetPositive("step", &s.Step), SetPositive("delay", &s.Duration)
	named["theme"] = func(name string) error {
		s.Theme = name
		return nil
	}
	err := named.Parse(text, func(word string) error {
		switch {
		case s.Path == "":
			s.Path = argument.ParsePath(word)
		case word == "selection":
			s.SelectionOnly = true
		case word == "copy":
			s.Copy = true
		case word == "code":
			s.Code = true
		default:
			return fmt.Errorf("%q is not selection, copy, code or name=value; put a name with spaces in quotes", word)
		}
		return nil
	})
	if err == nil && s.Path == "" {
		err = errors.New("a file's name must come first")
	}
	return s, err
}}

// IsFigures reports whether the export is the figures of the run.
func (s ExportSettings) IsFigures() bool {
	return strings.EqualFold(filepath.Ext(string(s.Path)), ".csv")
}

// IsPicture reports whether the export is a picture.
func (s ExportSettings) IsPicture() bool { return picture.Is(string(s.Path)) }

// HoldsCells reports whether the export is a pattern file.
func (s ExportSettings) HoldsCells() bool {
	format, _, err := formats.FormatOf(string(s.Path))
	return err == nil && format != formats.RuleTable
}

// Pattern returns what a pattern file is to hold, given the whole and the selection.
func (s ExportSettings) Pattern(whole formats.Pattern, selection board.Rect) formats.Pattern {
	if s.SelectionOnly {
		w := tool.Inside(whole.World, selection)
		w.Grid, w.Births, w.Deaths = rule.Grid{}, board.Count{}, board.Count{}
		whole = formats.Pattern{World: w, Info: sim.Info{Comments: viewer.WithLabels(nil, tool.LabelsWithin(whole.Info, selection)...)}}
	}
	whole.Info = s.Info.appliedTo(whole.Info)
	if s.Code {
		whole.Info = withoutCodeTags(whole.Info)
	}
	return whole
}

// need is that of a run for the figures or a picture, which may run the board.
func (s ExportSettings) need(c *action.Call) action.Need {
	if s.IsFigures() || s.IsPicture() {
		return action.Running(c.Tab.World().Board)
	}
	return action.Little
}

// exportAsAsked takes a bare name to mean RLE.
func exportAsAsked(c *action.Call, s ExportSettings) (action.Result, error) {
	if !hasExtension(s.Path) {
		s.Path += ".rle"
	}
	return export(c, s)
}

// export writes a file that is not the save: a pattern, the figures or a picture.
func export(c *action.Call, s ExportSettings) (action.Result, error) {
	content, what, err := exportContent(c, s)
	if err != nil {
		return action.Result{}, err
	}
	if s.Copy {
		return exportToClipboard(c, s, content, what)
	}
	path := string(s.Path)
	question := whyToAsk(c, path)
	info, err := c.Workspace.Folder.Stat(path)
	isOwnFile := err == nil && c.Tab.Files.Owns(info)
	if isOwnFile && len(c.Tab.Files.LostByWriting(info)) == 0 {
		question = path + " is this board's own file. Replace it with the export?"
	}
	if err := confirmReplacing(c, question); err != nil {
		return action.Result{}, err
	}
	lost, err := overwrite(c, path, s.need(c), content)
	if err != nil {
		return action.Result{}, err
	}
	if isOwnFile {
		c.Tab.Files.Current.NoteLoss()
	}
	return action.Result{Text: fmt.Sprintf("Exported %s, %s", path, what), Warnings: lost}, nil
}

// exportContent returns what to write, and a few words for it.
func exportContent(c *action.Call, s ExportSettings) (content, string, error) {
	area, selected := c.Tab.Selection()
	switch {
	case s.SelectionOnly && !selected:
		return nil, "", errors.New("nothing is selected")
	case s.Code && !s.FitsAPost():
		return nil, "", errors.New("only RLE and plaintext go between [code] tags")
	case s.IsFigures():
		return figures(c.Tab.Snapshot), "the figures of the run", nil
	case s.IsPicture():
		return pictureOf(c.Tab.Pattern(), area, s), "a picture", nil
	}
	format, zipped, err := formats.FormatOf(string(s.Path))
	pattern := s.Pattern(c.Tab.Pattern(), area)
	text := encodedWithin(c.Workspace.Memory, pattern, format, zipped && !s.Copy)
	if s.Code {
		text = betweenCodeTags(text)
	}
	return text, words.Cells(pattern.World.Sample().Population), err
}

func pictureOf(p formats.Pattern, selection board.Rect, s ExportSettings) content {
	options := picture.Options{
		CellSize: int(s.CellSize), Theme: s.Theme, Frames: int(s.Frames), Step: s.Step,
		Delay: time.Duration(s.Duration) * time.Millisecond,
	}
	if s.SelectionOnly {
		options.Region = &selection
	}
	p.Info = s.Info.appliedTo(p.Info)
	return func(ctx context.Context, share job.Share, w io.Writer) ([]string, error) {
		options.Memory = share.Memory
		options.Progress = func(done, total int) { share.Count(int64(done), int64(total)) }
		return nil, picture.Write(ctx, w, string(s.Path), p, options)
	}
}

// maxCopiedBytes is what terminals take by OSC 52.
const maxCopiedBytes = 1 << 20

// copiedText collects text until there is too much to copy.
type copiedText struct{ text strings.Builder }

func (t *copiedText) Write(p []byte) (int, error) {
	if t.text.Len()+len(p) > maxCopiedBytes {
		return 0, errors.New("the text is too long for a terminal's clipboard; write it to a file")
	}
	return t.text.Write(p)
}

func exportToClipboard(c *action.Call, s ExportSettings, content content, what string) (action.Result, error) {
	if s.IsPicture() && !strings.EqualFold(filepath.Ext(string(s.Path)), ".svg") {
		return action.Result{}, errors.New("only text can be copied; write this picture to a file")
	}
	var copied copiedText
	lost, err := action.Await(c, action.Everything, "Writing the text", s.need(c), func(ctx context.Context, share job.Share) ([]string, error) {
		lost, err := content(ctx, share, &copied)
		return lost, cmp.Or(err, ctx.Err())
	})
	if err != nil {
		return action.Result{}, err
	}
	lost = append(lost, c.Host.CopyOut(copied.text.String())...)
	return action.Result{Text: "Sent " + what + " to your terminal's clipboard", Warnings: lost}, nil
}
