package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
)

const longestLabel = 500

// labelAtCursor returns the index of the label at the cursor's cell or, failing that, in
// its character. It is -1 if there is none. A macro does the same at any zoom.
func labelAtCursor(c *action.Call) int {
	labels, view := c.Tab.Script.Labels, c.Tab.Camera
	i := slices.IndexFunc(labels, func(l viewer.Label) bool { return l.At == view.Cursor })
	if i >= 0 || c.Batch != nil {
		return i
	}
	return slices.IndexFunc(labels, func(l viewer.Label) bool { return view.SameCharacter(l.At, view.Cursor) })
}

func only(label viewer.Label) func(viewer.Label) bool {
	return func(other viewer.Label) bool { return other == label }
}

func askForLabel(c *action.Call) (action.Result, error) {
	line := "label "
	if i := labelAtCursor(c); i >= 0 {
		line += strings.ReplaceAll(c.Tab.Script.Labels[i].Text, "\n", `\n`)
	}
	if c.Host.Open(action.PromptDialog, line) != nil {
		return action.Result{}, errors.New("a label needs its text")
	}
	return action.Result{}, nil
}

func setComments(c *action.Call, label, announcement string, comments []string) error {
	if err := c.Tab.Peers.MayChange(); err != nil {
		return err
	}
	info := c.Tab.Snapshot.Info
	info.Comments = comments
	c.Tab.State.SetInfo(sim.Change{Label: label, Who: c.Tab.Peers.Me(), Announce: announcement}, info)
	return nil
}

func showLabels(c *action.Call) {
	if c.Tab.Overlays.Has(overlay.NoLabels) {
		c.Tab.Overlays.Toggle(overlay.NoLabels, overlay.Start{})
	}
}

func setLabel(c *action.Call, typed argument.Text) (action.Result, error) {
	lines := strings.Split(strings.ReplaceAll(string(typed), `\n`, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(words.Printable(line))
	}
	text, comments := strings.TrimSpace(strings.Join(lines, "\n")), c.Tab.Snapshot.Info.Comments
	if text == "" || utf8.RuneCountInString(text) > longestLabel {
		return action.Result{}, fmt.Errorf("a label has from 1 to %d characters", longestLabel)
	}
	// LifeViewer shows a label only near its zoom, so a reader must find it in the first view.
	label := viewer.Label{At: c.Tab.Camera.Cursor, Text: text, Zoom: cmp.Or(c.Tab.Script.Zoom, c.Tab.Camera.PixelsPerCell())}
	if i := labelAtCursor(c); i >= 0 {
		label = c.Tab.Script.Labels[i]
		comments = viewer.WithText(comments, only(label), text)
	} else {
		comments = viewer.WithLabels(comments, label)
	}
	showLabels(c)
	return action.Result{Text: "Labelled " + words.Point(label.At)}, setComments(c, "label", "wrote a label", comments)
}

func removeLabels(c *action.Call) (action.Result, error) {
	area, selected := c.Tab.Selection()
	chosen := viewer.Within(area)
	if !selected {
		i := labelAtCursor(c)
		if i < 0 {
			return action.Result{}, fmt.Errorf("no label is at the cursor; %s jumps to one", c.KeyFor("next-label"))
		}
		chosen = only(c.Tab.Script.Labels[i])
	}
	comments := viewer.WithoutLabels(c.Tab.Snapshot.Info.Comments, chosen)
	removed := len(c.Tab.Script.Labels) - len(viewer.Read(comments).Labels)
	if removed == 0 {
		return action.Result{}, errors.New("no label is in the selection")
	}
	count := words.Plural(words.Int(int64(removed)), "label")
	return action.Result{Text: "Removed " + count}, setComments(c, "removing "+count, "removed "+count, comments)
}

// visitLabel goes through the labels in the order of the comments.
func visitLabel(c *action.Call, by int64) (action.Result, error) {
	labels := c.Tab.Script.Labels
	if len(labels) == 0 {
		return action.Result{}, fmt.Errorf("this board has no labels; %s adds one", c.KeyFor("label"))
	}
	from := labelAtCursor(c)
	for from >= 0 && from+1 < len(labels) && labels[from+1].At == labels[from].At {
		from++
	}
	count := int64(len(labels))
	return goToLabel(c, argument.Point(labels[(int64(from)+by%count+count)%count].At))
}

// goToLabel comes as close as the label's author meant, or as squares.
func goToLabel(c *action.Call, at argument.Point) (action.Result, error) {
	labels, view := c.Tab.Script.Labels, &c.Tab.Camera
	i := slices.IndexFunc(labels, func(l viewer.Label) bool { return l.At == board.Point(at) })
	if i < 0 {
		return action.Result{}, fmt.Errorf("no label is at %s", at)
	}
	view.MoveCursor(labels[i].At)
	view.Centre = view.Cursor
	for view.Zoom > camera.Squares && 2*view.PixelsPerCell() <= labels[i].Zoom {
		view.Zoom--
	}
	showLabels(c)
	return action.Said("Label %d of %d: %s", i+1, len(labels), strings.ReplaceAll(labels[i].Text, "\n", " "))
}
