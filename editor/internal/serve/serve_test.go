package serve

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"vie/editor/internal/term/termtest"
	"vie/library"
)

func TestOnlyListedKeysGetIn(t *testing.T) {
	s := newSchool(t)
	for _, key := range []string{"mallory", "eve"} {
		_, err := s.dial("ada", key)
		if err == nil {
			t.Errorf("%s got in", key)
		}
	}
	if !s.log.has("does not enforce the option from") || !s.log.has("refused a key") {
		t.Error("the log lacks the skipped line or the refusal")
	}
	c := s.config
	_, err := New(c)
	if err == nil || !strings.Contains(err.Error(), "another vie serve") {
		t.Errorf("a second server on the folder: %v", err)
	}
	must(t, os.WriteFile(c.AuthorizedKeys, []byte("restrict "+keyLine("ada")), 0o600))
	if _, err := New(c); err == nil || !strings.Contains(err.Error(), "no usable public key") {
		t.Errorf("with no keys: %v", err)
	}
}

func TestThereIsNoShellSubsystemOrForwarding(t *testing.T) {
	s := newSchool(t)
	client, err := s.dial("ada", "ada")
	must(t, err)
	if _, err := client.Dial("tcp", s.address); err == nil {
		t.Error("a port was forwarded")
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a remote port was opened")
	}
	session, err := client.NewSession()
	must(t, err)
	if session.RequestSubsystem("sftp") == nil {
		t.Error("sftp started")
	}
	for command, want := range map[string]string{"ls -l": "no shell", "../own": "board's name", "": "ssh -t"} {
		client, err := s.dial("ada", "ada")
		must(t, err)
		session, err := client.NewSession()
		must(t, err)
		if command != "" {
			must(t, session.RequestPty("xterm", 24, 80, nil))
		}
		if out, err := session.CombinedOutput(command); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%q: %q, %v", command, out, err)
		}
	}
}

func TestTwoPeopleShareABoardUntilItIsLocked(t *testing.T) {
	s := newSchool(t)
	ada, bob := s.join("ada", "lab"), s.join("bob", "LAB")
	ada.Type("<space>3j")
	bob.Type("4l<space>3l")
	see(t, ada, "Alive 2 ", "· · ()", "bob", "With bob")
	see(t, bob, "Alive 2 ", "· · []", "ada")
	bob.Type(":rule HighLife<enter>")
	see(t, ada, "bob set the rule B36/S23")
	see(t, bob, "Rule B36/S23 Space draw") // his own status line, which must not come after the news of the undo
	ada.Type("uy")
	see(t, bob, "ada undid bob's rule B36/S23")
	bob.Type(":lock<enter>")
	see(t, bob, "Only the person who made this board")
	ada.Type(":lock<enter>")
	see(t, bob, "lab (locked)")
	bob.Type("<space>cRup.:rule Seeds<enter>wfi<c-s><esc>:watch<enter>")
	ada.Type("wgg500,500<enter><space>")
	see(t, bob, "watching ada", " 500,500 ", "Alive 3 ", "Generation 0 ", "Rule B3/S23")
}

func TestAnOwnBoardBelongsToTheKey(t *testing.T) {
	s := newSchool(t)
	ada := s.join("ada", "")
	ada.Type("<space>")
	see(t, ada, "Alive 1 ")
	see(t, s.attach(s.connect("ada", "bob", "", 80, 24)), "Alive 0 ")
	see(t, s.attach(s.connect("someone", "ada", "", 80, 24)), "Alive 1 ")
}

func TestNoPathLeadsOutOfOnesOwnFolder(t *testing.T) {
	s := newSchool(t)
	ada := s.join("ada", "lab")
	outside := filepath.Dir(s.config.Dir)
	must(t, os.WriteFile(filepath.Join(outside, "secret.rle"), []byte("3o!"), 0o666))
	must(t, os.Symlink(outside, filepath.Join(s.config.Dir, ownFolderOf(fingerprintOf("ada")), filesFolder, "door")))
	for _, command := range []string{
		"e ../../../../secret.rle", "e door/secret.rle", "float " + outside + "/secret.rle", "e ../../../host_key", "e ../board.vie.json",
		"w ../../../../new.rle", "w door/new.rle",
	} {
		ada.Type(":" + command + "<enter>")
		see(t, ada, "outside your own folder")
		ada.Type("<esc>wvf")
		see(t, ada, "Following")
	}
	ada.Type(":e door/sec<tab>!")
	see(t, ada, ":e door/sec!")
	ada.Type("<esc><space>:w inside.rle<enter>")
	see(t, ada, "Exported inside.rle")
	_, err := os.Stat(filepath.Join(outside, "new.rle"))
	if err == nil {
		t.Error("a file was written outside")
	}
}

