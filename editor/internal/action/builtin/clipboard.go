package builtin

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
)

// maxCopiedCells is about what fits in the megabyte that terminals take by OSC 52.
const maxCopiedCells = 1 << 19

var errTooMuchText = errors.New("there are too many cells to copy as text; export them")

// takeSubject makes a piece of the selection or the board.
func takeSubject(c *action.Call) (*tool.Piece, error) {
	box, err := c.Tab.Subject()
	if err != nil {
		return nil, err
	}
	w, info := c.Tab.World(), c.Tab.Snapshot.Info
	return action.Await(c, action.Everything, "Copying", action.Copying(w.Board, box), func(context.Context, job.Share) (*tool.Piece, error) {
		return copyOf(w, info, box)
	})
}

func copyOf(w sim.World, info sim.Info, box board.Rect) (*tool.Piece, error) {
	piece, err := tool.NewPiece("the copy", w, box)
	piece.Post = piece.Post.Of(w, info)
	return piece, err
}

// cleanRLE spells a piece as a forum expects it: with no generation, and no position
// unless it has a finite grid.
func cleanRLE(c *action.Call, piece *tool.Piece) (string, error) {
	if piece.Now.Board.Occupied().Int64() > maxCopiedCells {
		return "", errTooMuchText
	}
	return action.Await(c, action.Everything, "Writing the text", action.Little, func(ctx context.Context, _ job.Share) (string, error) {
		post, err := piece.Pattern()
		if err != nil {
			return "", err
		}
		post.World.Generation = 0
		var text strings.Builder
		_, err = formats.Encode(ctx, &text, post, formats.RLE, 0)
		return text.String(), err
	})
}

func copySubject(c *action.Call) (action.Result, error) {
	piece, err := takeSubject(c)
	if err != nil {
		return action.Result{}, err
	}
	return copyOut(c, piece, "Copied"), nil
}

func cut(c *action.Call) (action.Result, error) {
	area, _ := c.Tab.Selection()
	var piece *tool.Piece
	info := c.Tab.Snapshot.Info
	takeLabels := commenting(func(comments []string) []string { return viewer.WithoutLabels(comments, viewer.Within(area)) })
	err := editNoting(c, action.Everything, action.Copying(c.Tab.World().Board, area), sim.Change{Label: "cut", Announce: "cut a selection"}, takeLabels, func(w sim.World) (_ sim.World, err error) {
		piece, err = copyOf(w, info, area)
		return tool.Outside(w, area), err
	})
	if err != nil {
		return action.Result{}, err
	}
	return copyOut(c, piece, "Cut"), nil
}

// copyOut puts a piece on vie's clipboard, and offers it to the person's own. It cannot
// know whether the terminal takes the text, and so does not say that it did.
func copyOut(c *action.Call, piece *tool.Piece, pastTense string) action.Result {
	c.SetMode(nil)
	c.Workspace.Clipboard = workspace.Clipboard{Piece: piece, Revision: c.Tab.Snapshot.Revision}
	c.Workspace.RememberCopy(piece)
	done := fmt.Sprintf("%s %s; %s pastes", pastTense, piece.Contents(), c.KeyFor(Paste))
	if c.Batch != nil { // a loop would flood the person's own clipboard
		return action.Result{Text: done}
	}
	text, err := cleanRLE(c, piece)
	if err != nil {
		return action.Result{Text: done, Warnings: []string{"your own clipboard does not get it: " + err.Error()}}
	}
	return action.Result{
		Text:     fmt.Sprintf("%s. If your own clipboard lacks it, %s shows the text", done, c.KeyFor(ShowText)),
		Warnings: c.Host.CopyOut(text),
	}
}

// copyApgcode offers the code to the person's own clipboard, and shows it in case that lacks it.
func copyApgcode(c *action.Call) (action.Result, error) {
	piece, err := takeSubject(c)
	if err != nil {
		return action.Result{}, err
	}
	w := piece.First
	if _, selected := c.Tab.Selection(); !selected {
		w = c.Tab.World()
	}
	code, err := action.Await(c, action.Everything, "Identifying", action.Reading, func(ctx context.Context, share job.Share) (string, error) {
		var text strings.Builder
		_, err := formats.Encode(ctx, &text, formats.Pattern{World: w}, formats.Apgcode, share.Memory)
		return strings.TrimSpace(text.String()), err
	})
	if err != nil || c.Batch != nil {
		return action.Result{Text: code}, err
	}
	return action.Result{Text: "Copied " + code, Warnings: c.Host.CopyOut(code)}, nil
}

func pasteClipboard(c *action.Call) (action.Result, error) {
	if c.Tab.Piece() != nil {
		c.SetMode(nil)
	}
	if c.Workspace.Clipboard.Piece == nil {
		return action.Result{}, errors.New("nothing has been copied; your terminal's own paste takes text from outside")
	}
	return float(c, c.Workspace.Clipboard.Piece, nil)
}

// showText shows the piece, the selection, what was just copied, or else the board.
func showText(c *action.Call) (action.Result, error) {
	piece := c.Tab.Piece()
	_, selected := c.Tab.Selection()
	if piece == nil && !selected && c.Workspace.Clipboard.Revision == c.Tab.Snapshot.Revision {
		piece = c.Workspace.Clipboard.Piece
	}
	var err error
	if piece == nil {
		piece, err = takeSubject(c)
		if err != nil {
			return action.Result{}, err
		}
	}
	text, err := cleanRLE(c, piece)
	if err != nil {
		return action.Result{}, err
	}
	return action.Result{}, c.Host.ShowText(text)
}
