package keymap

import (
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
)

// A Hint is a key, and what it does now.
type Hint struct {
	Key, Does string
	Name      action.Name // "" for a key of a dialog
	Spare     bool        // whether it is the first to go when there is no room for all
}

// Layers of these kinds add a hint or two to those beneath. Others replace them.
const transparent = action.WithPen | action.InFindings | action.WhileBusy

// The hints of these actions give way to later ones, which a beginner needs more.
var spare = []action.Name{builtin.Step, builtin.Undo, "look-ahead"}

// Hints returns the hint bar for some contexts, the topmost first. It leaves out a key
// that a higher context has taken, and an action that refusal has an error for.
func (k *Keymap) Hints(contexts []action.Context, refusal func(*action.Action) error) []Hint {
	var hints []Hint
	add := func(a *action.Action) {
		key := k.KeyFor(a.Name)
		invocation, _ := k.Find(key, contexts...)
		hint := Hint{Key: key, Does: a.Hint, Name: a.Name, Spare: slices.Contains(spare, a.Name)}
		works := invocation.Name == a.Name || key == k.MenuKeys(a.Name)
		if works && refusal(a) == nil && !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	for _, context := range contexts {
		for _, own := range []bool{true, false} { // a context's own keys come first
			for _, a := range k.table.All {
				if a.HintIn&context != 0 && own == (a.In == context) {
					add(a)
				}
			}
		}
		if context&transparent == 0 {
			break
		}
	}
	return hints
}
