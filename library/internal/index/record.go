// Package index learns what pattern files hold, and keeps that in a cache file. It
// knows nothing of where the files are, or of how the library is searched.
package index

import (
	"context"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"vie/formats"
	"vie/library/internal/fold"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/lazy"
	"vie/sim/rule"
)

// The most that one file may cost. A larger file is known by its name alone.
const (
	MaxBytes = 4 << 20
	Memory   = 128 << 20

	longestTime        = 200 * time.Millisecond
	mostGenerations    = 1 << 13
	longestDescription = 2000
	longestLine        = 100 // of a name or an author
)

// A Record is what is known of one file. That of a file which cannot be read has
// only its Stamp.
type Record struct {
	Stamp Stamp
	// Memory is what the file was given, if that taught nothing and more might.
	Memory int64

	Name, Author, Description string
	Year                      int

	Rule                      string
	BirthDelay                int
	Population, Width, Height int64

	Kind                     identify.Kind
	Period, Lifespan, Leaves int64
	Drift                    board.Point
	Apgcode, Fingerprint     string
	Makes                    string // the apgcode of the one sort of object that it leaves
}

// A Stamp changes whenever a file does.
type Stamp struct {
	Size     int64
	Modified int64       // in nanoseconds
	Mode     fs.FileMode // mending the permissions changes neither of those
	Checksum uint32      // of a file in an archive
}

// Study identifies a pattern on a small budget. The only error is that of ctx.
func Study(ctx context.Context, p formats.Pattern, memory int64) (Record, error) {
	w := p.World
	r := describe(p)
	r.Rule, r.BirthDelay = w.Rule.String(), w.Rule.Delay()
	r.Population = w.Board.Occupied().Int64()
	bounds, occupied := w.Bounds()
	if occupied {
		r.Width, r.Height = bounds.Width(), bounds.Height()
	}
	budget := identify.Budget{Time: longestTime, Generations: mostGenerations, Memory: memory}
	found, err := identify.Identify(ctx, w, budget)
	r.Kind = found.Kind
	if found.Kind == identify.Settles || found.Kind == identify.Dies {
		r.Lifespan = found.SettlesAt - w.Generation
		r.Leaves = found.Final.Board.Occupied().Int64()
		if len(found.Census) == 1 {
			r.Makes = found.Census[0].Apgcode
		}
		return r, err
	}
	r.Period, r.Drift = found.Period, found.Drift
	// What repeats on a torus may not on the plane, so it gives its name to nothing.
	if w.Grid == (rule.Grid{}) {
		r.Apgcode, r.Fingerprint = found.Apgcode, found.Fingerprint
	}
	return r, err
}

var (
	link       = lazy.Regexp(`(?i)\b(https?://|www\.)\S+`)
	fileName   = lazy.Regexp(`(?i)\.(rle|cells|lif|life|mc|mcl)$`)
	dateOfWork = lazy.Regexp(`(?i)[\s,;(]+(?:(?:on|in) )?(?:\d\d? )?(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? )?(?:\d\d?, )?((?:19|20)\d\d)\)?\.?$`)
	yearOfFind = lazy.Regexp(`(?i)\b(?:found|discovered)\b[^.]*?\b((?:19|20)\d\d)\b`)
	anyYear    = lazy.Regexp(`\b((?:19|20)\d\d)\b`)
)

// describe gathers what people wrote in the file.
func describe(p formats.Pattern) Record {
	comments := link().ReplaceAllString(strings.Join(p.Info.Comments, " "), "")
	r := Record{
		Author:      tidy(dateOfWork().ReplaceAllString(p.Info.Author, ""), longestLine),
		Description: tidy(comments, longestDescription),
	}
	if !fileName().MatchString(p.Info.Name) {
		r.Name = tidy(p.Info.Name, longestLine)
	}
	year := anyYear().FindStringSubmatch(p.Info.Author)
	if year == nil {
		year = yearOfFind().FindStringSubmatch(r.Description)
	}
	if year != nil {
		r.Year, _ = strconv.Atoi(year[1]) // four digits
	}
	return r
}

// tidy returns the start of text, as one line that is safe to show.
func tidy(text string, longest int) string {
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return fold.Printable(strings.Join(strings.Fields(text), " "))
}
