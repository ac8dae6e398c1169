package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gliderlabs/ssh"
	gossh "golang.org/x/crypto/ssh"

	"vie/editor"
	"vie/editor/internal/config"
	"vie/editor/internal/pasted"
	"vie/editor/internal/store"
	"vie/editor/internal/term"
)

const maxNameLength = 12

// handle runs one person's editor.
func (s *Server) handle(ctx context.Context, session ssh.Session) {
	l := linkOf(session.Context())
	defer s.survive(l)
	if !s.enter() {
		return
	}
	defer s.sessions.Done()
	l.deadline.Stop()
	key := gossh.FingerprintSHA256(session.PublicKey())
	log := s.Log.With("from", l.RemoteAddr(), "user", session.User(), "key", key, "board", session.RawCommand())

	pty, resizes, hasPty := session.Pty()
	var b *servedBoard
	err := errors.New("the editor needs a terminal; connect with ssh -t")
	if hasPty {
		b, err = s.boards.join(strings.TrimSpace(session.RawCommand()), key)
	}
	if err != nil {
		log.Info("refused a session", "cause", err)
		_ = dismiss(session, err)
		go drain(resizes)
		return
	}
	defer s.boards.leave(b)
	log.Info("connected")
	visit, end := context.WithCancelCause(context.WithoutCancel(ctx))
	defer end(nil)
	defer context.AfterFunc(ctx, func() { end(errors.New("the server is shutting down")) })()
	idle := time.AfterFunc(s.Limits.Idle, func() { end(fmt.Errorf("closed after %v without input", s.Limits.Idle)) })
	defer idle.Stop()
	stream := term.NewStream(channel{session, visit, func() { idle.Reset(s.Limits.Idle) }}, min(pty.Window.Width, s.Limits.Columns), min(pty.Window.Height, s.Limits.Rows))
	go func() {
		for size := range resizes {
			stream.Resize(min(size.Width, s.Limits.Columns), min(size.Height, s.Limits.Rows))
		}
	}()
	screen, err := term.Open(stream, profileOf(pty.Term, session.Environ()), s.Limits.Paste, term.UnmarkedPastes(pasted.StartsPattern))
	if err == nil {
		defer screen.Fini()
		err = s.edit(visit, screen, b, displayName(session.User()), key)
	}
	if err != nil {
		log.Error("the editor failed", "cause", err)
		end(errors.New("the editor failed; the board is kept"))
	}
	log.Info("disconnected", "cause", context.Cause(visit))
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

func (s *Server) edit(ctx context.Context, screen *term.Screen, b *servedBoard, name, key string) error {
	seat := b.room.Join(name, key == b.owner)
	defer seat.Leave()
	opened := store.Opened{Stem: b.name}
	opened.View = b.view.Load()
	return editor.Run(ctx, editor.Options{
		Screen: screen, State: b.state, Seat: seat, Opened: opened, Config: config.Default(), Memory: s.Limits.Memory / 2,
		Folder:  store.Folder{Root: b.files, MaxBytes: s.Limits.FileBytes, MaxFiles: s.Limits.Files},
		Library: s.library, Left: b.view.Store,
	})
}

// profileOf describes the client's terminal from what the client sent.
func profileOf(name string, environment []string) term.Profile {
	return term.ProfileOf(func(key string) string {
		if key == "TERM" {
			return name
		}
		for _, pair := range slices.Backward(environment) {
			if value, found := strings.CutPrefix(pair, key+"="); found {
				return value
			}
		}
		return ""
	})
}

// displayName is only a label. Rights go by the key.
func displayName(user string) string {
	name := slices.DeleteFunc([]rune(user), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
	})
	return cmp.Or(string(name[:min(len(name), maxNameLength)]), "guest")
}
