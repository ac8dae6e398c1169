package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"vie/formats"
	"vie/library/internal/index"
	"vie/sim/identify"
	"vie/sim/rule"
)

const (
	reportEvery = time.Second
	saveEvery   = 5 * time.Second
)

// Progress says how far Indexed has come.
type Progress struct {
	Done, Total int      // of the user's files
	Library     *Library // with all that is known so far
}

// Resources are the most that Indexed may use at once.
type Resources struct {
	Cores  int
	Memory int64
}

// divide returns how many files to read at once, and the memory for each.
func (r Resources) divide() (workers int, each int64) {
	const mostWorkers, ample = 4, index.Memory / 2
	workers = int(max(1, min(int64(r.Cores), mostWorkers, r.Memory/ample)))
	return workers, max(1, min(index.Memory, r.Memory/int64(workers)))
}

// Indexed returns l with the facts of the user's files: what each says of itself, and
// what a short run shows it to be. It keeps them in a cache file, and reads only the
// files that are new or have changed, the smallest first, and those that had less memory
// last time and stayed unknown.
//
// While there are files to read it calls report, if that is not nil: at the start,
// and then every second. If ctx ends or the cache cannot be written, the error says
// so, and the library still has all that was learnt.
func (l *Library) Indexed(ctx context.Context, cacheFile string, may Resources, report func(Progress)) (*Library, error) {
	cached := index.ReadCache(cacheFile)
	workers, memory := may.divide()
	records, unread := l.sortOut(cached, memory)
	if len(unread) == 0 && len(records) == len(cached) {
		return l.withRecords(records), nil
	}
	total := len(l.entries) - l.builtInCount()
	left := len(unread)
	var reported time.Time
	saved := time.Now()
	keepUp := func() {
		if report != nil && left > 0 && time.Since(reported) >= reportEvery {
			report(Progress{Done: total - left, Total: total, Library: l.withRecords(records)})
			reported = time.Now()
		}
		if time.Since(saved) >= saveEvery {
			_ = records.Write(cacheFile) // the last write reports what is wrong
			saved = time.Now()
		}
	}
	keepUp()
	for file := range studyAll(ctx, unread, workers, memory) {
		records[file.path] = file.record
		left--
		keepUp()
	}
	var unfinished, unsaved error
	if left > 0 {
		unfinished = ctx.Err()
	}
	if err := records.Write(cacheFile); err != nil {
		unsaved = fmt.Errorf("the library's index cannot be kept: %w", err)
	}
	return l.withRecords(records), errors.Join(unfinished, unsaved)
}

// An unreadFile is a user's file that the cache lacks, with its stamp before reading.
type unreadFile struct {
	entry *Entry
	stamp index.Stamp
}

// sortOut returns the records that still hold, and the files that have none. Records
// from folders that l does not list are kept, for a Library that does.
func (l *Library) sortOut(cached index.Cache, memory int64) (known index.Cache, unread []unreadFile) {
	known = index.Cache{}
	for path, record := range cached {
		isInside := func(root string) bool {
			return path == root || strings.HasPrefix(path, root+string(filepath.Separator))
		}
		if !slices.ContainsFunc(l.roots, isInside) {
			known[path] = record
		}
	}
	for i := range l.entries {
		e := &l.entries[i]
		if e.isBuiltIn() {
			continue
		}
		stamp := e.stamp()
		record, found := cached[e.Path]
		if found && record.Stamp == stamp && (record.Memory == 0 || record.Memory >= memory) {
			known[e.Path] = record
		} else {
			unread = append(unread, unreadFile{e, stamp})
		}
	}
	slices.SortStableFunc(unread, func(a, b unreadFile) int { return cmp.Compare(a.stamp.Size, b.stamp.Size) })
	return known, unread
}

type studiedFile struct {
	path   string
	record index.Record
}

// studyAll reads files on several cores, with so much memory for each. The channel closes
// once all are done, or soon after ctx ends.
func studyAll(ctx context.Context, unread []unreadFile, cores int, memory int64) <-chan studiedFile {
	queue := make(chan unreadFile, len(unread))
	for _, f := range unread {
		queue <- f
	}
	close(queue)
	results := make(chan studiedFile, len(unread))
	var workers sync.WaitGroup
	for range cores {
		workers.Go(func() {
			var files opener
			defer files.close()
			for f := range queue {
				record, err := f.study(ctx, &files, memory)
				if err != nil {
					return
				}
				record.Stamp = f.stamp
				if record.Kind == "" || record.Kind == identify.Unknown {
					record.Memory = memory
				}
				results <- studiedFile{f.entry.Path, record}
			}
		})
	}
	go func() {
		workers.Wait()
		close(results)
	}()
	return results
}

// study fails only if ctx ends. Why a file cannot be read is for Load to say.
func (f unreadFile) study(ctx context.Context, files *opener, memory int64) (index.Record, error) {
	if err := ctx.Err(); err != nil {
		return index.Record{}, err
	}
	finder := GollyTables()
	finder.Memory = 8 * memory // of which compiling a table takes a sixteenth
	p, err := files.decode(ctx, *f.entry, formats.Options{MaxBytes: index.MaxBytes, Memory: memory, Tables: finder})
	if err != nil {
		return index.Record{}, ctx.Err()
	}
	return index.Study(ctx, p, memory)
}

// withRecords returns a library with the same entries and IDs, and more facts.
func (l *Library) withRecords(records index.Cache) *Library {
	filled := l.clone()
	filled.byCode = map[code]int{}
	rules := ruleParser{}
	for n := range filled.entries {
		e := &filled.entries[n]
		record := records[e.Path]
		if record.Kind != "" {
			e.learn(record, rules)
			filled.words[n] = wordsOf(*e)
		}
		filled.addCodes(n)
	}
	return filled
}

func (e *Entry) learn(r index.Record, rules ruleParser) {
	e.Name = cmp.Or(r.Name, e.stem)
	e.Description, e.Discoverer, e.Year = r.Description, r.Author, r.Year
	e.Population, e.Width, e.Height = r.Population, r.Width, r.Height
	e.Kind, e.Period, e.Drift = r.Kind, r.Period, r.Drift
	e.Lifespan, e.leaves = r.Lifespan, r.Leaves
	e.Apgcode, e.fingerprint, e.makes = r.Apgcode, r.Fingerprint, r.Makes
	e.ruleName = r.Rule
	// A rule that comes from a table is more than its name, and stays the zero Rule.
	e.Rule = rule.Rule{}
	parsed, err := rules.parse(r.Rule)
	if err == nil && r.BirthDelay > 0 {
		parsed, err = parsed.WithDelay(r.BirthDelay)
	}
	if err == nil {
		e.Rule = parsed
	}
}
