package serve

import (
	"fmt"
	"image"
	"io"
	"net"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gliderlabs/ssh"
	gossh "golang.org/x/crypto/ssh"
)

const (
	// hangUpWait is how long a client has to take its last bytes and hang up, and
	// shutdownWait is the same when the server ends.
	hangUpWait   = time.Second
	shutdownWait = 600 * time.Millisecond
	// extraConnections are let in beyond the limit: teachers, and others for long
	// enough to be told that the server is full.
	extraConnections = 16

	sftpSubsystem = "sftp"
)

// A connection carries one session.
type connection struct {
	net.Conn
	deadline  *time.Timer // closes it, during the handshake and after the session
	overLimit bool
	used      atomic.Bool
	character atomic.Pointer[image.Point] // its size in pixels
	release   func()
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func (c *connection) Close() error {
	c.release()
	return c.Conn.Close()
}

// admit counts a connection, or turns it away.
func (s *Server) admit(ctx ssh.Context, conn net.Conn) net.Conn {
	places := s.takePlace()
	if places == nil {
		s.Log.Warn("refused a connection", "from", conn.RemoteAddr(), "cause", "far over the limit of connections")
		return nil
	}
	c := &connection{Conn: conn, overLimit: places == s.extraPlaces}
	c.deadline = time.AfterFunc(s.Limits.Handshake, func() { _ = conn.Close() })
	c.release = sync.OnceFunc(func() {
		c.deadline.Stop()
		<-places
	})
	ctx.SetValue(connectionKey{}, c)
	return c
}

// takePlace returns the channel into which it put a token, or nil if both are full.
func (s *Server) takePlace() chan struct{} {
	for _, places := range []chan struct{}{s.places, s.extraPlaces} {
		select {
		case places <- struct{}{}:
			return places
		default:
		}
	}
	return nil
}

func (s *Server) openSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	defer s.survive(c)
	usedBefore := c.used.Swap(true)
	if usedBefore {
		_ = channel.Reject(gossh.ResourceShortage, "vie serves one session on a connection")
		return
	}
	ssh.DefaultSessionHandler(server, conn, measuredChannel{channel, c, ctx.Done()}, ctx)
}

// survive, when deferred, lets a panic end only its own connection.
func (s *Server) survive(c *connection) {
	fault := recover()
	if fault != nil {
		s.Log.Error("a connection panicked", "from", c.RemoteAddr(), "panic", fault, "stack", string(debug.Stack()))
		_ = c.Close()
	}
}

// dismiss says why, if there is a reason, and ends the connection soon, even if the
// client has stopped reading.
func dismiss(session ssh.Session, reason error) error {
	connectionOf(session.Context()).deadline.Reset(hangUpWait)
	if reason == nil {
		return session.Exit(0)
	}
	var out io.Writer = session
	if session.Subsystem() != "" || isOldSCP(session) {
		out = session.Stderr() // a program reads the output, and the person only this
	}
	_, _ = fmt.Fprintf(out, "vie: %v\n", reason)
	return session.Exit(1)
}

// refuseChannel and the two after it turn down all that is not an editor or SFTP.
func (s *Server) refuseChannel(_ *ssh.Server, _ *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	s.Log.Info("refused a channel", "from", ctx.RemoteAddr(), "type", channel.ChannelType())
	_ = channel.Reject(gossh.Prohibited, "vie forwards nothing")
}

func (s *Server) refuseRequest(ctx ssh.Context, _ *ssh.Server, request *gossh.Request) (bool, []byte) {
	s.Log.Info("refused a request", "from", ctx.RemoteAddr(), "type", request.Type)
	return false, nil
}

func (s *Server) allowRequest(session ssh.Session, kind string) bool {
	if kind != "subsystem" || s.SFTP && session.Subsystem() == sftpSubsystem {
		return true
	}
	s.Log.Info("refused a subsystem", "from", session.RemoteAddr(), "name", session.Subsystem())
	return false
}
