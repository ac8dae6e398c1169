package keymap_test

import (
	"slices"
	"strings"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/config"
	"vie/editor/internal/keymap"
)

func TestNoNameOrKeyIsTakenTwice(t *testing.T) {
	table := builtin.NewTable()
	keys, _ := keymap.New(table, nil)
	for _, a := range table.All {
		for _, name := range append([]action.Name{a.Name}, a.Aliases...) {
			if table.Named(name) != a {
				t.Errorf("two actions are called %s", name)
			}
		}
		for _, key := range a.Keys {
			found, _ := keys.Find(key, a.In)
			if found.Name != a.Name || !keymap.IsKeyName(key) {
				t.Errorf("%s of %s is taken, or is no key", key, a.Name)
			}
			// These are what is left of an arrow key that a slow link has split.
			if slices.Contains([]string{"[", "A", "B", "C", "D"}, key) {
				t.Errorf("%s must stay unbound", key)
			}
		}
	}
}

func TestEachPlaceInTheMenuHoldsOneAction(t *testing.T) {
	keys, _ := keymap.New(builtin.NewTable(), nil)
	placed := map[string]*action.Action{}
	for _, group := range keys.Menu() {
		for _, item := range group.Items {
			placed[group.Key+" "+item.Key] = item.Action
		}
	}
	for _, a := range keys.Table().All {
		switch holder := placed[a.Menu.Keys]; {
		case a.Menu.Keys == "":
		case holder == nil || len(a.Menu.Keys) != 3:
			t.Errorf("%s: %q is not the key of a group in menu.go, a space and a key", a.Name, a.Menu.Keys)
		case holder != a:
			t.Errorf("%s and %s both have %q", a.Name, holder.Name, a.Menu.Keys)
		case len([]rune(a.Menu.Label)) > 22:
			t.Errorf("%s: the label %q has more than 22 characters", a.Name, a.Menu.Label)
		}
	}
}

// Each of these needs AltGr or is a dead key, on a French or a German keyboard.
const awkward = "\\[]|{}@#~^`"

func TestNoActionNeedsAnAwkwardKey(t *testing.T) {
	keys, _ := keymap.New(builtin.NewTable(), nil)
	for _, a := range keys.Table().All {
		if strings.ContainsAny(keys.KeyFor(a.Name)+a.Menu.Keys, awkward) {
			t.Errorf("%s needs %s", a.Name, keys.KeyFor(a.Name))
		}
	}
	for key, want := range map[string]action.Name{"à": builtin.Reset, ";": builtin.Step} {
		if got, _ := keys.Find(key, action.OnBoard); got.Name != want {
			t.Errorf("%s does %v", key, got)
		}
	}
}

func TestABindingReplacesKeysUnlessItHasAnArgument(t *testing.T) {
	keys, err := keymap.New(builtin.NewTable(), []config.Binding{{Action: "step 10", Keys: []string{"p"}}, {Action: "undo", Keys: []string{"Alt-z"}}})
	ten, _ := keys.Find("p", action.OnBoard)
	if err != nil || ten.String() != "step 10" || keys.KeyFor(builtin.Step) != "." || keys.KeyFor(builtin.Run) != "w r p" {
		t.Errorf("p does %v: %v", ten, err)
	}
	got := keys.Keys(builtin.Undo)
	if !slices.Equal(got, []string{"Alt-z"}) {
		t.Errorf("undo has %v", got)
	}
}

func TestAWrongBindingSaysWhereAndWhy(t *testing.T) {
	for want, bindings := range map[string][]config.Binding{
		`line 1: :step [N]: "far" is not`:  {{Action: "step far", Where: "line 1"}},
		`"7" is not a key`:                 {{Action: "step", Keys: []string{"7"}}},
		`line 2: "x" is also bound to run`: {{Action: "run", Keys: []string{"x"}}, {Action: "step", Keys: []string{"x"}, Where: "line 2"}},
	} {
		_, err := keymap.New(builtin.NewTable(), bindings)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, and not %s", err, want)
		}
	}
}
