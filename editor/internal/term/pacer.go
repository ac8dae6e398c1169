package term

import (
	"sync"
	"time"
)

// A terminal answers these when it has shown everything sent before them.
const (
	askStatus   = "\x1b[5n"
	askPosition = "\x1b[6n"
)

// A pacer knows how much of the output is still on its way.
//
// A write that blocks comes far too late, because SSH buffers megabytes. So
// each write ends by asking for the terminal's status, and the answer is its
// receipt. Receipts are all alike, so a lost one would leave the count behind
// for ever. After a long silence the pacer therefore asks for the cursor's
// position instead, and that answer accounts for everything before it.
type pacer struct {
	changed chan struct{}

	mu        sync.Mutex
	sent      int64
	delivered int64
	asked     []write // that end in an open askStatus
	gauge     gauge
	resyncAt  int64     // sent, at the open askPosition; 0 if there is none
	answers   bool      // whether the terminal has ever answered
	lastHeard time.Time // the last question or answer
	idleAt    time.Time // when the link should have carried everything
}

// A write is some bytes that went to the link together.
type write struct {
	size int
	end  int64 // the pacer's sent, after it
	at   time.Time
}

func newPacer() *pacer { return &pacer{changed: make(chan struct{}, 1)} }

// recordWrite accounts for bytes about to be written, and appends the question.
func (p *pacer) recordWrite(out []byte, now time.Time) []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.occupy(len(out), now)
	if p.sent == 0 { // it goes alone, so that its receipt gives the latency
		p.idleAt = now.Add(firstWriteAlone)
	}
	p.sent += int64(len(out))
	if p.isSilent() {
		return out
	}
	p.asked, p.lastHeard = append(p.asked, write{len(out), p.sent, now}), now
	return append(out, askStatus...)
}

// occupy gives the link some bytes to carry, from a time on.
func (p *pacer) occupy(bytes int, from time.Time) {
	if p.idleAt.Before(from) {
		p.idleAt = from
	}
	p.idleAt = p.idleAt.Add(p.timeFor(bytes))
}

// isSilent reports whether the terminal has been given up as one that never answers.
func (p *pacer) isSilent() bool { return !p.answers && len(p.asked) >= maxUnanswered }

func (p *pacer) timeFor(bytes int) time.Duration {
	if p.isSilent() {
		return time.Duration(bytes) * assumedByteTime
	}
	return p.gauge.timeFor(bytes)
}

// bytesIn returns how many bytes the link carries in some time.
func (p *pacer) bytesIn(span time.Duration) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isSilent() {
		return int(span / assumedByteTime)
	}
	return p.gauge.bytesIn(span)
}

// delay returns how long to wait before calling again, or 0 if the link has
// room. With resync set, the caller must first write askPosition.
func (p *pacer) delay(now time.Time) (wait time.Duration, resync bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// On a long link the last write has gone, and queues behind nothing, well before its receipt comes.
	latency := p.gauge.latency
	window := int64(max(maxInFlight, p.gauge.bytesIn(latency+min(2*writeTime, 4*latency))))
	if p.answers && len(p.asked) > 0 && p.sent-p.delivered > window {
		patience := p.lastHeard.Add(receiptWait).Sub(now)
		if patience > 0 {
			return patience, false
		}
		p.resyncAt, p.lastHeard = p.sent, now
		return receiptWait, true
	}
	return max(p.idleAt.Sub(now)-backlogTime, 0), false
}

// A receipt is a terminal's answer to one of our questions.
type receipt int

const (
	noReceipt receipt = iota
	statusReceipt
	positionReceipt
	tmuxReceipt     // to askIdentity
	holdsEscReceipt // likewise, from a GNU screen in which the mouse costs the Esc key
)

func (p *pacer) receive(r receipt) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	switch {
	case r == statusReceipt && len(p.asked) > 0:
		p.gauge.record(p.asked[0].size, p.asked[0].at, now)
		p.delivered, p.answers = p.asked[0].end, true
	case r == positionReceipt && p.resyncAt != 0:
		p.delivered, p.resyncAt = max(p.delivered, p.resyncAt), 0
	default:
		return
	}
	for len(p.asked) > 0 && p.asked[0].end <= p.delivered {
		p.asked = p.asked[1:]
	}
	p.idleAt = now.Add(-p.gauge.latency) // when the link had carried what is now confirmed
	for _, w := range p.asked {
		p.occupy(w.size, w.at)
	}
	p.lastHeard = now
	notify(p.changed)
}

// outstanding reports whether an answer is due, and whether one ever came.
func (p *pacer) outstanding() (due, answers bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.asked) > 0 || p.resyncAt != 0, p.answers
}

// forgetQuestions gives up on the open questions.
func (p *pacer) forgetQuestions() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.asked, p.resyncAt, p.delivered = nil, 0, p.sent
}

// notify leaves a token in a channel of capacity one.
func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
