//go:build unix

package cli

import (
	"bufio"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
	"vie/editor/internal/term/termtest"
	"vie/sim/simtest"
)

func onPty(t testing.TB, cmd *exec.Cmd, width, height int) *termtest.Terminal {
	// Under nohup a child would inherit an ignored hang-up. A caught one is not inherited.
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	device, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	if err != nil {
		t.Fatal(err)
	}
	terminal := termtest.Attach(device, width, height)
	t.Cleanup(terminal.Close)
	return terminal
}

// shellIn starts bash without line editing, which would set terminal modes of its own.
func shellIn(t *testing.T, dir string) *termtest.Terminal {
	cmd := command(t, dir)
	cmd.Path, cmd.Args = simtest.Program(t, "bash"), []string{"bash", "--norc", "--noediting", "-i"}
	shell := onPty(t, cmd, 80, 24)
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return shell
}

func TestTheBoardIsRecoveredAfterASignalInMidEdit(t *testing.T) {
	for _, sent := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(sent.String(), func(t *testing.T) {
			dir := t.TempDir()
			cmd := command(t, dir, "work.rle")
			editor := onPty(t, cmd, 80, 24)
			editor.WaitFor(t, "new file")
			editor.Type("wddlllj")
			editor.WaitFor(t, " 3,1 ")
			if sent == syscall.SIGKILL { // which gives no time to write
				editor.WaitUntil(t, "the journal", func() bool {
					steps := recovery.List(true, store.Recovery{Folder: filepath.Join(dir, "state", "vie")})
					return len(steps) > 0 && steps[0].Population.Int64() == 5
				})
			}
			_ = cmd.Process.Signal(sent)
			_ = cmd.Wait()
			if sent != syscall.SIGKILL {
				editor.WaitUntil(t, "the terminal to be restored", editor.Restored)
			}

			cmd = command(t, dir)
			editor = onPty(t, cmd, 80, 24)
			editor.WaitFor(t, ":recover")
			editor.Type(":recover<enter><enter>:wq<enter>")
			if err := cmd.Wait(); err != nil {
				t.Fatal(err)
			}
			board, _, _ := outcome(t, command(t, dir, "run", "work.rle", "--print"))
			left := recovery.Interrupted(store.Recovery{Folder: filepath.Join(dir, "state", "vie")})
			if board != "████\n...█\n" || len(left) != 0 {
				t.Errorf("recovered %q, and left %v", board, left)
			}
		})
	}
}

func TestKillingASuspendedEditorEndsItAndKeepsTheWork(t *testing.T) {
	shell := shellIn(t, t.TempDir())
	shell.Type("vie<enter>")
	shell.WaitFor(t, "? help")
	shell.Type("<space><c-z>")
	shell.WaitFor(t, "Stopped")
	shell.Type("pid=$(jobs -p); kill %1; while kill -0 $pid; do sleep 0.05; done; echo $((6*7)) ended<enter>")
	shell.WaitFor(t, "42 ended")
	shell.Type("vie<enter>")
	shell.WaitFor(t, ":recover")
	shell.Type(":q!<enter>")
	shell.WaitUntil(t, "the terminal to be restored", shell.Restored)
}

func TestAnEditorStoppedFromOutsideTakesTheTerminalBack(t *testing.T) {
	dir := t.TempDir()
	shell := shellIn(t, dir)
	shell.Type("sh -c 'echo $$ > pid; exec vie'<enter>")
	shell.WaitFor(t, "? help")
	out, _ := exec.Command("sh", "-c", `kill -STOP $(cat "$0")`, filepath.Join(dir, "pid")).CombinedOutput()
	if len(out) > 0 {
		t.Fatalf("%s", out)
	}
	shell.WaitFor(t, "Stopped")
	// Receipts that were on their way go to the shell. Ctrl-U cannot erase those that
	// came while the terminal was still raw, so they get a line of their own.
	shell.Type("<enter>fg<enter>")
	shell.WaitUntil(t, "a clean frame", func() bool {
		return strings.Contains(shell.Text(), "? help") && !strings.Contains(shell.Text(), "Stopped")
	})
	shell.Type("lllj")
	shell.WaitFor(t, " 3,1 ")
	shell.Type("q")
	shell.WaitUntil(t, "the terminal to be restored", shell.Restored)
}

func TestWithNoTerminalTheErrorPointsToRun(t *testing.T) {
	cmd := command(t, t.TempDir())
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	_, stderr, status := outcome(t, cmd)
	if status != 1 || !strings.Contains(stderr, "vie run") {
		t.Errorf("status %d, %q", status, stderr)
	}
}

