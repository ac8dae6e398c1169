//go:build unix

package serve

import (
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/creack/pty"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"vie/editor/internal/term/termtest"
	"vie/sim/simtest"
)

func TestTheRealOpenSSHClient(t *testing.T) {
	client, s, dir := simtest.Program(t, "ssh"), newSchool(t), t.TempDir()
	block, err := gossh.MarshalPrivateKey(keyOf("ada"), "")
	must(t, err)
	key, hosts := filepath.Join(dir, "key"), filepath.Join(dir, "known_hosts")
	must(t, os.WriteFile(key, pem.EncodeToMemory(block), 0o600))
	must(t, os.WriteFile(hosts, []byte(knownhosts.Line([]string{s.address}, s.server.hostKey.PublicKey())+"\n"), 0o600))
	host, port, _ := net.SplitHostPort(s.address)
	cmd := exec.CommandContext(t.Context(), client, "-F", os.DevNull, "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "BatchMode=yes",
		"-o", "UserKnownHostsFile="+hosts, "-i", key, "-t", "-p", port, "ada@"+host, "lab")
	cmd.Env = append(os.Environ(), "TERM=xterm-256color")
	device, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	must(t, err)
	ada := termtest.Attach(device, 80, 24)
	defer ada.Close()
	see(t, ada, "Welcome, ada")
	ada.Paste("bo$2bo$3o!")
	ada.Type("<enter>")
	see(t, s.join("bob", "lab"), "Alive 5 ")
	ada.Resize(150, 40)
	must(t, pty.Setsize(device, &pty.Winsize{Cols: 150, Rows: 40}))
	see(t, ada, "Library")
	ada.Type("q")
	must(t, cmd.Wait())
	ada.WaitUntil(t, "the terminal to be restored", ada.Restored)
}
