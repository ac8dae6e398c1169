package serve

import (
	"context"
	"fmt"
	"net"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gliderlabs/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// farewell is how long a client has to take its last bytes and hang up.
const farewell = time.Second

// A link is one connection, which carries one editor.
type link struct {
	net.Conn
	deadline *time.Timer // closes it, during the handshake and after the farewell
	used     atomic.Bool
	leave    func()
}

type linkKey struct{}

func linkOf(ctx ssh.Context) *link { return ctx.Value(linkKey{}).(*link) }

func (l *link) Close() error {
	l.leave()
	return l.Conn.Close()
}

// admit counts a connection, or turns it away.
func (s *Server) admit(ctx ssh.Context, conn net.Conn) net.Conn {
	select {
	case s.seats <- struct{}{}:
	default:
		s.Log.Warn("refused a connection", "from", conn.RemoteAddr(), "cause", "the limit of connections")
		return nil
	}
	l := &link{Conn: conn, deadline: time.AfterFunc(s.Limits.Handshake, func() { _ = conn.Close() })}
	l.leave = sync.OnceFunc(func() {
		l.deadline.Stop()
		<-s.seats
	})
	ctx.SetValue(linkKey{}, l)
	return l
}

func (s *Server) openSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	defer s.survive(linkOf(ctx))
	if linkOf(ctx).used.Swap(true) {
		_ = channel.Reject(gossh.ResourceShortage, "vie serves one editor on a connection")
		return
	}
	ssh.DefaultSessionHandler(server, conn, channel, ctx)
}

// survive, when deferred, lets a panic end only its own connection.
func (s *Server) survive(l *link) {
	if fault := recover(); fault != nil {
		s.Log.Error("a connection panicked", "from", l.RemoteAddr(), "panic", fault, "stack", string(debug.Stack()))
		_ = l.Close()
	}
}

// A channel is a session as a terminal.
type channel struct {
	ssh.Session
	ctx   context.Context // its cause is why the server ended the session, if it did
	heard func()          // called on any input
}

func (c channel) Read(p []byte) (int, error) {
	n, err := c.Session.Read(p)
	if n > 0 {
		c.heard()
	}
	return n, err
}

func (c channel) Close() error { return dismiss(c.Session, context.Cause(c.ctx)) }

// dismiss says why, if there is a reason, and ends the connection soon, even if the
// client has stopped reading.
func dismiss(session ssh.Session, reason error) error {
	linkOf(session.Context()).deadline.Reset(farewell)
	if reason == nil {
		return session.Exit(0)
	}
	_, _ = fmt.Fprintf(session, "vie: %v\n", reason)
	return session.Exit(1)
}

// refuseChannel and the two after it turn down all that is not an editor.
func (s *Server) refuseChannel(_ *ssh.Server, _ *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	s.Log.Info("refused a channel", "from", ctx.RemoteAddr(), "type", channel.ChannelType())
	_ = channel.Reject(gossh.Prohibited, "vie forwards nothing")
}

func (s *Server) refuseRequest(ctx ssh.Context, _ *ssh.Server, request *gossh.Request) (bool, []byte) {
	s.Log.Info("refused a request", "from", ctx.RemoteAddr(), "type", request.Type)
	return false, nil
}

func (s *Server) refuseSubsystem(session ssh.Session, kind string) (allowed bool) {
	if kind == "subsystem" {
		s.Log.Info("refused a subsystem", "from", session.RemoteAddr())
	}
	return kind != "subsystem"
}
