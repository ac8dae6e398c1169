// Package termtest is a terminal for tests: an emulator at the far end of a
// link that can be slow, stalled or cut. It must not know what program is at
// the other end. It works under testing/synctest.
package termtest

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// Terminal is a fake terminal. Its methods may be called from any goroutine.
type Terminal struct {
	output *queue // from the program
	input  *queue // to the program
	done   chan struct{}

	mu        sync.Mutex
	emulator  *vt.Emulator
	raw       bytes.Buffer
	modes     map[int]bool
	clipboard string
	rate      int
	lag       time.Duration
	mute      bool
	resized   func(w, h int)
	graphics  *graphics // nil unless it shows any
}

// New returns a terminal of w columns and h rows, for a program to use through
// Conn. Its goroutine ends when either side closes.
func New(w, h int) *Terminal {
	const sshWindow = 2 << 20
	t := &Terminal{
		output:   newQueue(sshWindow),
		input:    newQueue(unbounded),
		done:     make(chan struct{}),
		emulator: vt.NewEmulator(w, h),
		modes:    map[int]bool{modeWrap: true},
	}
	// The emulator's own answers would block until they were read, and its
	// status report is not the one that real terminals send.
	answers, ok := t.emulator.InputPipe().(io.Closer)
	if ok {
		_ = answers.Close()
	}
	t.emulator.RegisterCsiHandler('n', t.answer)
	t.emulator.RegisterOscHandler(52, t.copy)
	t.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(m ansi.Mode) { t.modes[m.Mode()] = true },
		DisableMode: func(m ansi.Mode) { t.modes[m.Mode()] = false },
	})
	go t.display()
	return t
}

// Attach returns a terminal for the program at the far end of rw, such as a pty
// or an SSH session. Close closes rw too, if it is an io.Closer.
func Attach(rw io.ReadWriter, w, h int) *Terminal {
	t := New(w, h)
	// Either copy ends with an error when its side hangs up, which is no fault.
	go func() {
		_, _ = io.Copy(t.output, rw)
		t.output.close()
	}()
	go func() {
		_, _ = io.Copy(rw, t.input)
		closer, ok := rw.(io.Closer)
		if ok {
			_ = closer.Close()
		}
	}()
	return t
}

func (t *Terminal) display() {
	defer close(t.done)
	const packet = 1024
	buf := make([]byte, packet)
	var free time.Time // when the throttled link has carried all that it was given
	for {
		idle := t.output.len() == 0
		n, err := t.output.Read(buf)
		if err != nil {
			return
		}
		t.mu.Lock()
		rate := t.rate
		t.mu.Unlock()
		if rate > 0 {
			if idle || time.Since(free) > 50*time.Millisecond {
				free = time.Now()
			}
			free = free.Add(time.Duration(n) * time.Second / time.Duration(rate))
			time.Sleep(time.Until(free))
		}
		t.mu.Lock()
		t.raw.Write(buf[:n])
		_, _ = t.emulator.Write(buf[:n]) // fails only once closed, and it never is
		t.mu.Unlock()
	}
}

func (t *Terminal) answer(params ansi.Params) bool {
	question, _, _ := params.Param(0, 0)
	switch {
	case t.mute:
	case question == 5 && t.lag > 0:
		time.AfterFunc(t.lag, func() { t.Send("\x1b[0n") })
	case question == 5:
		t.Send("\x1b[0n")
	case question == 6:
		at := t.emulator.CursorPosition()
		t.Send(fmt.Sprintf("\x1b[%d;%dR", at.Y+1, at.X+1))
	}
	return true
}

func (t *Terminal) copy(command []byte) bool {
	encoded := command[bytes.LastIndexByte(command, ';')+1:]
	text, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err == nil {
		t.clipboard = string(text)
	}
	return true
}

type conn struct {
	io.Reader
	io.Writer
	terminal *Terminal
}

func (c conn) Close() error {
	c.terminal.input.close()
	c.terminal.output.close()
	return nil
}

// Conn returns the program's end of the link.
func (t *Terminal) Conn() io.ReadWriteCloser { return conn{t.input, t.output, t} }

// Send gives the program raw input. It never blocks, and after either side has
// closed it does nothing.
func (t *Terminal) Send(input string) { _, _ = io.WriteString(t.input, input) }

// Type sends a story of keys, spelled as for Keys.
func (t *Terminal) Type(story string) { t.Send(Keys(story)) }

// Paste sends text as a bracketed paste.
func (t *Terminal) Paste(text string) { t.Send("\x1b[200~" + text + "\x1b[201~") }

// OnResize sets how Resize tells the program, such as a Stream's Resize.
func (t *Terminal) OnResize(resized func(w, h int)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.resized = resized
}

// Resize changes the window's size.
func (t *Terminal) Resize(w, h int) {
	t.mu.Lock()
	t.emulator.Resize(w, h)
	resized := t.resized
	t.mu.Unlock()
	if resized != nil {
		resized(w, h)
	}
}

// Throttle limits the link to so many bytes a second, or with 0 frees it. As
// with SSH, the program can write 2 MiB ahead before it notices.
func (t *Terminal) Throttle(bytesPerSecond int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rate = bytesPerSecond
}

// Lag makes each receipt so much later, as on a long link.
func (t *Terminal) Lag(by time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lag = by
}

// Mute sets whether the terminal ignores the program's questions.
func (t *Terminal) Mute(mute bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.mute = mute
}

// Stall blocks the program's writes, as if every buffer on the way were full.
// Input still gets through.
func (t *Terminal) Stall() { t.output.stall(true) }

// Resume ends a Stall.
func (t *Terminal) Resume() { t.output.stall(false) }

// Close hangs up. What the screen showed can still be read.
func (t *Terminal) Close() {
	t.input.close()
	t.output.close()
	t.output.discard()
	<-t.done
}

// Done is closed when the link has closed and all its output has been shown.
func (t *Terminal) Done() <-chan struct{} { return t.done }
