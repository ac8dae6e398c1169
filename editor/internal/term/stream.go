package term

import (
	"image"
	"io"
	"sync"

	"github.com/gdamore/tcell/v2"
)

// Stream is a Tty whose terminal is at the far end of a connection, already in
// raw mode. It is meant for Open: only Close interrupts its Read.
type Stream struct {
	io.ReadWriteCloser
	// CharacterSize, if set before Open, gives that in pixels as the connection reports it.
	CharacterSize func() image.Point

	mu      sync.Mutex
	size    tcell.WindowSize
	resized func()
}

var _ tcell.Tty = (*Stream)(nil)

// NewStream returns a Tty of w columns and h rows. Closing rw must end any
// Read or Write that is blocked on it.
func NewStream(rw io.ReadWriteCloser, w, h int) *Stream {
	return &Stream{ReadWriteCloser: rw, size: tcell.WindowSize{Width: w, Height: h}}
}

// Resize passes on a change of the far window. It never blocks.
func (s *Stream) Resize(w, h int) {
	size := tcell.WindowSize{Width: w, Height: h}
	s.mu.Lock()
	changed, resized := s.size != size, s.resized
	s.size = size
	s.mu.Unlock()
	if changed && resized != nil {
		resized()
	}
}

// WindowSize returns the size last given.
func (s *Stream) WindowSize() (tcell.WindowSize, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	size := s.size
	if s.CharacterSize != nil {
		character := s.CharacterSize()
		size.PixelWidth, size.PixelHeight = size.Width*character.X, size.Height*character.Y
	}
	return size, nil
}

// NotifyResize sets the function that Resize calls.
func (s *Stream) NotifyResize(resized func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resized = resized
}

// Start does nothing: the modes of the terminal are the far end's business.
func (*Stream) Start() error { return nil }

// Stop does nothing, like Start.
func (*Stream) Stop() error { return nil }

// Drain does nothing, like Start.
func (*Stream) Drain() error { return nil }
