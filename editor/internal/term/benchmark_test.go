package term

import (
	"image"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/term/termtest"
)

var pictures = []struct {
	name string
	draw func(s *Screen, seed uint64)
}{
	{"soup", drawSoup},
	{"braille", drawBraille},
}

// BenchmarkFrame draws a new 200x50 picture, hands it over and encodes it.
func BenchmarkFrame(b *testing.B) {
	for _, picture := range pictures {
		b.Run(picture.name, func(b *testing.B) {
			s := &Screen{surface: newSurface(image.Pt(200, 50)), mailbox: newMailbox()}
			e := newEncoder(featuresOf(xterm))
			var v view
			var out []byte
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				s.frame.reset(s.frame.size)
				picture.draw(s, seed)
				s.Show()
				s.mailbox.collect(&v)
				e.aim(&v.frame, v.base, true)
				out, _ = e.appendChanges(out[:0], 1<<30)
			}
			b.ReportMetric(float64(len(out)), "bytes/frame")
		})
	}
}

type countingSink struct{ bytes int }

func (*countingSink) Read([]byte) (int, error)      { return 0, io.EOF }
func (*countingSink) Close() error                  { return nil }
func (c *countingSink) Write(p []byte) (int, error) { c.bytes += len(p); return len(p), nil }

// BenchmarkStockFrame is the soup through tcell's own screen, for comparison.
func BenchmarkStockFrame(b *testing.B) {
	sink, entry := &countingSink{}, entryFor(xterm.Term)
	b.Setenv("LC_ALL", "C.UTF-8")
	stock, err := tcell.NewTerminfoScreenFromTtyTerminfo(NewStream(sink, 200, 50), &entry)
	if err != nil {
		b.Fatal(err)
	}
	if err := stock.Init(); err != nil {
		b.Fatal(err)
	}
	defer stock.Fini()
	s := &Screen{surface: newSurface(image.Pt(200, 50))}
	for seed := uint64(0); b.Loop(); seed++ {
		s.frame.reset(s.frame.size)
		drawSoup(s, seed)
		for i, c := range s.frame.cells {
			stock.SetContent(i%200, i/200, c.r, nil, c.style.unpack())
		}
		sink.bytes = 0
		stock.Show()
	}
	b.ReportMetric(float64(sink.bytes), "bytes/frame")
}

// BenchmarkKeyToScreen times a key's echo in the last row, while the rest of a
// 200x50 screen changes as fast as 1 Mbit/s allows.
func BenchmarkKeyToScreen(b *testing.B) {
	for _, picture := range pictures {
		b.Run(picture.name, func(b *testing.B) {
			far := termtest.New(200, 50)
			defer far.Close()
			far.Throttle(megabit)
			s, err := Open(NewStream(far.Conn(), 200, 50), xterm, 0)
			if err != nil {
				b.Fatal(err)
			}
			defer s.Fini()
			go echo(s, picture.draw)
			var worst time.Duration
			for i := 0; b.Loop(); i++ {
				key, start := string(rune('a'+i%20)), time.Now()
				far.Send(key)
				far.WaitUntil(b, key, func() bool { return far.Cell(199, 49).Text == key })
				worst = max(worst, time.Since(start))
			}
			b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
		})
	}
}

func echo(s *Screen, draw func(*Screen, uint64)) {
	last := ' '
	for seed := uint64(0); ; seed++ {
		select {
		case event, ok := <-s.Events():
			if !ok {
				return
			}
			key, ok := event.(*tcell.EventKey)
			if ok {
				last = key.Rune()
			}
		case <-s.Ready():
		}
		s.Clear()
		draw(s, seed)
		s.SetRune(199, 49, last, live)
		s.Favour(49)
		s.Show()
	}
}

func BenchmarkMegabytePaste(b *testing.B) {
	input := []byte(pasteStart + strings.Repeat(strings.Repeat("2bo$", 16)[1:]+"\r", 1<<14) + pasteEnd)
	d := newDecoder(newOptions(maxLocalPaste, nil), func(tcell.Event) {}, func(receipt) {})
	b.SetBytes(int64(len(input)))
	for b.Loop() {
		for i := 0; i < len(input); i += readSize {
			d.feed(input[i:min(i+readSize, len(input))], time.Now())
		}
	}
}
