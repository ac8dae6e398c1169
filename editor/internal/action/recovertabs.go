package action

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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
func recoverAll(c *Call) (Result, error) {
	if err := c.MayOpenTab(); err != nil {
		return Result{}, err
	}
	entries := leftUnsaved(c.Recoverable())
	if len(entries) == 0 {
		return Result{}, errors.New("no board was left unsaved; :recover lists all else that is kept")
	}
	var failures []string
	for _, entry := range entries {
		_, err := recoverInOwnTab(c, entry)
		if errors.Is(err, ErrCancelled) {
			return Result{}, err
		}
		if err != nil {
			failures = append(failures, err.Error())
		}
	}
	recovered := words.Plural(fmt.Sprint(len(entries)-len(failures)), "board")
	return Result{Text: "Recovered " + recovered + ", not yet saved", Warnings: failures}, nil
}

// recoverInOwnTab opens a tab for the board, unless the present one holds nothing.
func recoverInOwnTab(c *Call, entry recovery.Entry) (Result, error) {
	opened, err := readWork(c, entry)
	if err != nil {
		return Result{}, err
	}
	isFree := c.Tab.World().IsEmpty() && !c.Tab.Unsaved() && c.Tab.Files.Current.Path == ""
	if !isFree {
		err = openInTab(c, emptyBoard(c))
	}
	if err != nil {
		return Result{}, err
	}
	return loadWork(c, entry, opened)
}
