package term

import (
	"time"

	"github.com/gdamore/tcell/v2"
)

// Events yields *tcell.EventKey, *tcell.EventMouse, *tcell.EventResize, *Paste,
// *PasteStalled and *PasteCancelled, in order. It is closed when the terminal is gone.
func (s *Screen) Events() <-chan tcell.Event { return s.events }

// listen is the only sender on events, which keeps them in order.
func (s *Screen) listen(d *decoder) {
	defer close(s.events)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		timer.Stop()
		if !d.deadline.IsZero() {
			timer.Reset(time.Until(d.deadline))
		}
		select {
		case input, ok := <-s.link.input:
			if !ok {
				d.finish(time.Now())
				s.link.hangUp()
				return
			}
			d.feed(input, time.Now())
		case <-timer.C:
			// Time spent waiting for a busy UI is no pause on the link.
			select {
			case input, ok := <-s.link.input:
				if ok {
					d.feed(input, time.Now())
					continue
				}
			default:
			}
			d.expire(time.Now())
		case <-s.link.resized:
			size := s.link.measure()
			// Even a window that is back at its old size has lost cells.
			s.mailbox.post(func(o *requests, _ *view) { o.repaint = true })
			s.deliver(tcell.NewEventResize(size.X, size.Y))
		case event := <-s.posted:
			s.deliver(event)
		case <-s.link.gone:
			return
		}
	}
}

// deliver waits for room, which pushes back on the link and loses nothing.
// After Fini nobody is listening, and the receipts behind must still be read.
func (s *Screen) deliver(event tcell.Event) {
	mouse, ok := event.(*tcell.EventMouse)
	if ok {
		// A drag can leave the window.
		x, y := mouse.Position()
		size := s.link.size()
		event = tcell.NewEventMouse(min(x, size.X-1), min(y, size.Y-1), mouse.Buttons(), mouse.Modifiers())
	}
	select {
	case s.events <- event:
	case <-s.closing:
	}
}

// PollEvent waits for the next of Events, and returns nil when they end.
func (s *Screen) PollEvent() tcell.Event { return <-s.events }

// HasPendingEvent reports whether an event is waiting.
func (s *Screen) HasPendingEvent() bool { return len(s.events) > 0 }

// ChannelEvents forwards Events to out until they end or quit closes.
func (s *Screen) ChannelEvents(out chan<- tcell.Event, quit <-chan struct{}) {
	defer close(out)
	for {
		select {
		case event, ok := <-s.events:
			if !ok {
				return
			}
			select {
			case out <- event:
			case <-quit:
				return
			}
		case <-quit:
			return
		}
	}
}

// PostEvent adds to Events, unless too many are waiting.
func (s *Screen) PostEvent(event tcell.Event) error {
	select {
	case s.posted <- event:
		return nil
	default:
		return tcell.ErrEventQFull
	}
}

// PostEventWait adds to Events, waiting for room.
func (s *Screen) PostEventWait(event tcell.Event) {
	select {
	case s.posted <- event:
	case <-s.link.gone:
	}
}
