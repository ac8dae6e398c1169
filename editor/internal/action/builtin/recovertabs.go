package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/store/recovery"
	"vie/editor/internal/words"
)

// leftUnsaved returns the boards that editors left when they did not end well, in the order
// in which their tabs were opened.
func leftUnsaved(entries []recovery.Entry) []recovery.Entry {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e recovery.Entry) bool { return e.Quiet || e.Kind != recovery.Unsaved })
	slices.SortFunc(entries, func(a, b recovery.Entry) int { return cmp.Compare(a.Path, b.Path) })
	return entries
}

// recoverAll goes on past a file that cannot be read.
func recoverAll(c *action.Call) (action.Result, error) {
	if err := c.Workspace.MayOpenTab(); err != nil {
		return action.Result{}, err
	}
	entries := leftUnsaved(c.Workspace.Recoverable())
	if len(entries) == 0 {
		return action.Result{}, errors.New("no board was left unsaved; :recover lists all else that is kept")
	}
	var failures []string
	for _, entry := range entries {
		_, err := recoverInOwnTab(c, entry)
		if errors.Is(err, action.ErrCancelled) {
			return action.Result{}, err
		}
		if err != nil {
			failures = append(failures, err.Error())
		}
	}
	recovered := words.Plural(fmt.Sprint(len(entries)-len(failures)), "board")
	return action.Result{Text: "Recovered " + recovered + ", not yet saved", Warnings: failures}, nil
}

// recoverInOwnTab opens a tab for the board, unless the present one holds nothing.
func recoverInOwnTab(c *action.Call, entry recovery.Entry) (action.Result, error) {
	opened, err := readWork(c, entry)
	if err != nil {
		return action.Result{}, err
	}
	isFree := c.Tab.World().IsEmpty() && !c.Tab.Unsaved() && c.Tab.Files.Current.Path == ""
	if !isFree {
		err = openInTab(c, emptyBoard(c))
	}
	if err != nil {
		return action.Result{}, err
	}
	return loadWork(c, entry, opened)
}
