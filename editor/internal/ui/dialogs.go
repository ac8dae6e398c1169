package ui

import (
	"fmt"
	"slices"

	"github.com/rivo/tview"

	"vie/editor/internal/ui/panel"
	"vie/editor/internal/workspace"
)

// dialogs are the pages that lie over the panels, the topmost last.
type dialogs struct {
	pages *tview.Pages
	open  []openDialog

	status *workspace.Status
	seen   uint64 // the serial of the message that showed at the last key or click
}

type openDialog struct {
	panel.Dialog
	asks bool // whether an action is waiting for its answer
}

func (d openDialog) pageName() string { return fmt.Sprintf("%p", d.Dialog) }

// noteInput records that the person has had the chance to read the message.
func (d *dialogs) noteInput() { d.seen = d.status.Serial }

// push opens a dialog, and clears an old message, which would seem to be about that.
func (d *dialogs) push(dialog panel.Dialog, asks bool) {
	if d.status.Serial == d.seen {
		d.status.Say("")
	}
	opened := openDialog{dialog, asks}
	d.open = append(d.open, opened)
	d.pages.AddPage(opened.pageName(), dialog, true, true)
}

func (d *dialogs) removeClosed() {
	d.open = slices.DeleteFunc(d.open, func(dialog openDialog) bool {
		if dialog.Closed() {
			d.pages.RemovePage(dialog.pageName())
		}
		return dialog.Closed()
	})
}

// top returns the dialog that gets the keys, or nil.
func (d *dialogs) top() panel.Dialog {
	if len(d.open) == 0 {
		return nil
	}
	return d.open[len(d.open)-1].Dialog
}

// asking reports whether an action is waiting for the topmost dialog.
func (d *dialogs) asking() bool { return len(d.open) > 0 && d.open[len(d.open)-1].asks }
