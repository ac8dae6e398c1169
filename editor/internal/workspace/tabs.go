package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"vie/editor/internal/store"
)

// MaxTabs keeps an endless macro or script from opening tabs until memory runs out.
const MaxTabs = 99

// maxServedTabs leaves room for two comparisons, on a machine that a class shares.
const maxServedTabs = 5

// A TabLabel is what the tab bar shows of a tab.
type TabLabel struct {
	Title            string
	Unsaved, Running bool
	Current          bool
}

// Tabs returns every tab, in the order of the tab bar.
func (w *Workspace) Tabs() []*Tab { return slices.Clone(w.tabs) }

// NumberOf returns the place of a tab in the tab bar, from 1.
func (w *Workspace) NumberOf(tab *Tab) int { return slices.Index(w.tabs, tab) + 1 }

// Previous returns the other tab that was last on the screen, or nil.
func (w *Workspace) Previous() *Tab { return w.previous }

// MayOpenTab says why there can be no more tabs, or is nil if there can.
func (w *Workspace) MayOpenTab() error {
	most := MaxTabs
	if w.Seat != nil {
		most = maxServedTabs
	}
	if len(w.tabs) >= most {
		return fmt.Errorf("%d tabs are the most that can be open", most)
	}
	return nil
}

// First returns the first tab. On a server that is the served board, and cannot be closed. The
// others there are the person's alone.
func (w *Workspace) First() *Tab { return w.tabs[0] }

// OpenTab adds a tab after the others. The person stays in the present one.
func (w *Workspace) OpenTab(opened store.Opened) (*Tab, error) {
	if err := w.MayOpenTab(); err != nil {
		return nil, err
	}
	if opened.Path == "" {
		opened.Stem = w.unusedStem(cmp.Or(opened.Stem, "untitled"))
	}
	opened.Speed = cmp.Or(opened.Speed, w.Config.Speed)
	tab := newTab(w, w.NewState(opened.Pattern), opened)
	tab.State.SetPauseOnSettle(w.Config.PauseOnSettle)
	tab.ownsState = true
	w.tabs = append(w.tabs, tab)
	return tab, nil
}

// unusedStem numbers a name if need be, so that no two tabs are saved in one file.
func (w *Workspace) unusedStem(wanted string) string {
	stem := wanted
	isTaken := func(tab *Tab) bool { return store.Stem(tab.Files.Current.SavePath) == stem }
	for number := 2; slices.ContainsFunc(w.tabs, isTaken); number++ {
		stem = fmt.Sprint(wanted, "-", number)
	}
	return stem
}

// SwitchTo makes a tab the one that the person works in. If it is on the other side of
// a split, both stay where they are.
func (w *Workspace) SwitchTo(tab *Tab) {
	switch {
	case tab == w.Tab():
	case w.split != nil && w.split.other == tab:
		w.SwitchSides()
	default:
		w.Unlink()
		w.leaveSecondView()
		w.previous, w.current = w.Tab(), slices.Index(w.tabs, tab)
	}
}

// leaveSecondView gives the present tab the camera of its second view, if it has one, since
// that is the view which stays on the screen when the person goes to another tab.
func (w *Workspace) leaveSecondView() {
	if w.Beside() == w.Tab() {
		w.Tab().Camera = w.split.camera
	}
}

// CloseTab closes the present tab, which must not be the only one. No later editor speaks
// of its unsaved work.
func (w *Workspace) CloseTab() {
	tab := w.Tab()
	next := w.tabs[max(0, w.current-1)]
	if next == tab {
		next = w.tabs[1]
	}
	if w.split != nil && w.split.other != tab {
		next = w.split.other
	}
	w.Unsplit()
	w.SetMode(tab, nil)
	w.tabs = slices.Delete(w.tabs, w.current, w.current+1)
	w.previous, w.current = nil, slices.Index(w.tabs, next)
	tab.ownsState = true
	stopped := tab.stop(w.closeJournal(tab, true))
	w.Jobs.Go(func(context.Context) func() {
		<-stopped
		return func() {}
	})
}

// Resize gives a size in characters to the views that show, and to those that have none.
func (w *Workspace) Resize(columns, rows int) {
	for _, tab := range w.tabs {
		if tab == w.Tab() || tab.opening != nil {
			tab.Resize(columns, rows)
		}
	}
	if w.split != nil {
		w.otherCamera().Resize(columns, rows)
	}
}

// tabLabels returns none while there is only one tab.
func (w *Workspace) tabLabels() []TabLabel {
	if len(w.tabs) == 1 {
		return nil
	}
	labels := make([]TabLabel, len(w.tabs))
	for i, tab := range w.tabs {
		running := tab.Snapshot.Running || w.Linked() && tab == w.Beside() && w.Tab().Snapshot.Running
		labels[i] = TabLabel{Title: tab.Title(), Unsaved: tab.Unsaved(), Running: running, Current: i == w.current}
	}
	return labels
}

// refreshTabs names the tab in a message that comes from another than the present one.
func (w *Workspace) refreshTabs() {
	for i, tab := range w.tabs {
		before := w.Status.Serial
		tab.Refresh()
		if i != w.current && w.Status.Serial != before {
			w.Status.Text = fmt.Sprintf("Tab %d: %s", i+1, w.Status.Text)
		}
	}
}
