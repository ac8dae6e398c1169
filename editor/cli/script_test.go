package cli

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim"
	"vie/sim/simtest"
)

func writeScript(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "example.star")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachScriptOfTheManualPrintsWhatTheManualSays(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(simtest.Root(t), "docs", "scripts.md"))
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(page), "\r\n", "\n")
	examples := regexp.MustCompile("(?s)```python\n(.*?)```\n\n```text\n(.*?)```").FindAllStringSubmatch(text, -1)
	if len(examples) != 5 {
		t.Fatalf("the page has %d examples", len(examples))
	}
	for _, example := range examples {
		printed, complaints, status := outcome(t, command(t, t.TempDir(), "script", writeScript(t, example[1])))
		if printed != example[2] || status != 0 {
			t.Errorf("%s\nprinted\n%s%s", example[1], printed, complaints)
		}
	}
}

func TestAnArgumentWithoutItsFlagIsNotTakenForASource(t *testing.T) {
	_, complaints, status := outcome(t, command(t, t.TempDir(), "script", writeScript(t, ""), "glider", "n=3"))
	if status != 2 || !strings.Contains(complaints, "write --arg n=3") {
		t.Errorf("it ended with %d, and said %q", status, complaints)
	}
}

// BenchmarkScript runs whole scripts, as vie script does. Those on the galaxy begin with it
// on the board.
func BenchmarkScript(b *testing.B) {
	const galaxy = "Patterns/HashLife/metapixel-galaxy.mc.gz"
	for _, script := range []struct{ name, source, text string }{
		{"10000-puts", "", "block = pattern('block')\nfor i in range(10000): put(block.shift(i % 100 * 4, i // 100 * 4))"},
		{"10000-actions", "", "for i in range(5000): do('toggle'); do('right')"},
		{"1000-pieces", "", "for i in range(1000): do('float block'); do('place'); do('right 3')"},
		{"shift-galaxy", galaxy, "board().shift(12345, 6789)"},
		{"join-galaxies", galaxy, "put(board() | board().shift(12345, 6789))"},
	} {
		b.Run(script.name, func(b *testing.B) {
			cmd, path := scriptCommand(), writeScript(b, script.text)
			cmd.SetContext(withDisk(b.Context()))
			cmd.SetOut(io.Discard)
			opened := store.Opened{Pattern: formats.Pattern{World: sim.NewWorld()}}
			if script.source != "" {
				var err error
				opened, err = store.Folder{}.Read(simtest.Golly(b, script.source), formats.Options{})
				if err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				if _, err := runScript(cmd, builtin.ScriptCall{Path: argument.Path(path)}, opened, 1<<30); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
