package serve

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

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
	here, err := s.firstVisit(strings.TrimSpace(s.RawCommand()))
	if err != nil {
		return err
	}
	limits := s.server.Limits
	stream := term.NewStream(s, min(pty.Window.Width, limits.Columns), min(pty.Window.Height, limits.Rows))
	stream.CharacterSize = connectionOf(s.Context()).characterSize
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
	defer s.server.hall.endCallIf(func(c *call) bool { return c.teacher == s })
	for here != nil {
		s.log.Info("connected", "board", here.board.folder)
		here, err = here.run(screen)
	}
	if err != nil {
		s.log.Error("the editor failed", "cause", err)
		s.end(errors.New("the editor failed; the board is kept"))
	}
	s.logEnd(nil)
	return nil
}

// handoutsIndex is the file in which what the handouts hold is cached.
const handoutsIndex = "handouts.index"

// A visit is one person's stay on one board. It is the editor's room.Host.
type visit struct {
	*session
	destination
	open     *openBoard
	folder   store.Folder
	greeting string
	wasSent  bool   // whether the person came by somebody else's doing
	wanted   string // a board that the person asked for, and that is not there

	answered atomic.Pointer[call] // the last that they have come to
	back     *destination         // where they were, if a call has brought them here

	stop context.CancelFunc // ends the editor
	mu   sync.Mutex
	next *visit
	over bool
}

// firstVisit opens the board that the SSH command names. If there is none it opens the
// person's own, where the editor asks whether to make it.
func (s *session) firstVisit(address string) (*visit, error) {
	to, err := s.resolve(address)
	missing, couldBe := errors.AsType[room.NoBoard](err)
	if couldBe {
		to, err = s.own()
	}
	if err != nil {
		return nil, err
	}
	v, err := s.arrive(to)
	if err == nil {
		v.wanted = missing.Name
	}
	return v, err
}

// arrive opens a board, which the person must later leave.
func (s *session) arrive(to destination) (v *visit, err error) {
	v = &visit{session: s, destination: to}
	v.open, err = to.board.join(cmp.Or(to.holder, s.person.Key))
	if err != nil {
		return nil, err
	}
	v.folder, err = s.filesOn(to)
	if err != nil {
		v.leave()
		return nil, err
	}
	return v, nil
}

func (v *visit) leave() {
	v.board.leave()
	if err := v.server.boards.putAwayIfDeleted(v.board); err != nil {
		v.log.Error("cannot delete a board", "board", v.board.folder, "cause", err)
	}
}

// isGuest reports whether this is a student who has been called to someone's own board.
func (v *visit) isGuest() bool { return v.isAnothers() && !v.person.Teacher }

// run edits the board and leaves it. It returns the next visit, or nil for none.
func (v *visit) run(screen *term.Screen) (*visit, error) {
	ctx, stop := context.WithCancel(v.ctx)
	v.stop = stop
	defer v.leave()
	person := room.Person{Name: v.label(), Owner: v.person.Key == v.open.owner && !v.isGuest(), Teacher: v.person.Teacher, Guest: v.isGuest()}
	seat := v.open.room.Admit(person, room.Arrival{Host: v, Address: v.address, Title: v.title(), Greeting: v.greeting, Wanted: v.wanted})
	defer seat.Leave()

	changes, leaveHall := v.server.hall.enter(v)
	defer leaveHall()
	var heeding sync.WaitGroup
	defer heeding.Wait()
	defer stop()
	heeding.Go(func() {
		defer v.server.survive(connectionOf(v.Context()))
		v.heed(ctx, changes)
	})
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
		Folder: v.folder, Library: v.server.library, Recovery: v.folder.Recovery, Journal: v.open.journal,
	}
	o.Opened.Stem = path.Base(cmp.Or(v.address, ownName))
	o.Opened.View = v.open.view.Load()
	if v.server.handouts != nil {
		o.LibraryFolders, o.LibraryIndex = []string{v.server.handouts.Name()}, filepath.Join(v.server.Dir, handoutsIndex)
	}
	if v.isGuest() { // the board's past is its owner's
		o.Journal = nil
	}
	o.More, o.Interrupted = v.remains.OtherTabs, v.wasSent && v.remains.InDialog
	v.remains = editor.Remains{}
	o.Left = func(remains editor.Remains) {
		v.remains = remains
		if !v.isAnothers() { // a student finds their view as they left it
			v.open.view.Store(remains.View)
		}
	}
	return o
}

// Visit opens another board, and ends the editor so that it starts again there.
func (v *visit) Visit(ctx context.Context, address string) error {
	to, err := v.resolve(address)
	if err != nil {
		return err
	}
	return v.goTo(ctx, to, "")
}

// Make is Visit for a shared board that may not be there yet.
func (v *visit) Make(ctx context.Context, name string) error {
	err := v.Visit(ctx, name)
	missing, couldBe := errors.AsType[room.NoBoard](err)
	if !couldBe {
		return err
	}
	b, err := v.server.boards.makeShared(missing.Name, v.person.Key)
	if err != nil {
		return err
	}
	v.log.Info("made a board", "board", b.folder)
	return v.goTo(ctx, sharedAt(b), b.name+" is a new shared board, which saves itself; :delete-board takes it away")
}

// goTo is a move of the person's own, which takes them out of any call that they have answered.
func (v *visit) goTo(ctx context.Context, to destination, greeting string) error {
	if to.board == v.board {
		return errors.New("you are on that board now")
	}
	next, err := v.arrive(to)
	if err != nil {
		return err
	}
	next.greeting = greeting
	next.answered.Store(v.answered.Load())
	return v.goOn(ctx, next)
}

// goOn ends the editor, so that it starts again on the next board. If it has ended already,
// that board is left again.
func (v *visit) goOn(ctx context.Context, next *visit) error {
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
