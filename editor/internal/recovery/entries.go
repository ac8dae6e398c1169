package recovery

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// An Orphan is a recovery file whose editor has gone.
type Orphan struct {
	Path     string
	SavePath string // where its editor would have saved it, if that is known
	Time     time.Time
}

// Orphans returns those in a folder, the newest first.
func Orphans(folder string) []Orphan {
	entries, _ := os.ReadDir(folder)
	var orphans []Orphan
	for _, entry := range entries {
		name, isSave := strings.CutSuffix(entry.Name(), saveSuffix)
		info, err := entry.Info()
		if !isSave || !strings.HasPrefix(name, prefix) || err != nil {
			continue
		}
		stem := filepath.Join(folder, name)
		// A shared lock lets two editors that start together both see the orphan.
		lock := flock.New(stem + lockSuffix)
		free, err := lock.TryRLock()
		_ = lock.Close()
		if free || err != nil {
			from, _ := os.ReadFile(stem + fromSuffix)
			orphans = append(orphans, Orphan{stem + saveSuffix, string(from), info.ModTime()})
		}
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return b.Time.Compare(a.Time) })
	return orphans
}

// Discard deletes the orphan.
func (o Orphan) Discard() {
	stem := strings.TrimSuffix(o.Path, saveSuffix)
	remove(stem)
	_ = os.Remove(stem + lockSuffix)
}
