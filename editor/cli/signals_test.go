//go:build unix

package cli

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var endingSignals = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}

// interrupt sends a signal, and expects status 1. A command that stays blocked is
// killed by its context, which gives -1.
func interrupt(t *testing.T, cmd *exec.Cmd, sent syscall.Signal) {
	t.Helper()
	_ = cmd.Process.Signal(sent)
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("after %v: %v", sent, cmd.ProcessState)
	}
}

func start(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if signal.Ignored(syscall.SIGHUP) { // which a child would inherit
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
}

func TestASignalEndsACommandThatWritesToABlockedPipe(t *testing.T) {
	for i, line := range []string{
		"convert --random --seed 1 --size 1500x1500 - --to rle",
		"run --random --seed 1 --size 1000x1000 --print",
		"run blinker -n 1e9 --csv -",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			cmd := command(t, t.TempDir(), strings.Fields(line)...)
			pipe, err := cmd.StdoutPipe()
			if err != nil {
				t.Fatal(err)
			}
			cmd.Stderr = cmd.Stdout
			start(t, cmd)
			if _, err := pipe.Read(make([]byte, 1)); err != nil {
				t.Fatal(err)
			}
			interrupt(t, cmd, endingSignals[i])
		})
	}
}

func TestASignalEndsACommandThatWaitsForAFIFO(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "fifo.rle"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := command(t, dir, "convert", "--random", "fifo.rle")
	complaints, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, cmd)
	if _, err := complaints.Read(make([]byte, 1)); err != nil { // the warning that names the seed
		t.Fatal(err)
	}
	interrupt(t, cmd, syscall.SIGTERM)
}

func TestASignalDuringCompressionLeavesTheOldFileAndNoDraft(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "big.json.gz")
	if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := command(t, dir, strings.Fields("convert --random --seed 1 --size 16000x16000 --memory 1GiB big.json.gz")...)
	start(t, cmd)
	drafts := func() []string {
		found, _ := filepath.Glob(filepath.Join(dir, ".vie-*"))
		return found
	}
	for deadline := time.Now().Add(time.Minute); drafts() == nil && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	interrupt(t, cmd, syscall.SIGINT)
	text, _ := os.ReadFile(path)
	if string(text) != "old" || drafts() != nil {
		t.Errorf("left %.10q and %v", text, drafts())
	}
}
