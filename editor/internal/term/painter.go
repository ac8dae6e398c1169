package term

import "time"

// A painter is the only goroutine that writes to the terminal.
type painter struct {
	link    *link
	dialect dialect
	encoder encoder
	pacer   *pacer
	mailbox *mailbox

	ready   chan struct{}
	pauses  chan chan error
	closing <-chan struct{}

	view      view
	onCanvas  bool
	nextFrame time.Time
	buf       []byte
}

func (p *painter) run() {
	p.enter()
	defer p.leave()
	timer := time.NewTimer(0)
	defer timer.Stop()
	var mail, owesToken bool
	for {
		timer.Stop()
		if mail || owesToken {
			switch wait := p.delay(); {
			case wait > 0:
				timer.Reset(wait)
			case mail:
				mail, owesToken = false, p.paint() || owesToken
				continue
			default:
				owesToken = false
				nudge(p.ready)
			}
		}
		select {
		case <-p.mailbox.filled:
			mail = true
		case <-p.pacer.changed:
		case <-timer.C:
		case result := <-p.pauses:
			result <- p.pause()
		case <-p.link.job.continued:
			p.retake()
		case <-p.closing:
			return
		}
	}
}

// delay returns how long it is until the next frame may go, as far as is known.
func (p *painter) delay() time.Duration {
	now := time.Now()
	wait, audit := p.pacer.delay(now)
	if audit {
		p.link.write([]byte(askPosition))
	}
	return max(wait, p.nextFrame.Sub(now))
}

// paint carries out the orders, and reports whether they included a new view.
func (p *painter) paint() bool {
	o := p.mailbox.collect(&p.view)
	out := p.buf[:0]
	if o.repaint {
		p.encoder.forget()
	}
	if o.show {
		p.nextFrame = time.Now().Add(frameInterval)
		out = p.appendView(out)
	}
	if o.bell {
		out = append(out, '\a')
	}
	if o.clipboard != nil {
		out = p.dialect.appendClipboard(out, o.clipboard)
	}
	p.send(out)
	return o.show
}

func (p *painter) appendView(out []byte) []byte {
	if p.view.bare {
		if p.onCanvas {
			out, p.onCanvas = append(out, p.dialect.leaveCanvas()...), false
		}
		return p.dialect.appendBare(out, p.view.text, p.link.size().Y)
	}
	if !p.onCanvas {
		// The shell's prompt will come back to where the bare text ended.
		out = p.appendEnterCanvas(append(out, "\r\n"...))
	}
	return p.encoder.appendFrame(out, &p.view.frame, p.view.base)
}

func (p *painter) appendEnterCanvas(out []byte) []byte {
	p.onCanvas = true
	p.encoder.forget()
	return append(out, p.dialect.enterCanvas()...)
}

func (p *painter) send(out []byte) {
	if len(out) > 0 {
		p.buf = p.pacer.stamp(out, time.Now())
		p.link.write(p.buf)
	}
}

func (p *painter) enter() {
	p.send(p.appendEnterCanvas([]byte(p.dialect.ifMouse(pasteOn))))
}

// leave restores the screen, and waits for the receipts, which would otherwise
// be typed into the shell.
func (p *painter) leave() {
	out := []byte(p.dialect.ifMouse(pasteOff))
	if o := p.mailbox.collect(&p.view); o.clipboard != nil {
		out = p.dialect.appendClipboard(out, o.clipboard)
	}
	if p.onCanvas {
		out = append(out, p.dialect.leaveCanvas()...)
	} else {
		out = append(out, "\r\n"...)
	}
	p.send(out)

	defer p.pacer.writeOff()
	for start := time.Now(); ; {
		due, answers := p.pacer.outstanding()
		if !due {
			return
		}
		patience := silentLeaveWait
		if answers {
			patience = leaveWait
		}
		select {
		case <-p.pacer.changed:
		case <-p.link.gone:
			return
		case <-time.After(patience - time.Since(start)):
			return
		}
	}
}

// pause gives the terminal to the shell until the process is continued.
func (p *painter) pause() error {
	p.leave()
	err := p.link.pause(p.link.job.stop)
	p.enter()
	p.send(p.appendView(p.buf[:0]))
	// Leaving empties the mailbox, and each Show in it is owed a token.
	nudge(p.ready)
	return err
}

// retake undoes what a shell did to the terminal while the process was stopped
// from outside. If that fails the link is gone, which ends the events.
func (p *painter) retake() {
	p.pacer.writeOff() // the shell has read any receipts
	if p.link.pause(func() error { return nil }) == nil {
		p.link.write([]byte(p.dialect.leaveCanvas()))
		p.enter()
		p.send(p.appendView(p.buf[:0]))
	}
}
