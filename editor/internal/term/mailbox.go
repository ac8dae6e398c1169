package term

import "sync"

// A view is what fills the screen: a frame, or else bare text.
type view struct {
	frame frame
	base  look
	bare  bool
	text  string
}

// orders is what the painter has been asked to do since it last looked.
type orders struct {
	show      bool
	repaint   bool
	bell      bool
	clipboard []byte
}

// A mailbox holds the latest view and orders, so the UI goroutine never waits
// for more than an exchange of pointers.
type mailbox struct {
	filled chan struct{}

	mu     sync.Mutex
	orders orders
	view   view
}

func newMailbox() *mailbox { return &mailbox{filled: make(chan struct{}, 1)} }

func (m *mailbox) post(change func(*orders, *view)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.orders, &m.view)
	nudge(m.filled)
}

// collect returns the orders. If there is a new view, it trades current for it.
func (m *mailbox) collect(current *view) orders {
	m.mu.Lock()
	defer m.mu.Unlock()
	o := m.orders
	m.orders = orders{}
	if o.show {
		*current, m.view = m.view, *current
	}
	return o
}
