package editor

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"vie/sim/simtest"
)

var (
	inBackticks = regexp.MustCompile("`([^`]+)`")
	inBold      = regexp.MustCompile(`\*\*([^*]+)\*\*`)
	tourKeys    = map[string]string{
		"Space": "<space>", "Enter": "<enter>", "Tab": "<tab>", "Esc": "<esc>", "←": "<left>", "→": "<right>", "↑": "<up>", "↓": "<down>",
	}
)

// The test reads the tour's own tables, so the page cannot drift from the program.
func TestTheTourSaysWhatHappens(t *testing.T) {
	page := readFile(t, filepath.Join(simtest.Root(t), "docs", "tour.md"))
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		ed, clicking, steps := open(t, size[0], size[1]), false, 0
		for line := range strings.Lines(page) {
			clicking = clicking || strings.HasPrefix(line, "| Click on")
			if !strings.HasPrefix(line, "| `") {
				continue
			}
			columns := strings.Split(line, "|")
			for _, quoted := range inBackticks.FindAllStringSubmatch(columns[1], -1) {
				key, named := tourKeys[quoted[1]]
				if named {
					ed.Type(key)
				} else if clicking {
					ed.Click(quoted[1])
				} else {
					ed.Type(quoted[1])
				}
			}
			for _, bold := range inBold.FindAllStringSubmatch(columns[3], -1) {
				ed.WantWords(bold[1])
				steps++
			}
		}
		ed.WantEnd()
		if steps < 30 {
			t.Errorf("only %d things were checked", steps)
		}
	}
}
