package journal

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"vie/editor/internal/store"
	"vie/formats"
)

// BenchmarkJournal takes a soup of the usual size, one with ten times its cells, and a vast one.
// The peer is a whole save of the same board, which a recovery file would be.
func BenchmarkJournal(b *testing.B) {
	for _, side := range []int64{256, 810, 8192} {
		cells := soup(side, 1)
		b.Run(fmt.Sprint(side, "/first"), func(b *testing.B) {
			var size int64
			for b.Loop() {
				kept := newBoard(b, folder(b, 0), cells)
				kept.toggle(0, 0)
				size = kept.synced()
				kept.check(kept.Close(true))
				kept.check(kept.Discard())
			}
			b.ReportMetric(float64(size), "disk-B/op")
		})

		kept := newBoard(b, folder(b, 0), cells)
		kept.toggle(0, 0)
		b.Run(fmt.Sprint(side, "/toggle"), func(b *testing.B) {
			before := kept.synced()
			var waited time.Duration
			for i := int64(0); b.Loop(); i++ {
				began := time.Now()
				kept.toggle(i*37%side-side/2, i*101/7%side-side/2)
				waited += time.Since(began)
				kept.check(kept.Sync())
			}
			b.ReportMetric(float64(kept.synced()-before)/float64(b.N), "disk-B/op")
			b.ReportMetric(float64(waited)/float64(b.N), "key-ns/op")
		})
		b.Run(fmt.Sprint(side, "/recover"), func(b *testing.B) {
			var steps int
			for b.Loop() {
				steps = len(must(kept.History(b.Context(), 1<<30)).Entries)
			}
			b.ReportMetric(float64(steps), "steps")
		})
		b.Run(fmt.Sprint(side, "/whole-save"), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "whole.vie.json")
			for b.Loop() {
				must(store.Folder{}.Save(path, store.Pattern(kept.state.Snapshot().Document, nil), formats.JSON, false))
			}
			b.ReportMetric(float64(must(os.Stat(path)).Size()), "disk-B/op")
		})
	}
}
