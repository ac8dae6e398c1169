//go:build unix

package cli

import (
	"strings"
	"testing"
	"time"
)

// BenchmarkKeyDuringALargeEdit is the longest time from a key to its effect on the screen,
// while a soup of 16384² is edited on a torus of that size. The key is F3, which changes
// nearly every character. The editor is a process of its own, so that the terminal does not
// wait for its turn among the editor's goroutines.
func BenchmarkKeyDuringALargeEdit(b *testing.B) {
	const keyRepeat, longerThanAnEdit = 33 * time.Millisecond, 1500 * time.Millisecond
	dir := b.TempDir()
	if err := command(b, dir, "library", "--all").Run(); err != nil { // or each editor would index Golly's patterns
		b.Fatal(err)
	}
	for _, edit := range []struct{ name, prepare, ready, keys string }{
		{"invert", "a", "16384x16384 selected", "wei"},
		{"turn", "a", "16384x16384 selected", ">"},
		{"move", "aM:jump 77,77<enter>", "offset +8269", "<enter>"},
	} {
		b.Run(edit.name, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				cmd := command(b, dir, strings.Fields("--random --seed 1 --grid torus:16384x16384 --memory 2GiB")...)
				editor := onPty(b, cmd, 200, 50)
				editor.WaitFor(b, "? help")
				editor.Type(edit.prepare)
				editor.WaitFor(b, edit.ready)
				editor.Type(edit.keys)
				for shown, edited := true, time.Now(); time.Since(edited) < longerThanAnEdit; shown = !shown {
					time.Sleep(keyRepeat)
					pressed := time.Now()
					editor.Type("<f3>")
					editor.WaitUntil(b, "the figures", func() bool { return strings.Contains(editor.Text(), "Births") != shown })
					worst = max(worst, time.Since(pressed))
				}
				editor.Type("u")
				editor.WaitFor(b, "Undid "+edit.name)
				_, _ = cmd.Process.Kill(), cmd.Wait()
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
