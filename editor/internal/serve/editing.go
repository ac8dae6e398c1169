package serve

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"vie/editor"
	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/term"
	"vie/editor/internal/term/pasted"
	"vie/editor/internal/workspace/room"
)

// edit runs the editor, on one board after another. It returns an error only if
// that cannot start.
func (s *session) edit() error {
	pty, resizes, hasPty := s.Pty()
	if !hasPty {
		return errors.New("the editor needs a terminal; connect with ssh -t")
	}
	here, err := s.arrive(strings.TrimSpace(s.RawCommand()))
	if err != nil {
		return err
	}
	limits := s.server.Limits
	stream := term.NewStream(s, min(pty.Window.Width, limits.Columns), min(pty.Window.Height, limits.Rows))
	go func() {
		for size := range resizes {
			stream.Resize(min(size.Width, limits.Columns), min(size.Height, limits.Rows))
		}
	}()
	screen, err := term.Open(stream, profileOf(pty.Term, s.Environ()), limits.Paste, term.UnmarkedPastes(pasted.StartsPattern))
	if err != nil {
		here.leave()
		return err
	}
	defer screen.Fini()
	for here != nil {
		s.log.Info("connected", "board", here.board.folder)
		here, err = here.run(screen)
	}
	if err != nil {
		s.log.Error("the editor failed", "cause", err)
		s.end(errors.New("the editor failed; the board is kept"))
	}
	s.log.Info("disconnected", "cause", context.Cause(s.ctx))
	return nil
}

// A visit is one person's stay on one board. It is the editor's room.Host.
type visit struct {
	*session
	destination
	open   *openBoard
	isNew  bool
	folder store.Folder

	stop context.CancelFunc // ends the editor
	mu   sync.Mutex
	next *visit
	over bool
}

// arrive opens a board, which the person must later leave.
func (s *session) arrive(address string) (*visit, error) {
	to, err := s.resolve(address)
	if err != nil {
		return nil, err
	}
	v := &visit{session: s, destination: to}
	v.folder, err = s.folderOf(to.board)
	if err != nil {
		return nil, err
	}
	v.open, v.isNew, err = to.board.join(cmp.Or(to.holder, s.person.Key))
	if err != nil {
		_ = v.folder.Root.Close()
		return nil, err
	}
	return v, nil
}

func (v *visit) leave() {
	_ = v.folder.Root.Close()
	v.board.leave()
}

// run edits the board and leaves it. It returns the next visit, or nil for none.
func (v *visit) run(screen *term.Screen) (*visit, error) {
	ctx, stop := context.WithCancel(v.ctx)
	v.stop = stop
	defer stop()
	defer v.leave()
	seat := v.open.room.Admit(room.Arrival{
		Person:  room.Person{Name: v.server.roster.Label(v.person, v.User()), Owner: v.person.Key == v.open.owner, Teacher: v.person.Teacher},
		Address: v.address,
		MadeIt:  v.isNew && path.Dir(v.board.folder) == sharedFolder,
		Host:    v,
	})
	defer seat.Leave()
	err := editor.Run(ctx, v.options(screen, seat))

	next := v.finish()
	if next != nil && (err != nil || v.ctx.Err() != nil) {
		next.leave()
		next = nil
	}
	return next, err
}

func (v *visit) options(screen *term.Screen, seat *room.Seat) editor.Options {
	o := editor.Options{
		Screen: screen, State: v.open.state, Seat: seat, Config: config.Default(), Memory: v.server.Limits.Memory,
		Folder: v.folder, Library: v.server.library, Recovery: v.board.recovery(), Journal: v.open.journal,
	}
	o.Opened.Stem = path.Base(seat.Board())
	o.Opened.View = v.open.view.Load()
	if v.server.handouts != nil {
		o.LibraryFolders = []string{v.server.handouts.Name()}
	}
	if !strings.HasPrefix(v.address, classPrefix) { // a student finds their view as they left it
		o.Left = v.open.view.Store
	}
	return o
}

// Visit opens another board, and ends the editor so that it starts again there.
func (v *visit) Visit(ctx context.Context, address string) error {
	next, err := v.arrive(address)
	if err != nil {
		return err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if ctx.Err() != nil || v.over || v.next != nil {
		next.leave()
		return ctx.Err()
	}
	v.next = next
	v.stop()
	return nil
}

// finish returns where the person goes from here, or nil.
func (v *visit) finish() *visit {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.over = true
	return v.next
}

// profileOf describes the client's terminal from what the client sent.
func profileOf(name string, environment []string) term.Profile {
	return term.ProfileOf(func(key string) string {
		if key == "TERM" {
			return name
		}
		for _, pair := range slices.Backward(environment) {
			value, found := strings.CutPrefix(pair, key+"=")
			if found {
				return value
			}
		}
		return ""
	})
}
