package help

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/sim/simtest"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md from the action table")

const referenceOpening = "# Keys\n\n<!-- Made from the action table by: go test ./editor/internal/ui/dialog/help -update -->\n\n" +
	"`?` shows this list in the editor, and `w` opens the menu, which names the keys that may follow it. Every action also works by its name after `:`, with its argument if it takes one.\n" +
	"A number before a key stands for its `[N]`, as in `12l` or `9 w m p`. On a French keyboard, `à` and `;` serve as `0` and `.`. The [config file](settings.md) binds other keys.\n"

func asCode(texts ...string) string {
	var spans []string
	for _, text := range texts {
		text = strings.ReplaceAll(text, "|", `\|`)
		if text != "" {
			spans = append(spans, "`"+text+"`")
		}
	}
	return strings.Join(spans, " ")
}

func keyReference() string {
	var page strings.Builder
	page.WriteString(referenceOpening)
	keys, _ := keymap.New(builtin.NewTable(), nil)
	for _, section := range keys.Table().Sections {
		var rows strings.Builder
		for _, a := range section.Actions {
			commands := []string{a.Usage()}
			for _, alias := range a.Aliases {
				commands = append(commands, ":"+string(alias))
			}
			if !a.Hidden {
				fmt.Fprintf(&rows, "| %s | %s | %s |\n", cmp.Or(asCode(a.Keys...), asCode(keys.MenuKeys(a.Name))), asCode(commands...), strings.ReplaceAll(a.Help, "*", `\*`))
			}
		}
		if rows.Len() > 0 {
			fmt.Fprintf(&page, "\n## %s\n\n| Keys | Command | Action |\n|---|---|---|\n%s", section.Title, &rows)
		}
	}
	return page.String() + "\n## The mouse\n\n" + mouse + "\n"
}

func TestTheKeyReferenceHasNotDrifted(t *testing.T) {
	path := filepath.Join(simtest.Root(t), "docs", "keys.md")
	if *update {
		if err := os.WriteFile(path, []byte(keyReference()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(path)
	if err != nil || string(page) != keyReference() {
		t.Errorf("docs/keys.md is out of date; run this test with -update (%v)", err)
	}
}
