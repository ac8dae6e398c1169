package term

import "time"

// A gauge estimates a link's speed from the times at which its receipts come.
//
// A receipt is late by the link's latency, which any write has, and by the time that the
// link spent on this write's bytes. That began when the write arrived, or when the one
// before had ended.
type gauge struct {
	latency     time.Duration // 0 until a receipt has come
	lastReceipt time.Time

	bytes, seconds float64 // sums over the large writes, in which the recent count most

	// proven is a speed that a whole round trip has lately reached, so the link is no
	// slower. It keeps a terminal's hiccup from passing for a slow link.
	proven   float64
	provenAt time.Time
}

// record takes the receipt of a write.
func (g *gauge) record(size int, sent, now time.Time) {
	trip := max(now.Sub(sent), time.Microsecond)
	switch {
	case g.latency == 0, trip < g.latency:
		g.latency = trip
	case g.lastReceipt.After(sent): // it may have queued
	case size < measurableWrite, g.bytesIn(writeTime) < leastWrite: // no smaller write would be quicker
		g.latency += (trip - g.latency) / 8
	}
	busy := max(min(trip-g.latency, now.Sub(g.lastReceipt)), time.Microsecond)
	if size >= measurableWrite {
		if busy > max(writeTime, 2*g.timeFor(size)) { // the link has slowed
			g.bytes, g.seconds, g.proven = 0, 0, 0
		}
		g.bytes, g.seconds = g.bytes*3/4+float64(size), g.seconds*3/4+busy.Seconds()
	}
	if speed := float64(size) / trip.Seconds(); speed >= g.proven || size >= measurableWrite && now.Sub(g.provenAt) > provenFor {
		g.proven, g.provenAt = speed, now
	}
	g.lastReceipt = now
}

// speed returns the bytes that the link carries in a second.
func (g *gauge) speed() float64 {
	if g.bytes == 0 {
		return max(g.proven, slowLink)
	}
	return max(g.proven, g.bytes/g.seconds)
}

// bytesIn returns how many bytes the link carries in some time.
func (g *gauge) bytesIn(span time.Duration) int { return int(min(g.speed()*span.Seconds(), 1<<30)) }

// timeFor returns how long the link takes over some bytes.
func (g *gauge) timeFor(bytes int) time.Duration {
	return time.Duration(float64(bytes) / g.speed() * float64(time.Second))
}
