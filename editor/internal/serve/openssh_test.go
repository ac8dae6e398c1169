//go:build unix

package serve

import (
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"vie/editor/internal/store"
	"vie/editor/internal/term/termtest"
	"vie/formats"
	"vie/sim/simtest"
)

// A laptop is one person's folder, from which they run the real OpenSSH programs.
type laptop struct {
	*school
	dir string
}

func (s *school) laptopOf(name string) laptop {
	l := laptop{s, s.t.TempDir()}
	block, err := gossh.MarshalPrivateKey(keyOf(name), "")
	must(s.t, err)
	l.write("key", string(pem.EncodeToMemory(block)))
	return l
}

func (l laptop) write(name, text string) {
	must(l.t, os.WriteFile(filepath.Join(l.dir, name), []byte(text), 0o600))
}

// config returns a file of settings, in which the server is called school.
func (l laptop) config() string {
	host, port, _ := net.SplitHostPort(l.address)
	l.write("known_hosts", knownhosts.Line([]string{l.address}, l.server.hostKey.PublicKey())+"\n")
	l.write("config", "Host school\nHostName "+host+"\nPort "+port+"\nUser pupil\nIdentityFile "+l.dir+"/key\nIdentitiesOnly yes\n"+
		"IdentityAgent none\nBatchMode yes\nKexAlgorithms curve25519-sha256\nUserKnownHostsFile "+l.dir+"/known_hosts\n")
	return filepath.Join(l.dir, "config")
}

// command runs ssh, scp or sftp.
func (l laptop) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	cmd := exec.CommandContext(l.t.Context(), simtest.Program(l.t, words[0]), append([]string{"-F", l.config()}, words[1:]...)...)
	cmd.Dir, cmd.Env = l.dir, append(os.Environ(), "TERM=xterm-256color")
	return cmd
}

func (l laptop) run(line string) {
	l.t.Helper()
	said, err := l.command(line).CombinedOutput()
	if err != nil || strings.Contains(string(said), "vie:") {
		l.t.Fatalf("%s: %v\n%s", line, err, said)
	}
}

func (l laptop) wantRefusal(line, want string) {
	l.t.Helper()
	said, err := l.command(line).CombinedOutput()
	if err == nil || !strings.Contains(string(said), want) {
		l.t.Errorf("%s: %v, and it said %q; want %q", line, err, said, want)
	}
}

func (l laptop) wantAlive(name string, want int64) {
	l.t.Helper()
	opened, err := store.Folder{}.Read(filepath.Join(l.dir, name), formats.Options{})
	must(l.t, err)
	got := opened.World.Board.Alive().Int64()
	if got != want {
		l.t.Errorf("%s has %d cells, want %d", name, got, want)
	}
}

type sshWindow struct {
	*termtest.Terminal
	cmd    *exec.Cmd
	device *os.File
}

func (l laptop) ssh(board string) sshWindow {
	cmd := l.command("ssh -t school " + board)
	device, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	must(l.t, err)
	terminal := termtest.Attach(device, 80, 24)
	l.t.Cleanup(func() {
		_ = cmd.Wait() // the test's context has killed it, if it had not ended
		terminal.Close()
	})
	terminal.WaitFor(l.t, "Generation")
	return sshWindow{terminal, cmd, device}
}

func TestTheRealOpenSSHClient(t *testing.T) {
	s := newSchool(t)
	ada := s.laptopOf("ada").ssh("lab")
	see(t, ada.Terminal, "There is no board called lab")
	ada.Type("y")
	see(t, ada.Terminal, "shared: lab")
	ada.Paste("bo$2bo$3o!")
	ada.Type("<enter>")
	see(t, s.join("bob", "lab"), "Alive 5 ")
	ada.Resize(150, 40)
	must(t, pty.Setsize(ada.device, &pty.Winsize{Cols: 150, Rows: 40}))
	see(t, ada.Terminal, "Library")
	ada.Type("q")
	must(t, ada.cmd.Wait())
	ada.WaitUntil(t, "the terminal to be restored", ada.Restored)
}

