// Package serve is the SSH server: one editor for each connection, on boards that
// connections can share, and if it is asked to, their files by SFTP. It offers no
// shell or forwarding, and must not know what the editor shows.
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

	"vie/editor/internal/serve/roster"
	"vie/editor/internal/store"
	"vie/library"
	"vie/sim"
)

// Limits bound what one person, and all of them, can take.
type Limits struct {
	Connections   int
	Handshake     time.Duration // from connecting to asking for a board
	Idle          time.Duration
	Columns, Rows int
	Paste         int
	FileBytes     int64
	Files         int // beside each board, and among the handouts
	SharedBoards  int
	Memory        int64 // of each board
	TotalMemory   int64 // of the whole server
	Disk          int64 // for each person's own board and files, and again for their shared boards
}

// DefaultLimits suit a class.
func DefaultLimits() Limits {
	return Limits{
		Connections: 64, Handshake: time.Minute, Idle: 2 * time.Hour, Columns: 400, Rows: 150,
		Paste: 4 << 20, FileBytes: 32 << 20, Files: 100, SharedBoards: 200,
		Memory: 256 << 20, TotalMemory: sim.InstalledMemory() / 2, Disk: 512 << 20,
	}
}

// Config says how to serve.
type Config struct {
	AuthorizedKeys string
	Teachers       string // a file of keys like AuthorizedKeys, or "" for no teachers
	SFTP           bool
	Dir            string
	Limits         Limits
	Log            *slog.Logger
	// LimitProcess, if set, is told the sum of the memory limits of the open boards, or half
	// the total if that is less.
	LimitProcess func(bytes int64)
}

// A Server must be closed.
type Server struct {
	Config
	roster   *roster.Roster
	hostKey  gossh.Signer
	lock     *flock.Flock
	root     *os.Root
	handouts *os.Root // nil if there are none
	boards   *boards
	hall     hall
	library  func() *library.Library

	places      chan struct{} // a token for each connection within the limit
	extraPlaces chan struct{} // and for each that is beyond it
	sessions    sync.WaitGroup
	mu          sync.Mutex
	closing     bool
}

// New reads the keys, and makes the folder and the host key if they are not there.
func New(c Config) (*Server, error) {
	people, err := roster.Open(c.AuthorizedKeys, c.Teachers, c.Log)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return nil, err
	}
	s := &Server{
		Config:      c,
		roster:      people,
		hall:        hall{visits: map[*visit]chan struct{}{}},
		lock:        flock.New(filepath.Join(c.Dir, "lock")),
		library:     sync.OnceValue(library.Builtin),
		places:      make(chan struct{}, c.Limits.Connections),
		extraPlaces: make(chan struct{}, extraConnections),
	}
	if err := s.openDir(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) openDir() error {
	locked, err := s.lock.TryLock()
	if !locked && err == nil { // where there are no locks, it serves all the same
		return fmt.Errorf("another vie serve is using %s", s.Dir)
	}
	s.root, err = os.OpenRoot(s.Dir)
	if err != nil {
		return err
	}
	s.boards = newBoards(s.root, s.Config)
	s.hostKey, err = loadHostKey(s.root)
	if err != nil || s.Teachers == "" && !s.SFTP {
		return err
	}
	if err := s.root.MkdirAll(store.HandoutsName, 0o700); err != nil {
		return err
	}
	s.handouts, err = s.root.OpenRoot(store.HandoutsName)
	return err
}

// Fingerprint returns that of the host key, as ssh shows it.
func (s *Server) Fingerprint() string { return gossh.FingerprintSHA256(s.hostKey.PublicKey()) }

// Close frees the folder.
func (s *Server) Close() {
	for _, root := range []*os.Root{s.handouts, s.root} {
		if root != nil {
			_ = root.Close()
		}
	}
	_ = s.lock.Close()
}

// Serve takes connections until the context ends. It then restores each terminal
// and saves each board.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	handle := func(session ssh.Session) { s.handle(ctx, session) }
	server := &ssh.Server{
		Handler:           handle,
		HostSigners:       []ssh.Signer{s.hostKey},
		PublicKeyHandler:  s.authorise,
		ConnCallback:      s.admit,
		IdleTimeout:       s.Limits.Idle + time.Minute, // for a session that cannot even be dismissed
		ChannelHandlers:   map[string]ssh.ChannelHandler{"session": s.openSession, "default": s.refuseChannel},
		RequestHandlers:   map[string]ssh.RequestHandler{"tcpip-forward": s.refuseRequest},
		SubsystemHandlers: map[string]ssh.SubsystemHandler{},

		SessionRequestCallback: s.allowRequest,
		ConnectionFailedCallback: func(conn net.Conn, err error) {
			s.Log.Info("handshake failed", "from", conn.RemoteAddr(), "cause", err)
		},
	}
	if s.SFTP {
		server.SubsystemHandlers[sftpSubsystem] = handle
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
	// A client that has stopped reading must not hold up the end.
	impatience := time.AfterFunc(shutdownWait, func() { _ = server.Close() })
	s.sessions.Wait()
	impatience.Stop()
	_ = server.Close()
	return errors.Join(err, s.boards.closeAll())
}

func (s *Server) authorise(ctx ssh.Context, key ssh.PublicKey) bool {
	fingerprint := gossh.FingerprintSHA256(key)
	_, known := s.roster.Find(fingerprint)
	if !known {
		s.Log.Info("refused a key", "from", ctx.RemoteAddr(), "user", ctx.User(), "key", fingerprint)
	}
	return known
}
