package workspace

import (
	"fmt"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/workspace/tool"
)

// A template is no part of the board, and so is not in the journal. One that has been drawn on
// is kept as a picture instead, where :recover lists it.

// templateWait gathers the changes of a moment into one write.
const templateWait = time.Second

// templateKeeping is how far a tab's template has got to the disk.
type templateKeeping struct {
	latest    *tool.Template // the last that was seen to be drawn on
	unwritten bool
}

// noteTemplate has a tab's template written soon, if it has changed.
func (w *Workspace) noteTemplate(tab *Tab) {
	now, k := tab.Template, &tab.templateKeeping
	if now == nil || !now.IsDrawnOn() || w.Recovery.Folder == "" {
		return
	}
	if k.latest != nil && k.latest.ID != now.ID {
		w.writeTemplate(tab)
	} else if k.latest != nil && k.latest.Equal(now.Template) {
		return
	}
	if !k.unwritten {
		w.Jobs.After(templateWait, func() { w.writeTemplate(tab) })
	}
	k.latest, k.unwritten = now, true
}

// writeTemplate writes in the background, after any earlier template. closings waits for it.
func (w *Workspace) writeTemplate(tab *Tab) {
	k := &tab.templateKeeping
	if !k.unwritten {
		return
	}
	k.unwritten = false
	template, folder, name := k.latest, w.Folder, store.Stem(tab.Files.Current.SavePath)
	folder.Recovery = w.Recovery
	earlier, done := w.closings.template, make(chan struct{})
	w.closings.template = done
	go func() {
		if earlier != nil {
			<-earlier
		}
		err := folder.KeepTemplate(template.ID, name, template.Template)
		if err != nil {
			err = fmt.Errorf("the template could not be kept for :recover: %w", err)
			w.closings.failure.CompareAndSwap(nil, &err)
		}
		close(done)
		if err != nil {
			w.Jobs.Post(func() { w.Status.Fail(err) })
		}
	}()
}
