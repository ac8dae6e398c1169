package term

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"vie/editor/internal/term/termtest"
)

// animate shows new soups as fast as it is allowed to. It returns how many, and
// the most bytes that a new frame ever had to queue behind.
func (r rig) animate(span time.Duration) (frames, backlog int) {
	for end := time.After(span); ; frames++ {
		select {
		case <-r.Ready():
			backlog = max(backlog, r.far.Backlog())
			r.Clear()
			drawSoup(r.Screen, uint64(frames))
			r.Show()
		case <-end:
			return frames, backlog
		}
	}
}

func TestFramesNeverQueueOnASlowLink(t *testing.T) {
	for _, c := range []struct {
		name      string
		rate      int
		span      time.Duration
		minFrames int
	}{
		{"1 Mbit/s", megabit, time.Second, 5},
		{"slower than receiptWait", 4000, 30 * time.Second, 5},
	} {
		run(t, xterm, 200, 50, func(r rig) {
			r.far.Throttle(c.rate)
			frames, backlog := r.animate(c.span)
			if frames < c.minFrames || backlog > maxInFlight {
				t.Errorf("%s: %d frames, behind up to %d bytes", c.name, frames, backlog)
			}
			r.wantEvents("")
		})
	}
}

func TestTerminalThatNeverAnswersIsPacedByATimer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		far := termtest.New(100, 30)
		defer far.Close()
		far.Mute(true)
		far.Throttle(megabit)
		r := attach(t, far, xterm, 100, 30)
		defer r.Fini()
		frames, backlog := r.animate(time.Second)
		if frames < 15 || backlog > 2*maxInFlight {
			t.Errorf("%d frames, behind up to %d bytes", frames, backlog)
		}
		asked := strings.Count(far.Raw(), askStatus)
		if asked != maxUnanswered {
			t.Errorf("asked %d times", asked)
		}
	})
}

func TestFastLinkGetsAboutSixtyFramesASecond(t *testing.T) {
	run(t, xterm, 20, 5, func(r rig) {
		frames, _ := r.animate(time.Second)
		if frames < 55 || frames > 65 {
			t.Errorf("%d frames", frames)
		}
	})
}

func TestSmallFramesDoNotWaitForReceipts(t *testing.T) {
	run(t, xterm, 20, 5, func(r rig) {
		r.far.Mute(true)
		for _, text := range []string{"one", "two", "three"} {
			r.say(text)
			r.wantScreen(text)
		}
	})
}

func TestLostReceiptCostsOnePause(t *testing.T) {
	run(t, xterm, 80, 24, func(r rig) {
		r.far.Mute(true)
		frames, _ := r.animate(3 * receiptWait)
		if frames != 1 {
			t.Errorf("%d frames went with no receipt", frames)
		}
		r.far.Mute(false)
		time.Sleep(receiptWait)
		frames, _ = r.animate(200 * time.Millisecond)
		if frames < 10 {
			t.Errorf("%d frames after answers came back", frames)
		}
		r.wantEvents("")
	})
}

func TestStalledLinkBlocksNobodyAndGetsTheLatestFrame(t *testing.T) {
	run(t, xterm, 20, 2, func(r rig) {
		r.far.Stall()
		for _, text := range []string{"first", "stale", "LAST"} {
			r.Clear()
			r.PutStr(0, 0, text)
			r.Show()
			r.SetClipboard([]byte(text))
			time.Sleep(time.Second)
		}
		r.far.Type("k")
		r.wantEvents("k")
		r.far.Resume()
		r.far.WaitFor(t, "LAST")
		if strings.Contains(r.far.Raw(), "stale") {
			t.Error("a superseded frame was sent")
		}
	})
}

func TestAKeysAnswerQueuesBrieflyBehindAnyFrame(t *testing.T) {
	for rate, lag := range map[int]time.Duration{16_000: 0, 32_000: 0, 33_000: 40 * time.Millisecond, 64_000: 200 * time.Millisecond, megabit: 0} {
		synctest.Test(t, func(t *testing.T) {
			far := termtest.New(200, 50)
			defer far.Close()
			far.Throttle(rate)
			far.Lag(lag)
			r := attach(t, far, xterm, 200, 50)
			defer r.Fini()
			const span = 3 * time.Second
			for i, end := 0, time.Now().Add(span); time.Now().Before(end); i++ {
				r.Clear()
				drawBraille(r.Screen, uint64(i))
				answer := fmt.Sprint("key ", i, ".")
				r.PutStr(0, 30, answer)
				r.Favour(30)
				r.Show()
				time.Sleep(150 * time.Millisecond)
				if i > 2 && !strings.Contains(far.Text(), answer) { // the first writes measure the link
					t.Fatalf("at %d bytes a second, %s is late", rate, answer)
				}
			}
			if used := float64(far.Bytes()) / float64(rate) / span.Seconds(); used < 0.8 {
				t.Errorf("only %.0f%% of %d bytes a second is used", 100*used, rate)
			}
		})
	}
}

func TestTheGaugeTellsSpeedFromLatency(t *testing.T) {
	for _, latency := range []time.Duration{time.Millisecond, 300 * time.Millisecond} {
		var g gauge
		now := time.Now()
		for _, speed := range []float64{10e6, 32_000, megabit} {
			for _, size := range slices.Repeat([]int{20, 4000}, 16) {
				sent := now
				now = now.Add(latency + time.Duration(float64(size)/speed*float64(time.Second)))
				g.record(size, sent, now)
			}
			if ratio := g.speed() / speed; ratio < 0.8 || ratio > 1.2 {
				t.Errorf("%.0f bytes a second, %v away, were taken for %.0f", speed, latency, g.speed())
			}
		}
	}
}

func TestATerminalThatIsSlowToAnswerStillGetsLargeWrites(t *testing.T) {
	for _, delay := range []time.Duration{50 * time.Millisecond, 200 * time.Millisecond} {
		var g gauge
		now := time.Now()
		g.record(20, now, now.Add(time.Millisecond))
		for range 60 {
			sent := now.Add(time.Millisecond)
			now = sent.Add(delay)
			g.record(min(20_000, max(leastWrite, g.bytesIn(writeTime))), sent, now)
		}
		if size := g.bytesIn(writeTime); size < 20_000 {
			t.Errorf("with answers %v late, a write has %d bytes", delay, size)
		}
	}
}
