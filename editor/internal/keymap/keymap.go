// Package keymap turns keys into invocations. It holds one person's bindings and the
// count that is being typed. It knows keys by their names, and nothing of terminals.
package keymap

import (
	"cmp"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/config"
	"vie/sim/lazy"
)

// A Keymap is the table's default keys with one person's changes.
type Keymap struct {
	table    *action.Table
	bindings []binding
}

type binding struct {
	key        string
	action     *action.Action
	invocation action.Invocation
	configured string // as the config file spells it; "" for a default
}

// keyName matches the keys that a terminal can send. The digits from 1 are counts.
var keyName = lazy.Regexp(`^([^\s1-9]|Space|Enter|Esc|Tab|Shift-Tab|Backspace|Ctrl-[A-GK-LN-Z]|Alt-(\S|Space|Enter|Backspace)|` +
	`(Ctrl-|Shift-|Alt-)?(Up|Down|Left|Right|Home|End|PgUp|PgDn|Insert|Delete|F[1-9]|F1[0-2]))$`)

// shifted holds keys of a French keyboard, where 0 and the full stop need Shift. Unless
// they are bound, they do what they would with it.
var shifted = map[string]string{"à": "0", ";": "."}

// IsKeyName reports whether a key of this name can be bound.
func IsKeyName(name string) bool { return keyName().MatchString(name) }

// New applies what bindings it can, and returns the first mistake in them.
func New(table *action.Table, configured []config.Binding) (*Keymap, error) {
	k := &Keymap{table: table}
	for _, a := range table.All {
		for _, key := range a.Keys {
			k.bindings = append(k.bindings, binding{key: key, action: a, invocation: action.Invoke(a.Name)})
		}
	}
	var first error
	for _, b := range configured {
		err := k.bind(b)
		if err != nil && first == nil {
			first = fmt.Errorf("%s: %w", b.Where, err)
		}
	}
	return k, first
}

// bind gives a command its keys. An action alone gives up the keys that it had. One with
// an argument, such as "step 10", leaves them as they are.
func (k *Keymap) bind(b config.Binding) error {
	invocation, err := k.table.Parse(b.Action)
	if err != nil {
		return err
	}
	a := k.table.Named(invocation.Name)
	for _, key := range b.Keys {
		if !IsKeyName(key) {
			return fmt.Errorf("%q is not a key that can be bound; write x, Space, Ctrl-X, Alt-x, Shift-Up or F2", key)
		}
		other, taken := k.lookUp(key, a.In)
		if taken && other.configured != "" {
			return fmt.Errorf("%q is also bound to %s", key, other.configured)
		}
	}
	k.bindings = slices.DeleteFunc(k.bindings, func(old binding) bool {
		replaced := old.action == a && old.invocation.Argument == nil && invocation.Argument == nil
		return replaced || old.action.In == a.In && slices.Contains(b.Keys, old.key)
	})
	for _, key := range b.Keys {
		k.bindings = append(k.bindings, binding{key, a, invocation, b.Action})
	}
	return nil
}

func (k *Keymap) lookUp(key string, in action.Context) (binding, bool) {
	for _, b := range k.bindings {
		if b.key == key && b.action.In == in {
			return b, true
		}
	}
	return binding{}, false
}

// Find returns what a key does in the first of some contexts that gives it a meaning.
func (k *Keymap) Find(key string, contexts ...action.Context) (action.Invocation, bool) {
	for _, context := range contexts {
		b, found := k.lookUp(key, context)
		if !found {
			b, found = k.lookUp(shifted[key], context)
		}
		if found {
			return b.invocation, true
		}
	}
	return action.Invocation{}, false
}

// Table returns the actions.
func (k *Keymap) Table() *action.Table { return k.table }

// Keys returns the keys that do an action with no argument.
func (k *Keymap) Keys(name action.Name) []string {
	var keys []string
	for _, b := range k.bindings {
		if b.action.Name == name && b.invocation.Argument == nil {
			keys = append(keys, b.key)
		}
	}
	return keys
}

// KeyFor returns how to ask for an action: its first key, else its keys in the menu, else
// its command.
func (k *Keymap) KeyFor(name action.Name) string {
	keys := k.Keys(name)
	if len(keys) > 0 {
		return keys[0]
	}
	return cmp.Or(k.MenuKeys(name), ":"+string(name))
}
