package serve

import (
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

// A channel is a session as a terminal. Closing it ends the connection soon, even
// if the client has stopped reading.
type channel struct {
	ssh.Session
	status int
}

func (c channel) Close() error {
	linkOf(c.Context()).deadline.Reset(farewell)
	return c.Exit(c.status)
}
