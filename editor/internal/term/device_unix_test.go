//go:build unix

package term

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"github.com/gdamore/tcell/v2"
	"go.uber.org/goleak"
	xterminal "golang.org/x/term"

	"vie/editor/internal/term/termtest"
)

const guestVariable = "VIE_TERM_TEST_GUEST"

func TestMain(m *testing.M) {
	if os.Getenv(guestVariable) == "" {
		goleak.VerifyTestMain(m)
	}
	fmt.Println("guest ended:", guest())
}

// guest is a small program that lists its events on the controlling terminal.
func guest() error {
	s, err := OpenLocal(ProfileOf(os.Getenv))
	if errors.Is(err, ErrNoTerminal) {
		return ErrNoTerminal
	} else if err != nil {
		return err
	}
	defer s.Fini()
	seen := "█ seen:"
	for {
		s.Clear()
		s.PutStr(0, 0, seen)
		s.Show()
		event, ok := <-s.Events()
		key, isKey := event.(*tcell.EventKey)
		if !ok || isKey && key.Rune() == 'q' {
			return nil
		} else if isKey && key.Key() == tcell.KeyCtrlZ {
			if err := s.Background(); err != nil {
				return err
			}
		}
		seen += " " + describe(event)
	}
}

func guestCommand(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = []string{
		guestVariable + "=" + os.Args[0], "TERM=xterm-256color", "PS1=shell> ", "GORACE=atexit_sleep_ms=0",
	}
	return cmd
}

func startOnPty(t *testing.T, cmd *exec.Cmd) (*termtest.Terminal, *os.File) {
	t.Helper()
	master, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 100, Rows: 24})
	if err != nil {
		t.Fatal(err)
	}
	far := termtest.Attach(master, 100, 24)
	t.Cleanup(func() {
		// Both fail if the test went well and the process has ended.
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		far.Close()
	})
	return far, master
}

func TestCtrlZAndFgUnderAShell(t *testing.T) {
	far, _ := startOnPty(t, guestCommand("/bin/sh", "-i"))
	far.WaitFor(t, "shell>")
	far.Type(`"$` + guestVariable + `"<enter>`)
	far.WaitFor(t, "█ seen:")
	far.Type("a<c-z>")
	far.WaitFor(t, "Stopped")
	if !far.Restored() {
		t.Error("the shell got the terminal unrestored")
	}
	far.Type("echo $((6*7))<enter>")
	far.WaitFor(t, "42")
	far.Type("fg<enter>")
	far.WaitFor(t, "█ seen: a Ctrl+Z")
	far.Type("<up>")
	far.WaitFor(t, "Up")
	far.Type("q")
	far.WaitFor(t, "guest ended: <nil>")
	far.Type("echo $((7*8))<enter>")
	far.WaitFor(t, "56")
	if !far.Restored() || strings.Contains(far.Text(), "[0n") {
		t.Errorf("the shell was left with\n%s", far.Text())
	}
}

func TestCtrlZWithNoShellCarriesOn(t *testing.T) {
	far, _ := startOnPty(t, guestCommand(os.Args[0]))
	far.WaitFor(t, "seen:")
	far.Type("<c-z>")
	far.WaitFor(t, "Ctrl+Z")
	far.Paste("a\nb")
	far.WaitFor(t, `paste("a\nb")`)
}

func TestWindowChangeArrivesFromAPty(t *testing.T) {
	far, master := startOnPty(t, guestCommand(os.Args[0]))
	far.WaitFor(t, "seen:")
	if err := pty.Setsize(master, &pty.Winsize{Cols: 60, Rows: 10}); err != nil {
		t.Fatal(err)
	}
	far.WaitFor(t, "resize(60,10)")
}

func TestNoControllingTerminal(t *testing.T) {
	cmd := guestCommand(os.Args[0])
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, err := cmd.Output()
	if err != nil || !strings.Contains(string(out), "ended: "+ErrNoTerminal.Error()) {
		t.Errorf("%q, %v", out, err)
	}
}

func TestFiniRestoresTheModesOfAPtyThatNobodyReads(t *testing.T) {
	master, slave, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := errors.Join(master.Close(), slave.Close()); err != nil {
			t.Error(err)
		}
	}()
	modes := func() xterminal.State {
		state, err := xterminal.GetState(int(slave.Fd()))
		if err != nil {
			t.Fatal(err)
		}
		return *state
	}
	cooked := modes()
	if err := pty.Setsize(master, &pty.Winsize{Cols: 400, Rows: 200}); err != nil {
		t.Fatal(err)
	}
	tty, err := tcell.NewDevTtyFromDev(slave.Name())
	if err != nil {
		t.Fatal(err)
	}
	s, err := openDevice(tty, xterm, newOptions(maxLocalPaste, nil))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Fini()
	drawBraille(s, 1)
	s.Show()
	// Once the frame has begun to arrive, the rest is stuck behind it.
	for got := ""; !strings.Contains(got, beginUpdate); {
		buf := make([]byte, 256)
		n, err := master.Read(buf)
		if err != nil {
			t.Fatal(err)
		}
		got += string(buf[:n])
	}
	if modes() == cooked {
		t.Error("the terminal was never raw")
	}
	s.Fini()
	if modes() != cooked {
		t.Error("the terminal is still raw")
	}
}
