package ui

import (
	"os"
	"path/filepath"
	"slices"

	"vie/editor/internal/script"
)

var monkeyScripts = map[string]string{
	"row":     "for i in range(5): put(pattern('block').shift(3 * i, 0))\nprint('one')\nprint('[red]two')",
	"fails":   "do('toggle'); do('tabnew glider'); do('step'); do('tabnext'); do('play'); fail('no')",
	"tabs":    "do('compare'); do('step 3'); do('other-side'); do('toggle'); do('tabnext')",
	"endless": "while True: do('toggle'); do('right')",
}

// monkeyChores are commands in a row, since most of these need another before them.
var monkeyChores = []string{
	"tabnew pulsar", "tabcopy", "tabclose", "tab 1", "tabnew glider; move; tabprevious",
	"split", "split 1; other-side", "split; link; run", "compare; delay 1; run", "other-side",
	"record; toggle; right 2; record; play 5", "record row; float glider; place; record; macros", "play 99999999", "repeat 3", "write-macro m",
	"source row", "source fails", "source tabs", "source endless", "output",
	"select-object 2; copy; copies", "select-all; copy; select; by 20,9; tile", "flood", "step-size 30; run", "step-size 1", "symmetry eight; paste",
}

func (m *monkey) writeScripts() {
	m.workspace.ScriptsFolder = m.t.TempDir()
	for name, text := range monkeyScripts {
		if err := os.WriteFile(filepath.Join(m.workspace.ScriptsFolder, name+script.Extension), []byte(text), 0o666); err != nil {
			m.t.Fatal(err)
		}
	}
}

func (m *monkey) useWorkbench() {
	const enoughTabs = 4
	if len(m.workspace.Tabs()) > enoughTabs {
		m.run("tabclose")
		m.key("n")
	}
	m.doChore(m.pick(slices.Concat(monkeyChores, buildingChores)...))
}

func (m *monkey) checkWorkbench() {
	w := m.workspace
	beside := w.Beside()
	if beside != nil && !slices.Contains(w.Tabs(), beside) {
		m.t.Fatal("a tab that is closed is on the screen")
	}
	if w.Linked() && (w.Beside() == w.Tab() || w.Beside().Camera != w.Tab().Camera || w.Beside().Snapshot.Running) {
		m.t.Fatalf("the linked side goes its own way: it looks at %+v, and the other at %+v", w.Beside().Camera, w.Tab().Camera)
	}
}
