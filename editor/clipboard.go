package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"vie/editor/internal/store"
	"vie/editor/internal/term"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// maxCopiedCells is about what fits in the megabyte that terminals take by OSC 52.
const maxCopiedCells = 1 << 19

// takeSubject makes a piece of the selection or the board.
func (e *editor) takeSubject() (*piece, error) {
	r, err := e.subject()
	if err != nil {
		return nil, err
	}
	return newPiece("the copy", e.world(), r)
}

// cleanRLE spells cells as a forum expects them: no position, and no generation.
func cleanRLE(w sim.World) (string, error) {
	if w.Board.Occupied().Int64() > maxCopiedCells {
		return "", errors.New("there are too many cells to copy as text; export them")
	}
	bounds, _ := w.Bounds()
	w, err := shifted(w, board.Point{}.Sub(bounds.Min))
	if err != nil {
		return "", err
	}
	w.Grid, w.Generation = rule.Grid{}, 0
	var text strings.Builder
	_, err = formats.Encode(&text, formats.Pattern{World: w}, formats.RLE)
	return text.String(), err
}

func (e *editor) copySelection() error { return e.copyOut("Copied") }

// copyOut cannot know whether the terminal takes the text, and so does not say that it did.
func (e *editor) copyOut(verb string) error {
	p, err := e.takeSubject()
	if err != nil {
		return err
	}
	e.setAside()
	e.clipboard, e.selection = p, selection{}
	done := fmt.Sprintf("%s %s; %s pastes", verb, words.Cells(p.cells.Occupied()), e.keys.first("paste"))
	return e.await("Copying", func(context.Context, *task) func() error {
		text, err := cleanRLE(p.base)
		return func() error {
			if e.copiedIn = e.shot.Revision; err != nil {
				return fmt.Errorf("%s, but %w", done, err)
			}
			e.Screen.SetClipboard([]byte(text))
			e.status.say("%s. If your own clipboard lacks it, %s shows the text", done, e.keys.first("show-text"))
			return nil
		}
	})
}

func (e *editor) cut() error {
	r := e.selection.area
	if err := e.copyOut("Cut"); err != nil {
		return err
	}
	return e.edit(sim.Change{Label: "cut"}, func(w sim.World) (sim.World, error) { return outside(w, r), nil })
}

// lift pauses, and floats the selection where it is.
func (e *editor) lift() error {
	e.State.Run(e.who(), false)
	e.shot = e.State.Snapshot()
	r := e.selection.area
	p, err := newPiece("the selection", e.world(), r)
	if err == nil {
		p.lifted, e.canvas.cursor = &lifting{r, inside(e.world(), r)}, r.Min
		e.float(p, nil)
	}
	return err
}

func (e *editor) pasteClipboard() error {
	if e.setAside(); e.clipboard == nil {
		return errors.New("nothing has been copied; your terminal's own paste takes text from outside")
	}
	e.float(e.clipboard, nil)
	return nil
}

// showText shows the piece, the selection, what was just copied, or else the board.
func (e *editor) showText() error {
	p, err := e.takeSubject()
	switch {
	case e.piece != nil:
		p, err = e.piece, nil
	case !e.selection.on && e.clipboard != nil && e.copiedIn == e.shot.Revision:
		p, err = e.clipboard, nil
	}
	if err != nil {
		return err
	}
	w := p.under(p.base.Rule)
	return e.await("Writing the text", func(context.Context, *task) func() error {
		text, err := cleanRLE(w)
		return func() error {
			if e.bare = err == nil; e.bare {
				e.Screen.ShowBare(text + "\nSelect the text above and copy it. Esc goes back.")
			}
			return err
		}
	})
}

// handlePaste floats text from the terminal. It never runs as keys.
func (e *editor) handlePaste(paste *term.Paste) error {
	_, atPrompt := e.dialog.(*prompt)
	switch {
	case paste.TooLarge:
		return errors.New("the paste is over the size limit; a pattern that large needs a file")
	case e.dialog != nil && (!atPrompt || !strings.Contains(strings.TrimSpace(paste.Text), "\n")):
		e.dialog.Paste(paste.Text)
		return nil
	case e.browser.focused && !strings.ContainsAny(paste.Text, "$!\n"):
		e.browser.pasteQuery(paste.Text)
		return nil
	}
	e.dialog = nil
	options, current := formats.Options{Name: "the paste", Memory: e.Memory, MaxBytes: e.Folder.MaxBytes}, e.world().Rule
	return e.floatFrom("the paste", func() (store.Opened, error) {
		p, report, err := formats.Decode(strings.NewReader(paste.Text), options)
		if err != nil && !errors.Is(err, rule.ErrUnsupported) { // bare runs may be in the board's own states
			options.Rule = &current
			if again, more, failure := formats.Decode(strings.NewReader(paste.Text), options); failure == nil && !more.HasRule {
				p, report, err = again, more, nil
			}
		}
		if errors.Is(err, rule.ErrUnsupported) { // its advice is for the command line
			cause, _, _ := strings.Cut(err.Error(), "; ")
			err = errors.New(cause)
		}
		return store.Opened{Pattern: p, Report: report}, err
	})
}

func (e *editor) floatSource(source string) error {
	folder, shelves, options := e.Folder, e.browser.shelves(), formats.Options{Memory: e.Memory}
	return e.floatFrom(source, func() (store.Opened, error) { return folder.Open(source, shelves, options) })
}

// floatFrom reads a pattern off the UI goroutine, and floats it.
func (e *editor) floatFrom(name string, read func() (store.Opened, error)) error {
	return e.await("Reading "+name, func(context.Context, *task) func() error {
		opened, err := read()
		if err != nil {
			return failed(err)
		}
		bounds, occupied := opened.World.Bounds()
		if !occupied {
			return failed(fmt.Errorf("%s holds no cells", name))
		}
		p, err := newPiece(cmp.Or(opened.Info.Name, name), opened.World, bounds)
		if err != nil {
			return failed(err)
		}
		p.hasRule = opened.HasRule
		return func() error { e.float(p, opened.Warnings); return nil }
	})
}