func TestAClientThatStopsReadingSlowsNoOther(t *testing.T) {
	s := newSchool(t)
	s.makeBoard("ada", "lab")
	stalled := s.connect("bob", "bob", "lab", 400, 150)
	// Repaints that claim to be delivered fill the SSH window, which nothing empties.
	var flood sync.WaitGroup
	defer flood.Wait()
	defer func() { _ = stalled.Close() }()
	flood.Go(func() {
		for err := error(nil); err == nil; time.Sleep(5 * time.Millisecond) {
			_, err = io.WriteString(stalled, "\x0c\x1b[0n")
		}
	})
	ada := s.join("ada", "lab")
	ada.Type(":rule B34/S34<enter>:grid torus:200x150<enter>R:speed 60<enter>p")
	ada.Type("99z")
	for x := 1; x <= 60; x++ {
		ada.Type("l")
		see(t, ada, fmt.Sprintf(" %d,0 ", x))
	}
	see(t, ada, "With bob", "Running")
}

func TestABoardStopsWhenEmptyAndSurvivesARestart(t *testing.T) {
	s := newSchool(t)
	ada, bob := s.join("ada", "lab"), s.join("bob", "")
	ada.Type("wddllwdd:lock<enter>p")
	see(t, ada, "Period 2")
	ada.Type("q")
	<-ada.Done()
	bob.WaitUntil(t, "the board to close", func() bool {
		return s.server.boards.at("shared/lab").open.Load() == nil
	})
	bob.Type("7l<space>")
	see(t, bob, "Alive 1 ")
	bob.WaitUntil(t, "a save while the board is open", func() bool {
		saves, _ := filepath.Glob(filepath.Join(s.config.Dir, ownFolder, "*", saveFile))
		return len(saves) == 1
	})
	bob.Type("l<space>")
	see(t, bob, "Alive 2 ")
	fingerprint := s.server.Fingerprint()
	s.stop()
	<-bob.Done()
	if !bob.Restored() {
		t.Error("the shutdown left a terminal in the editor's modes")
	}
	s.start()
	see(t, s.join("bob", "lab"), "Alive 3 ", "Paused", "(locked)")
	see(t, s.join("bob", ""), "Alive 2 ", " 8,0 ")
	info, _ := os.Stat(filepath.Join(s.config.Dir, hostKeyFile))
	if s.server.Fingerprint() != fingerprint || os.PathSeparator == '/' && info.Mode().Perm() != 0o600 {
		t.Errorf("the host key changed, or has mode %v", info.Mode())
	}
}

func TestClosedConnectionsLeaveNoGoroutine(t *testing.T) {
	s := newSchool(t)
	first := s.join("ada", "")
	before := goleak.IgnoreCurrent()
	quitter, vanisher := s.join("ada", "lab"), s.join("bob", "lab")
	quitter.Type("Rwvepq")
	<-quitter.Done()
	quitter.Close()
	vanisher.Type("o")
	see(t, vanisher, "Search")
	vanisher.Close()
	first.WaitUntil(t, "the goroutines to end", func() bool { return goleak.Find(before) == nil })
}

func TestAPanicEndsOnlyItsConnection(t *testing.T) {
	s := newSchool(t)
	s.server.mu.Lock() // which each session takes before it reads the field
	s.server.library = func() *library.Library { panic("a fault") }
	s.server.mu.Unlock()
	ada, bob := s.join("ada", "lab"), s.join("bob", "lab")
	bob.Type("<space>o")
	<-bob.Done()
	ada.Type("l<space>")
	see(t, ada, "Alive 2 ")
}

func TestConnectionsAndHandshakesAreLimited(t *testing.T) {
	s := newSchool(t, func(c *Config) { c.Limits.Connections = 1 })
	s.join("ada", "")
	told := s.refusal("bob", "")
	if !strings.Contains(told, "at its limit of 1 connections") {
		t.Errorf("a second connection was told %q", told)
	}
	s = newClass(t, func(c *Config) { c.Limits.Connections = 1 })
	s.join("ada", "")
	s.join("tess", "")
	s = newSchool(t, func(c *Config) { c.Limits.Handshake = 50 * time.Millisecond })
	silent, err := net.Dial("tcp", s.address)
	must(t, err)
	defer func() { _ = silent.Close() }()
	must(t, silent.SetReadDeadline(time.Now().Add(time.Minute)))
	if _, err := io.ReadAll(silent); err != nil {
		t.Errorf("a silent client was not sent away: %v", err)
	}
}

func TestAnIdleClientIsToldAndItsTerminalRestored(t *testing.T) {
	s := newSchool(t, func(c *Config) { c.Limits.Idle = 100 * time.Millisecond })
	ada := termtest.Attach(s.connect("ada", "ada", "", 80, 24), 80, 24)
	defer ada.Close()
	see(t, ada, "without input")
	if !ada.Restored() {
		t.Error("the terminal is still in the editor's modes")
	}
}
