package keymap_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/config"
	"vie/editor/internal/keymap"
	"vie/sim/simtest"
)

// keysOfTheChangelog returns the keys of a person who has pasted the changelog's lines
// into their config file.
func keysOfTheChangelog(t *testing.T) *keymap.Keymap {
	changelog, err := os.ReadFile(filepath.Join(simtest.Root(t), "docs", "changelog.md"))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, regexp.MustCompile(`(?m)^\[keys\]\n(.+ = .+\n)+`).Find(changelog), 0o600); err != nil {
		t.Fatal(err)
	}
	settings, err := config.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	keys, err := keymap.New(builtin.NewTable(), settings.Bindings)
	if err != nil {
		t.Fatal(err)
	}
	return keys
}

// Each line of released.txt is a name of the last release, and then its keys.
func TestEveryReleasedNameStaysAndTheChangelogBringsItsKeysBack(t *testing.T) {
	released, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	keys := keysOfTheChangelog(t)
	for line := range strings.Lines(string(released)) {
		fields := strings.Fields(line)
		a := keys.Table().Named(action.Name(fields[0]))
		if a == nil {
			t.Errorf("there is no action %s", fields[0])
			continue
		}
		for _, key := range fields[1:] {
			if found, _ := keys.Find(key, a.In); found.Name != a.Name {
				t.Errorf("%s does %q, and not %s", key, found.Name, a.Name)
			}
		}
	}
	if got := keys.KeyFor(builtin.Menu); got != "F10" {
		t.Errorf("the menu is on %s", got)
	}
}
