package term

import "sync"

// A view is what fills the screen: a frame, or else bare text.
type view struct {
	frame frame
	base  packedStyle
	bare  bool
	ascii bool
	text  string
}

// requests is what the painter has been asked to do since it last looked.
type requests struct {
	show      bool
	repaint   bool
	bell      bool
	clipboard []byte
	motion    bool // a setting, which outlasts collect
}

// A mailbox holds the latest view and requests, so the UI goroutine never waits
// for more than an exchange of pointers.
type mailbox struct {
	filled chan struct{}

	mu       sync.Mutex
	requests requests
	view     view
}

func newMailbox() *mailbox { return &mailbox{filled: make(chan struct{}, 1)} }

func (m *mailbox) post(change func(*requests, *view)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.requests, &m.view)
	notify(m.filled)
}

func (m *mailbox) setMotion(on bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.requests.motion != on {
		m.requests.motion = on
		notify(m.filled)
	}
}

// collect returns the requests. If there is a new view, it trades current for it.
func (m *mailbox) collect(current *view) requests {
	m.mu.Lock()
	defer m.mu.Unlock()
	o := m.requests
	m.requests = requests{motion: o.motion}
	if o.show {
		*current, m.view = m.view, *current
	}
	return o
}
