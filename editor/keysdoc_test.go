package editor

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"vie/editor/internal/widget"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md from the action table")

func keyReference() string {
	var page strings.Builder
	page.WriteString("# Keys\n\n<!-- Made from editor/actions.go by: go test ./editor -run KeyReference -update -->\n\n" +
		"`?` shows this list in the editor. Every action also works by its name after `:`, which searches loosely.\n" +
		"A number before a key repeats it, as in `12l`. The [config file](settings.md) binds other keys.\n")
	code := func(texts ...string) string {
		for i, text := range texts {
			texts[i] = "`" + strings.ReplaceAll(text, "|", `\|`) + "`"
		}
		return strings.Join(texts, " ")
	}
	for _, s := range actionTable() {
		fmt.Fprintf(&page, "\n## %s\n\n| Keys | Command | Action |\n|---|---|---|\n", s.title)
		for _, a := range s.actions {
			commands := []string{a.usage()}
			for _, alias := range a.aliases {
				commands = append(commands, ":"+alias)
			}
			fmt.Fprintf(&page, "| %s | %s | %s |\n", code(a.keys...), code(commands...), strings.ReplaceAll(a.help, "*", `\*`))
		}
	}
	return page.String() + "\n## The mouse\n\n" + mouseHelp + "\n"
}

func TestTheKeyReferenceHasNotDrifted(t *testing.T) {
	const path = "../docs/keys.md"
	if *update {
		writeFile(t, path, keyReference())
	}
	if readFile(t, path) != keyReference() {
		t.Error("docs/keys.md is out of date; run this test with -update")
	}
}

func TestNoNameOrKeyIsTakenTwice(t *testing.T) {
	k, _ := newKeymap(nil)
	for _, a := range k.all {
		if k.named(a.name) != a {
			t.Errorf("two actions are called %s", a.name)
		}
		for _, key := range a.keys {
			if k.find(key, a.where) != a || !widget.IsKeyName(key) {
				t.Errorf("%s of %s is taken, or is no key", key, a.name)
			}
			// These are what is left of an arrow key that a slow link has split.
			if slices.Contains([]string{"[", "A", "B", "C", "D"}, key) {
				t.Errorf("%s must stay unbound", key)
			}
		}
	}
}
