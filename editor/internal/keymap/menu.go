package keymap

import (
	"slices"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
)

// A Group is one page of the menu.
type Group struct {
	Key, Title string
	About      string
	Items      []Item

	leading string // the keys of the items that come first, in order
}

// An Item is an action in a Group.
type Item struct {
	Key    string
	Action *action.Action
}

// groups are the pages of the menu, in order. A row of the action table names its own by
// the key.
var groups = []Group{
	{Key: "f", Title: "file", About: "open, save, export", leading: "noplsaeru"},
	{Key: "d", Title: "draw", About: "pen, shapes, symmetry, soups", leading: "delrRfcOosx"},
	{Key: "e", Title: "edit", About: "select, copy, turn", leading: "uUvayxPpmcrRfF"},
	{Key: "r", Title: "run", About: "time, speed, the rule", leading: "psbrg+-vzm"},
	{Key: "v", Title: "view", About: "zoom, overlays, panels", leading: "iozfcneagt"},
	{Key: "g", Title: "go", About: "jump, pan, diagonals", leading: "go"},
	{Key: "a", Title: "analyse", About: "identify, find, search", leading: "ifnNt"},
	{Key: "t", Title: "tabs", About: "and side by side"},
	{Key: "m", Title: "macros", About: "and scripts"},
	{Key: "c", Title: "class", About: "boards, presenting"},
	{Key: "h", Title: "help", About: "the tour, all the keys", leading: "tnka"},
}

// Menu returns the pages of the menu, each with its leading actions, and then the rest in
// the order of the table.
func (k *Keymap) Menu() []Group {
	menu := slices.Clone(groups)
	for _, a := range k.table.All {
		group, key, _ := strings.Cut(a.Menu.Keys, " ")
		at := slices.IndexFunc(menu, func(g Group) bool { return g.Key == group })
		if at >= 0 {
			menu[at].Items = append(menu[at].Items, Item{key, a})
		}
	}
	for _, group := range menu {
		rank := func(item Item) int { return strings.Index(group.leading+item.Key, item.Key) }
		slices.SortStableFunc(group.Items, func(a, b Item) int { return rank(a) - rank(b) })
	}
	return menu
}

// MenuKeys returns the keys that lead to an action through the menu, such as "w d l", or
// "" if none do.
func (k *Keymap) MenuKeys(name action.Name) string {
	a, opening := k.table.Named(name), k.Keys(builtin.Menu)
	if a == nil || a.Menu.Keys == "" || len(opening) == 0 {
		return ""
	}
	return opening[0] + " " + a.Menu.Keys
}