func TestALesson(t *testing.T) {
	s := newClass(t)
	tess, ada, cat := s.laptopOf("tess"), s.laptopOf("ada"), s.laptopOf("cat")
	tess.write("task.rle", "x = 3, y = 3\nbo$2bo$3o!\n")
	tess.run("scp task.rle school:handouts/")

	cat.wantRefusal("ssh school", "Permission denied")
	writeKeys(t, s.config.AuthorizedKeys, "ada", "bob", "cat")

	s.makeBoard("tess", "lab")
	front, back := tess.ssh("lab"), cat.ssh("lab")
	front.Type(":e task.rle<enter>wgg40,40<enter>:present<enter>")
	see(t, back.Terminal, "tess is presenting", "Alive 5 ", " 40,40 ")
	front.Type(":present<enter>")
	see(t, back.Terminal, "tess has stopped presenting")
	back.Type(":visit<enter>")
	see(t, back.Terminal, "Alive 0 ")

	adaAlone, catAlone := ada.ssh(""), back
	adaAlone.Type(":e task.rle<enter>")
	see(t, adaAlone.Terminal, "Alive 5 ")
	adaAlone.Type("wgg9,9<enter><space>:w answer.rle<enter>")
	see(t, adaAlone.Terminal, "Exported answer.rle")
	catAlone.Type("wddlllwdd")
	see(t, catAlone.Terminal, "Alive 4 ")

	front.Type(":visit class/cat<enter>")
	see(t, front.Terminal, "Alive 4 ", "With cat")

	s.stop()
	see(t, catAlone.Terminal, "the server is shutting down")
	s.start()

	ada.run("scp school:answer.rle school:handouts/task.rle .")
	ada.wantAlive("answer.rle", 6)
	tess.run("scp -r school:class .")
	tess.wantAlive("class/ada/answer.rle", 6)
	tess.wantAlive("class/ada/board.vie.json", 6)
	tess.wantAlive("class/cat/board.vie.json", 4)
}

func TestSCPCopiesOverFilesAndExplainsRefusals(t *testing.T) {
	for _, scp := range []string{"scp", "scp -O"} { // the second as before OpenSSH 9
		t.Run(scp, func(t *testing.T) {
			s := newClass(t, func(c *Config) { c.Limits.FileBytes = 1 << 20 })
			ada, tess := s.laptopOf("ada"), s.laptopOf("tess")
			must(t, os.MkdirAll(filepath.Join(ada.dir, "work", "empty"), 0o700))
			for _, text := range []string{"ooooooo\nooo\n", "oo\n"} {
				ada.write("work/a.cells", text)
				ada.run(scp + " -rp work school:")
			}
			ada.run(scp + " work/a.cells school:b.cells")
			ada.run(scp + " school:*.cells .")
			ada.wantAlive("b.cells", 2)
			tess.run(scp + " -r school:class .")
			tess.wantAlive("class/ada/work/a.cells", 2)

			ada.write("huge.rle", strings.Repeat("o", 2<<20))
			ada.wantRefusal(scp+" huge.rle school:b.cells", "the limit of 1.0 MiB")
			ada.wantRefusal(scp+" b.cells school:handouts/", "only a teacher can change the handouts")
			for _, name := range []string{"class", "../../../host_key", "../*/*/files/*"} {
				ada.wantRefusal(scp+" -r school:"+name+" .", "such file")
			}
			ada.run(scp + " school:b.cells c.cells")
			ada.wantAlive("c.cells", 2)
		})
	}
}

func TestTheRealSFTPClient(t *testing.T) {
	ada := newClass(t).laptopOf("ada")
	ada.write("a.cells", "oo\n")
	ada.write("batch", "mkdir work\ncd work\nput a.cells\nls -l\nrename a.cells b.cells\nget b.cells\nrm b.cells\n")
	ada.run("sftp -b batch school")
	ada.wantAlive("b.cells", 2)
}

func TestNoFileMovesUnlessTheServerIsAskedTo(t *testing.T) {
	ada := newSchool(t, func(c *Config) { c.Teachers = c.AuthorizedKeys }).laptopOf("ada")
	ada.wantRefusal("scp -r school:class .", "subsystem request failed")
	ada.wantRefusal("scp -O -r school:class .", "this server moves no files")
}
