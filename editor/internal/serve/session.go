package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/gliderlabs/ssh"
	gossh "golang.org/x/crypto/ssh"

	"vie/editor"
	"vie/editor/internal/serve/roster"
)

// keyCheckInterval is how often a session looks whether its key has been removed.
const keyCheckInterval = 500 * time.Millisecond

var errKeyChanged = errors.New("your key has been removed, or its role has changed")

// A session is one person's editor, or their transfer of files. As a stream it is
// the SSH channel: input keeps it from idling, and closing it says why it ended.
type session struct {
	ssh.Session
	server *Server
	person roster.Person
	log    *slog.Logger

	ctx  context.Context // its cause is why the server ended the session, if it did
	end  context.CancelCauseFunc
	idle *time.Timer

	remains editor.Remains // of the last board, on their way to the next
}

func (s *Server) handle(serving context.Context, channel ssh.Session) {
	conn := connectionOf(channel.Context())
	defer s.survive(conn)
	if !s.enter() {
		return
	}
	defer s.sessions.Done()
	conn.deadline.Stop()

	key := gossh.FingerprintSHA256(channel.PublicKey())
	person, known := s.roster.Find(key)
	session := &session{Session: channel, server: s, person: person}
	session.log = s.Log.With("from", conn.RemoteAddr(), "user", channel.User(), "name", person.Name, "key", key)
	stop := session.start(serving)
	defer stop()

	var refusal error
	switch {
	case !known:
		refusal = errKeyChanged
	case conn.overLimit && !person.Teacher:
		refusal = fmt.Errorf("the server is at its limit of %d connections; try again when someone has left", s.Limits.Connections)
	case channel.Subsystem() == sftpSubsystem, isOldSCP(channel):
		refusal = session.transferFiles()
	default:
		refusal = session.edit()
	}
	if refusal != nil {
		session.log.Info("refused a session", "command", channel.RawCommand(), "cause", refusal)
		_ = dismiss(channel, refusal)
		_, resizes, _ := channel.Pty()
		go drain(resizes)
	}
}

// drain keeps the session's requests moving until it ends.
func drain(resizes <-chan ssh.Window) {
	for open := resizes != nil; open; {
		_, open = <-resizes
	}
}

// enter counts a session, unless the server is closing.
func (s *Server) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closing {
		s.sessions.Add(1)
	}
	return !s.closing
}

// start sets up the reasons for which the server ends a session.
func (s *session) start(serving context.Context) (stop func()) {
	limit := s.server.Limits.Idle
	s.ctx, s.end = context.WithCancelCause(context.WithoutCancel(serving))
	s.idle = time.AfterFunc(limit, func() { s.end(fmt.Errorf("closed after %v without input", limit)) })
	unwatch := context.AfterFunc(serving, func() { s.end(errors.New("the server is shutting down")) })
	go s.watchKey()
	return func() {
		unwatch()
		s.idle.Stop()
		s.end(nil)
	}
}

// watchKey ends the session once its key has been missed twice running. Once may be
// a text editor in the middle of saving the file.
func (s *session) watchKey() {
	ticker := time.NewTicker(keyCheckInterval)
	defer ticker.Stop()
	for misses := 0; misses < 2; {
		select {
		case <-ticker.C:
		case <-s.ctx.Done():
			return
		}
		now, known := s.server.roster.Find(s.person.Key)
		if known && (now.Teacher || !s.person.Teacher) {
			misses = 0
		} else {
			misses++
		}
	}
	s.end(errKeyChanged)
}

func (s *session) Read(p []byte) (int, error) {
	n, err := s.Session.Read(p)
	if n > 0 {
		s.idle.Reset(s.server.Limits.Idle)
	}
	return n, err
}

func (s *session) Close() error { return dismiss(s.Session, context.Cause(s.ctx)) }

// logEnd gives a cause only if the session failed, or the server ended it.
func (s *session) logEnd(failure error) {
	log := s.log
	if cause := errors.Join(context.Cause(s.ctx), failure); cause != nil {
		log = log.With("cause", cause)
	}
	log.Info("disconnected")
}

// label returns the name by which the others know this person.
func (s *session) label() string { return s.server.roster.Label(s.person, s.User()) }
