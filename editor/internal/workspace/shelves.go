package workspace

import (
	"slices"
	"strings"

	"vie/editor/internal/store"
	"vie/library"
)

// A Shelf is one of the library's, with the heading that the browser folds it under.
type Shelf struct {
	library.Shelf
	Fold Fold
}

// A Fold is a heading over shelves that a beginner can pass by.
type Fold uint8

// The folds, in the order of the browser.
const (
	Unfolded Fold = iota
	ForBuilders
	OtherRules
	OwnFolders
)

func (f Fold) String() string {
	return [...]string{"", "For builders", "Beyond Life", "Your folders"}[f]
}

// Any built-in shelf that is in neither of these lists is for builders.
var (
	beginnersShelves = []string{"start here", "still lifes", "oscillators", "spaceships", "guns", "methuselahs", "birth delay", "ants"}
	otherRuleShelves = []string{"other rules", "wireworld", "larger than life"}
)

// foldShelves returns the shelves of a library in the order of their folds, after any handouts.
func foldShelves(all, builtin *library.Library) []Shelf {
	builtinShelves := builtin.Shelves()
	var handouts, shelves []Shelf
	for _, shelf := range all.Shelves() {
		fold := OwnFolders
		switch folder, _, _ := strings.Cut(shelf.Name, "/"); {
		case folder == store.HandoutsName:
			handouts = append(handouts, Shelf{shelf, Unfolded})
			continue
		case slices.Contains(beginnersShelves, shelf.Name):
			fold = Unfolded
		case slices.Contains(otherRuleShelves, shelf.Name):
			fold = OtherRules
		case slices.ContainsFunc(builtinShelves, func(other library.Shelf) bool { return other.Name == shelf.Name }):
			fold = ForBuilders
		}
		shelves = append(shelves, Shelf{shelf, fold})
	}
	slices.SortStableFunc(shelves, func(a, b Shelf) int { return int(a.Fold) - int(b.Fold) })
	return append(handouts, shelves...)
}
