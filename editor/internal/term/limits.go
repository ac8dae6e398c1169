package term

import "time"

// Output.
const (
	// frameInterval holds the rate to about 60 frames a second.
	frameInterval = 16 * time.Millisecond
	// maxInFlight is how many undelivered bytes may lie ahead of a new frame:
	// a dozen cursor moves, or 16 ms of the assumed link.
	maxInFlight = 2048
	// A write is as much as the link carries in writeTime, and goes once no more than
	// backlogTime of the earlier ones is left, so a key's answer queues for under 150 ms.
	// Shorter writes would let a terminal that is slow to answer pass for a slow link.
	writeTime       = 60 * time.Millisecond
	backlogTime     = 10 * time.Millisecond
	leastWrite      = 512
	firstWriteAlone = 30 * time.Millisecond
	// stripPixels is the most that go as one picture. Of a soup, that is about 2 kB.
	stripPixels = 6000
	// movingFrameTime is the longest that a moving picture's frame may take.
	movingFrameTime = 200 * time.Millisecond
	// measurableWrite is the size from which a write's time says more of the link's speed
	// than of its latency. Until one has gone, the link is taken for slowLink, 256 kbit/s.
	measurableWrite = leastWrite
	slowLink        = 32_000
	// provenFor is how long a link is trusted to keep its best speed.
	provenFor = 2 * time.Second
	// assumedByteTime stands in for receipts that never come. It is 1 Mbit/s.
	assumedByteTime = 8 * time.Microsecond
	// maxUnanswered is how often a terminal that has never answered is asked.
	maxUnanswered = 8
	// receiptWait is the silence after which a receipt may have been lost.
	receiptWait = 2 * time.Second
	// largeFrame is the size from which a frame may be seen half drawn.
	largeFrame = 1024
	// maxClipboard is about the most that terminals accept, and already holds
	// up a slow link for ten seconds.
	maxClipboard = 1 << 20
	// moshClipboard is about where mosh 1.4 cuts a copy short.
	moshClipboard = 12_000
)

// Input.
const (
	// escapeWait tells the Esc key from the start of a sequence.
	escapeWait = 25 * time.Millisecond
	// sequenceWait is how long the link may pause inside a sequence.
	sequenceWait = 2 * time.Second
	// pasteWait is the pause after which a marked paste counts as stalled, and
	// burstWait the pause that ends a paste without markers.
	pasteWait = 3 * time.Second
	burstWait = 400 * time.Millisecond
	// pasteByteTime is how much longer each byte keeps a paste open. Any link
	// is faster than this and any typist slower, so a person who keeps pressing
	// keys does not pass for more of the paste.
	pasteByteTime = 5 * time.Millisecond
	// cancelledPasteWait is how long the rest of a cancelled paste is expected.
	cancelledPasteWait = time.Minute
	// untypeable is more bytes than a person's keys put into one read.
	untypeable = 32

	maxSequence      = 64
	maxControlString = 64 << 10
	maxKeyRepeat     = 256
	maxLocalPaste    = 16 << 20
	readSize         = 32 << 10
	eventQueue       = 256
)

// Leaving.
const (
	// leaveWait bounds the wait for the last receipts, and silentLeaveWait does
	// so for a terminal that has never sent one.
	leaveWait       = time.Second
	silentLeaveWait = 250 * time.Millisecond
	// releaseWait bounds each further step that a dead link could block.
	releaseWait = 500 * time.Millisecond
)

// Memory. A remote client chooses its window size and much of what is drawn.
const (
	maxWidth, maxHeight = 2000, 1000
	maxMarkBytes        = 32
	maxMarkSets         = 4096
	maxCachedColours    = 4096
	maxPixels           = 1 << 23 // a 4K screen
	maxCellSide         = 128
	maxPictures         = 4
)
