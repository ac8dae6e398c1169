package term

import (
	"sync/atomic"
	"time"
)

// A painter is the only goroutine that writes to the terminal.
type painter struct {
	link     *link
	features features
	encoder  encoder
	pacer    *pacer
	mailbox  *mailbox
	survey   *survey
	tooSlow  *atomic.Bool // for the moving pictures, until they stop

	ready   chan struct{}
	pauses  chan chan error
	closing <-chan struct{}

	view        view
	unfinished  bool // whether some of the view has yet to be sent
	fullScreen  bool
	wantsMotion bool        // whether the program asked for reports of mouse motion
	hasMotion   bool        // whether the terminal has been told so
	isTmux      atomic.Bool // the terminal said so itself
	holdsEsc    atomic.Bool // likewise
	nextFrame   time.Time
	buf         []byte
}

func (p *painter) run() {
	p.enter()
	defer p.leave()
	timer := time.NewTimer(0)
	defer timer.Stop()
	var mail, owesToken bool
	for {
		timer.Stop()
		if mail || owesToken || p.unfinished {
			wait := p.delay()
			switch {
			case wait > 0:
				timer.Reset(wait)
			case mail || p.unfinished:
				showed := p.paint()
				mail = false
				owesToken = owesToken || showed
				continue
			default:
				owesToken = false
				notify(p.ready)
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

// receive takes the terminal's answers. The decoder calls it, on its own goroutine.
func (p *painter) receive(r receipt) {
	switch r {
	case tmuxReceipt:
		p.isTmux.Store(true)
	case holdsEscReceipt:
		p.holdsEsc.Store(true)
		notify(p.mailbox.filled)
	default:
		p.pacer.receive(r)
	}
}

// delay returns how long it is until the next frame may go, as far as is known.
func (p *painter) delay() time.Duration {
	now := time.Now()
	wait, resync := p.pacer.delay(now)
	if resync {
		p.link.write([]byte(askPosition))
	}
	if p.unfinished {
		return wait
	}
	return max(wait, p.nextFrame.Sub(now))
}

// paint carries out the requests, and reports whether they included a new view.
func (p *painter) paint() bool {
	o := p.mailbox.collect(&p.view)
	out := p.buf[:0]
	if p.holdsEsc.Load() && p.features.mouse {
		// Otherwise Esc would cancel nothing, and could not be told from Alt.
		out = append(out, mouseOff...)
		p.features.mouse = false
	}
	if o.repaint {
		p.encoder.forget()
		out = append(out, p.survey.questionsAfterResize()...)
	}
	switch {
	case o.show:
		p.nextFrame = time.Now().Add(frameInterval)
		out = p.appendView(out)
	case p.unfinished:
		out = p.appendMore(out)
	}
	p.wantsMotion = o.motion
	out = p.appendMotionMode(out)
	if o.bell {
		out = append(out, '\a')
	}
	out = p.appendClipboard(out, o.clipboard)
	p.send(out)
	return o.show
}

func (p *painter) appendView(out []byte) []byte {
	if p.view.ascii != p.features.ascii {
		p.features.ascii, p.encoder.features.ascii = p.view.ascii, p.view.ascii
		p.encoder.forget() // a terminal that garbled Unicode shows something else than was sent
	}
	if p.view.bare {
		if p.fullScreen {
			out = p.appendLeaveFullScreen(out)
		}
		return p.features.appendBare(out, p.view.text, p.link.size().Y)
	}
	if !p.fullScreen {
		// The shell's prompt will come back to where the bare text ended.
		out = p.appendEnterFullScreen(append(out, "\r\n"...))
	}
	if questions := p.survey.questions(p.view.frame.graphics); questions != "" {
		// A terminal may print what it does not understand.
		out = append(out, csi+"H"+questions...)
		p.encoder.forgetTopRow()
	}
	if !p.view.frame.moving {
		p.tooSlow.Store(false)
	}
	p.encoder.aim(&p.view.frame, p.view.base, !p.tooSlow.Load())
	return p.appendMore(out)
}

// appendMore appends as much of the frame as one write may hold.
func (p *painter) appendMore(out []byte) []byte {
	out, done := p.encoder.appendChanges(out, max(leastWrite, p.pacer.bytesIn(writeTime)))
	if p.view.frame.moving && p.encoder.pixelBytes > p.pacer.bytesIn(movingFrameTime) && !p.tooSlow.Swap(true) {
		p.encoder.aim(&p.view.frame, p.view.base, false)
		done = false
	}
	if p.unfinished = !done; done {
		p.encoder.pixelBytes = 0
	}
	return out
}

func (p *painter) appendLeaveFullScreen(out []byte) []byte {
	p.fullScreen, p.unfinished = false, false
	return append(p.encoder.appendErasePictures(out), p.features.leaveFullScreen()...)
}

func (p *painter) appendEnterFullScreen(out []byte) []byte {
	p.fullScreen, p.hasMotion = true, false
	p.encoder.forget()
	out = append(out, p.features.enterFullScreen()...)
	return p.appendMotionMode(out)
}

func (p *painter) appendMotionMode(out []byte) []byte {
	if !p.fullScreen || p.hasMotion == p.wantsMotion {
		return out
	}
	p.hasMotion = p.wantsMotion
	if p.hasMotion {
		return append(out, p.features.ifMouse(motionOn)...)
	}
	return append(out, p.features.ifMouse(motionOff)...)
}

func (p *painter) appendClipboard(out, data []byte) []byte {
	switch {
	case data == nil:
		return out
	case p.features.maybeGNUScreen && !p.isTmux.Load():
		return appendCopyForGNUScreen(out, data)
	}
	return appendCopy(out, data)
}

func (p *painter) send(out []byte) {
	if len(out) > 0 {
		p.buf = p.pacer.recordWrite(out, time.Now())
		p.link.write(p.buf)
	}
}

func (p *painter) enter() {
	p.send(p.appendEnterFullScreen([]byte(p.features.startInput())))
}

// leave restores the screen, and waits for the receipts, which would otherwise
// be typed into the shell.
func (p *painter) leave() {
	out := []byte(p.features.stopInput())
	last := p.mailbox.collect(&p.view)
	out = p.appendClipboard(out, last.clipboard)
	if p.fullScreen {
		out = p.appendLeaveFullScreen(out)
	} else {
		out = append(out, "\r\n"...)
	}
	p.send(out)

	defer p.pacer.forgetQuestions()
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
	notify(p.ready)
	return err
}

// retake undoes what a shell did to the terminal while the process was stopped
// from outside. If that fails the link is gone, which ends the events.
func (p *painter) retake() {
	p.pacer.forgetQuestions() // the shell has read any receipts
	if err := p.link.pause(func() error { return nil }); err != nil {
		return
	}
	p.link.write(p.appendLeaveFullScreen(nil))
	p.enter()
	p.send(p.appendView(p.buf[:0]))
}
