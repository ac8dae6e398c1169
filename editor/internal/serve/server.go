// Package serve is the SSH server: one editor for each connection, on boards that
// connections can share. It offers no shell, subsystem or forwarding.
package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gliderlabs/ssh"
	"github.com/gofrs/flock"
	gossh "golang.org/x/crypto/ssh"

	"vie/editor/internal/term"
	"vie/library"
)

// Limits bound what one person, and all of them, can take.
type Limits struct {
	Connections   int
	Handshake     time.Duration // from connecting to asking for a board
	Idle          time.Duration
	Columns, Rows int
	Paste         int
	FileBytes     int64
	Files         int // beside each board
	SharedBoards  int
	Memory        int64 // of each board
}

// DefaultLimits suit a class.
func DefaultLimits() Limits {
	return Limits{
		Connections: 64, Handshake: time.Minute, Idle: 2 * time.Hour, Columns: 400, Rows: 150,
		Paste: 4 << 20, FileBytes: 32 << 20, Files: 100, SharedBoards: 200, Memory: 256 << 20,
	}
}

// Config says how to serve.
type Config struct {
	AuthorizedKeys string
	Dir            string
	Limits         Limits
	Log            *slog.Logger
}

// A Server must be closed.
type Server struct {
	Config
	keys    keyring
	hostKey gossh.Signer
	lock    *flock.Flock
	boards  *boards
	library func() *library.Library

	seats    chan struct{} // a token for each connection
	sessions sync.WaitGroup
	mu       sync.Mutex
	closing  bool
}

// New reads the keys, and makes the folder and the host key if they are not there.
func New(c Config) (*Server, error) {
	keys, err := readKeyring(c.AuthorizedKeys, c.Log)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return nil, err
	}
	s := &Server{Config: c, keys: keys, lock: flock.New(filepath.Join(c.Dir, "lock")), seats: make(chan struct{}, c.Limits.Connections)}
	if free, err := s.lock.TryLock(); !free && err == nil {
		return nil, fmt.Errorf("another vie serve is using %s", c.Dir)
	}
	root, err := os.OpenRoot(c.Dir)
	if err == nil {
		s.boards, s.library = newBoards(root, c), sync.OnceValue(library.Builtin)
		s.hostKey, err = loadHostKey(root)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Fingerprint returns that of the host key, as ssh shows it.
func (s *Server) Fingerprint() string { return gossh.FingerprintSHA256(s.hostKey.PublicKey()) }

// Close frees the folder.
func (s *Server) Close() {
	if s.boards != nil {
		_ = s.boards.root.Close()
	}
	_ = s.lock.Close()
}

// Serve takes connections until the context ends. It then restores each terminal
// and saves each board.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	term.IgnoreEnvironment()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := &ssh.Server{
		Handler:                func(session ssh.Session) { s.handle(ctx, session) },
		HostSigners:            []ssh.Signer{s.hostKey},
		PublicKeyHandler:       s.authorise,
		ConnCallback:           s.admit,
		IdleTimeout:            s.Limits.Idle + time.Minute, // for a session that cannot even be dismissed
		SessionRequestCallback: s.refuseSubsystem,
		ChannelHandlers:        map[string]ssh.ChannelHandler{"session": s.openSession, "default": s.refuseChannel},
		RequestHandlers:        map[string]ssh.RequestHandler{"tcpip-forward": s.refuseRequest},
		SubsystemHandlers:      map[string]ssh.SubsystemHandler{},
		ConnectionFailedCallback: func(conn net.Conn, err error) {
			s.Log.Info("handshake failed", "from", conn.RemoteAddr(), "cause", err)
		},
	}
	stop := context.AfterFunc(ctx, func() { _ = listener.Close() })
	defer stop()
	err := server.Serve(listener)
	if ctx.Err() != nil {
		err = nil
	}
	cancel()
	s.mu.Lock()
	s.closing = true
	s.mu.Unlock()
	s.sessions.Wait()
	_ = server.Close()
	return errors.Join(err, s.boards.closeAll())
}

func (s *Server) authorise(ctx ssh.Context, key ssh.PublicKey) bool {
	known := s.keys[gossh.FingerprintSHA256(key)]
	if !known {
		s.Log.Info("refused a key", "from", ctx.RemoteAddr(), "user", ctx.User(), "key", gossh.FingerprintSHA256(key))
	}
	return known
}