func TestALongRunShowsProgressAndSaysWhereItWasInterrupted(t *testing.T) {
	cmd := command(t, t.TempDir(), strings.Fields("run --random --seed 1 --rule B34/S34 --grid torus:500x500 -n 2^50")...)
	terminal := onPty(t, cmd, 80, 24)
	terminal.WaitFor(t, "generation ")
	terminal.Type("<c-c>")
	terminal.WaitFor(t, "interrupted at generation ")
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(terminal.Text(), "Alive") || strings.Contains(terminal.Text(), "^C") {
		t.Errorf("status %d after\n%s", cmd.ProcessState.ExitCode(), terminal.Text())
	}
}

// BenchmarkFirstFrame is from starting the process to the last line of its first
// frame, at 200×50 on a random board.
func BenchmarkFirstFrame(b *testing.B) {
	for b.Loop() {
		cmd := command(b, b.TempDir(), "--random", "--seed", "1", "--size", "250x180")
		device, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 200, Rows: 50})
		if err != nil {
			b.Fatal(err)
		}
		// Each write ends by asking for the terminal's status, and is paced by the answer.
		for screen, text := bufio.NewReader(device), ""; !strings.Contains(text, "help"); {
			text, err = screen.ReadString('n')
			if err == nil && strings.HasSuffix(text, "\x1b[5n") {
				_, err = device.WriteString("\x1b[0n")
			}
			if err != nil {
				b.Fatal("no frame came")
			}
		}
		b.StopTimer()
		_, _, _ = cmd.Process.Kill(), cmd.Wait(), device.Close()
		b.StartTimer()
	}
}

func TestTheEditorWorksInsideTmux(t *testing.T) {
	tmux, dir := simtest.Program(t, "tmux"), t.TempDir()
	cmd := command(t, dir)
	cmd.Path, cmd.Args = tmux, []string{tmux, "-u", "-f", os.DevNull, "-S", "socket", "new-session", "vie"}
	terminal := onPty(t, cmd, 80, 25)
	terminal.WaitFor(t, "? help")
	terminal.Paste("x = 3, y = 1\n3o!")
	terminal.Type("<enter><down>.")
	terminal.WaitFor(t, "At generation 1")
	terminal.Type(":wq<enter>")
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	board, _, _ := outcome(t, command(t, dir, "run", "untitled.vie.json", "--print"))
	if board != "█\n█\n█\n" {
		t.Errorf("saved %q", board)
	}
}

func TestABoardAndEachOfItsStepsComeBackFromTheShell(t *testing.T) {
	w := workplace{t, t.TempDir()}
	w.put("untitled.vie.json", "yesterday's")
	cmd := command(t, w.dir)
	editor := onPty(t, cmd, 80, 24)
	editor.WaitFor(t, "? help")
	editor.Type("<space>l<space>:q!<enter>")
	_ = cmd.Wait()
	id := w.kept()[0].ID
	if stdout, stderr, _ := w.vie("recover", id); stdout != "Wrote untitled-2.vie.json\n" {
		t.Errorf("said %q %q", stdout, stderr)
	}
	w.vie("recover", w.kept(id, "--all")[1].ID, "-o", "before.rle")
	for file, want := range map[string]string{"untitled-2.vie.json": "██\n", "before.rle": "█\n"} {
		if got, _, _ := w.vie("run", file, "--print"); got != want {
			t.Errorf("%s holds %q", file, got)
		}
	}
}

func TestWhatASlowLinkOrAnUnmarkedPasteJoinsDoesNotRunAsKeys(t *testing.T) {
	w := workplace{t, t.TempDir()}
	w.put("glider.rle", "bo$2bo$3o!")
	editor := onPty(t, command(t, w.dir), 80, 24)
	editor.WaitFor(t, "? help")
	editor.Type("<space>l<space>s")
	editor.WaitFor(t, "Save as")
	editor.Send("mine.vie.json\r") // in a field it is as if it were typed
	editor.WaitFor(t, "Saved mine.vie.json, 2 cells")
	saved := w.get("mine.vie.json")
	editor.Send("~/cs101/glider.rle")
	editor.WaitFor(t, "There is no file")
	editor.Send("glider.rle\r")
	editor.WaitFor(t, "Enter")
	editor.Send("\x1b:clear-outside\r")
	editor.WaitFor(t, "select")
	editor.Type(":w after.rle<enter>")
	editor.WaitFor(t, "after.rle, 2 cells")
	if w.get("mine.vie.json") != saved {
		t.Error("the save has changed")
	}
}
