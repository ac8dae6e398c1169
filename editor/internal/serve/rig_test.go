package serve

import (
	"context"
	"crypto/ed25519"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	gossh "golang.org/x/crypto/ssh"

	"vie/editor/internal/term/termtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// skipIfShort is for a story that gives the race detector nothing that the others do not.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("-short")
	}
}

// keyOf gives each name a key of its own.
func keyOf(name string) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed([]byte(name + strings.Repeat(".", ed25519.SeedSize-len(name))))
}

func signerOf(name string) gossh.Signer {
	signer, _ := gossh.NewSignerFromKey(keyOf(name))
	return signer
}

func keyLine(name string) string {
	return string(gossh.MarshalAuthorizedKey(signerOf(name).PublicKey()))
}

type logbook struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logbook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logbook) has(text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.text.String(), text)
}

// A school is a server on the loopback address that knows ada and bob.
type school struct {
	t       testing.TB
	config  Config
	log     *logbook
	server  *Server
	address string
	stop    func()
}

func newSchool(t testing.TB, changes ...func(*Config)) *school {
	dir := t.TempDir()
	s := &school{t: t, log: &logbook{}}
	s.config = Config{
		AuthorizedKeys: filepath.Join(dir, "keys"), Dir: filepath.Join(dir, "boards"),
		Limits: DefaultLimits(), Log: slog.New(slog.NewTextHandler(s.log, nil)),
	}
	keys := keyLine("ada") + "# the class\nno-port-forwarding " + keyLine("bob") + `from="127.0.0.1" ` + keyLine("eve")
	must(t, os.WriteFile(s.config.AuthorizedKeys, []byte(keys), 0o600))
	for _, change := range changes {
		change(&s.config)
	}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// newClass is a school with a teacher, tess, keys that have names, and files by SFTP.
func newClass(t testing.TB, changes ...func(*Config)) *school {
	return newSchool(t, append(changes, func(c *Config) {
		c.Teachers, c.SFTP = c.AuthorizedKeys+"-teachers", true
		writeKeys(t, c.Teachers, "tess")
		writeKeys(t, c.AuthorizedKeys, "ada", "bob")
	})...)
}

func writeKeys(t testing.TB, path string, names ...string) {
	var lines string
	for _, name := range names {
		lines += strings.TrimSpace(keyLine(name)) + " " + name + "@laptop\n"
	}
	must(t, os.WriteFile(path, []byte(lines), 0o600))
}

// refusal returns what a person is told in place of an editor.
func (s *school) refusal(name, command string) string {
	told, err := io.ReadAll(s.connect(name, name, command, 80, 24))
	must(s.t, err)
	return string(told)
}

func (s *school) start() {
	server, err := New(s.config)
	must(s.t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(s.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(ctx, listener) }()
	s.server, s.address = server, listener.Addr().String()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			s.t.Error(err)
		}
		server.Close()
	})
}

func (s *school) dial(user, key string) (*gossh.Client, error) {
	return s.dialWith(user, signerOf(key))
}

func (s *school) dialWith(user string, keys ...gossh.Signer) (*gossh.Client, error) {
	client, err := gossh.Dial("tcp", s.address, &gossh.ClientConfig{
		User: user, Auth: []gossh.AuthMethod{gossh.PublicKeys(keys...), gossh.Password("")},
		HostKeyCallback: gossh.FixedHostKey(s.server.hostKey.PublicKey()),
	})
	if err == nil {
		s.t.Cleanup(func() { _ = client.Close() })
	}
	return client, err
}

type wire struct {
	io.Reader
	io.Writer
	io.Closer
}

func (s *school) connect(user, key, board string, width, height int) wire {
	client, err := s.dial(user, key)
	must(s.t, err)
	session, err := client.NewSession()
	must(s.t, err)
	in, _ := session.StdinPipe()
	out, _ := session.StdoutPipe()
	must(s.t, session.RequestPty("xterm-256color", height, width, nil))
	must(s.t, session.Start(board))
	return wire{out, in, client}
}

func (s *school) attach(w wire) *termtest.Terminal {
	terminal := termtest.Attach(w, 80, 24)
	s.t.Cleanup(terminal.Close)
	terminal.WaitFor(s.t, "Generation")
	return terminal
}

// makeBoard makes a shared board for someone, unless it is there or the address is no such name.
func (s *school) makeBoard(name, board string) {
	if sharedName().MatchString(board) {
		_, err := s.server.boards.makeShared(strings.ToLower(board), fingerprintOf(name))
		must(s.t, err)
	}
}

func (s *school) join(name, board string) *termtest.Terminal {
	s.makeBoard(name, board)
	return s.ask(name, board)
}

// ask connects with any command.
func (s *school) ask(name, board string) *termtest.Terminal {
	return s.attach(s.connect(name, name, board, 80, 24))
}

func see(t testing.TB, terminal *termtest.Terminal, texts ...string) {
	t.Helper()
	for _, text := range texts {
		terminal.WaitUntil(t, text, func() bool { return strings.Contains(strings.Join(strings.Fields(terminal.Text()), " "), text) })
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
