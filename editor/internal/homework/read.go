// Package homework is vie check for the command and the editor alike: it reads the generations
// that a program has written, has sim/check judge them, and puts the verdict into words and
// JSON. It knows nothing of screens or flags.
package homework

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim/board"
	"vie/sim/check"
	"vie/sim/lazy"
	"vie/sim/rule"
)

// A Task says what to check.
type Task struct {
	Folder store.Folder
	// Names are files, folders of files, patterns such as gen*.txt, or "-" for Stdin.
	Names []string
	Stdin io.Reader
	// Options say how to read them. Their Grid is the one that the program must have.
	Options formats.Options
	// Rule is for files that name none, unless the Options do, and its birth delay is for all.
	// The zero Rule is Life.
	Rule rule.Rule
}

// A Report is the verdict on a Task.
type Report struct {
	check.Verdict
	Name     string   // of the first file
	Notes    []string // how the files were read, each way once
	Warnings []string
}

// Check reads and judges a run. Even if it fails, the Report has the notes and warnings.
func Check(ctx context.Context, task Task) (Report, error) {
	r := reader{Task: task, run: check.Run{Grid: task.Options.Grid, Memory: task.Options.Memory / 2}}
	r.Folder, r.Options.Grid = task.Folder.WithContext(ctx), nil // a reader would centre each picture on it
	if r.delay = task.delay(); r.delay > 0 {                     // a program whose delay is too long may print any state
		r.Options.Delay = new(rule.MaxDelay)
	}
	names, err := r.expand()
	if err != nil {
		return r.report, err
	}
	numbers := sortByNumber(names)
	r.report.Name = names[0]
	for _, name := range names {
		if err := r.read(ctx, name); err != nil {
			return r.report, err
		}
	}
	number(r.run.Pictures, numbers)
	r.report.Verdict, err = check.Check(ctx, r.run)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s: %w", names[0], err)
	}
	return r.report, err
}

// delay returns the birth delay that the program should have, if the task says.
func (t Task) delay() int {
	switch {
	case t.Options.Delay != nil:
		return *t.Options.Delay
	case t.Options.Rule != nil:
		return t.Options.Rule.Delay()
	}
	return t.Rule.Delay()
}

type reader struct {
	Task
	delay  int
	run    check.Run
	report Report
	bytes  int64 // that the pictures take
}

// expand does for the editor, and for Windows, what a shell would do.
func (r *reader) expand() (names []string, err error) {
	for _, name := range r.Names {
		info, err := r.Folder.Stat(name)
		folder, pattern := filepath.Split(name)
		if err == nil && info.IsDir() {
			folder, pattern = filepath.Clean(name)+"/", "*"
		} else if err == nil || !strings.ContainsAny(pattern, "*?[") {
			names = append(names, name)
			continue
		}
		matches := slices.DeleteFunc(r.Folder.Complete(folder), func(path string) bool {
			fits, _ := filepath.Match(pattern, path[len(folder):])
			return !fits || strings.HasSuffix(path, "/")
		})
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s: there are no such files", name)
		}
		names = append(names, matches...)
	}
	return names, nil
}

func (r *reader) read(ctx context.Context, name string) error {
	if name != "-" || r.Stdin == nil {
		return r.Folder.ReadEach(name, r.Options, r.add)
	}
	options := r.Options
	options.Name = "standard input"
	return formats.DecodeEach(ctx, r.Stdin, options, r.add)
}

func (r *reader) add(p formats.Pattern, report formats.Report) error {
	w := p.World
	if len(r.run.Pictures) == 0 {
		r.run.Rule = w.Rule
		if !report.HasRule && r.Options.Rule == nil {
			r.run.Rule = cmp.Or(r.Rule, w.Rule)
		}
		if r.delay > 0 {
			r.run.Rule, _ = r.run.Rule.WithDelay(r.delay) // it has taken a longer one
		}
	}
	if width, height := w.Grid.Size(); width > 0 && height > 0 { // the reader has placed it there
		r.run.Grid, report.Frame = cmp.Or(r.run.Grid, &w.Grid), new(w.Extent())
	}
	r.run.Pictures = append(r.run.Pictures, check.Picture{Generation: w.Generation, Cells: w.Board, Frame: report.Frame})
	r.report.Notes = withNew(r.report.Notes, report.Note)
	r.report.Warnings = withNew(r.report.Warnings, report.Warnings...)
	// The check keeps what the rule gives beside each picture, for each grid that it tries.
	const copies, leastBytes = 16, 64
	if r.bytes += leastBytes + w.Board.Weight(board.Board{}); r.Options.Memory > 0 && r.bytes*copies > r.Options.Memory {
		return fmt.Errorf("%s: after %d generations, %w", r.report.Name, len(r.run.Pictures), board.ErrTooLarge)
	}
	return nil
}

// withNew leaves out a text that differs from another only in its numbers, since a program
// prints the same around each generation.
func withNew(texts []string, more ...string) []string {
	for _, text := range more {
		shape := digits().ReplaceAllString(text, "")
		if text != "" && !slices.ContainsFunc(texts, func(old string) bool { return digits().ReplaceAllString(old, "") == shape }) {
			texts = append(texts, text)
		}
	}
	return texts
}

var digits = lazy.Regexp(`\d+`)

// sortByNumber sorts names that differ only in one number, since a shell puts gen10 before
// gen2. It returns those numbers, or nil if it leaves the names as they are.
func sortByNumber(names []string) []int64 {
	for nth := range digits().FindAllStringIndex(names[0], -1) {
		byNumber, others := map[int64]string{}, map[string]bool{}
		for _, name := range names {
			if spans := digits().FindAllStringIndex(name, -1); nth < len(spans) {
				from, to := spans[nth][0], spans[nth][1]
				n, _ := strconv.ParseInt(name[from:to], 10, 64) // those that are too long come out alike
				byNumber[n], others[name[:from]+"\x00"+name[to:]] = name, true
			}
		}
		if len(names) > 1 && len(byNumber) == len(names) && len(others) == 1 {
			numbers := slices.Sorted(maps.Keys(byNumber))
			for i, n := range numbers {
				names[i] = byNumber[n]
			}
			return numbers
		}
	}
	return nil
}

// number gives the pictures their generations: their own if those rise, else the numbers of
// their files, and else one after another.
func number(pictures []check.Picture, ofFiles []int64) {
	const longestGap = 1000 // numbers that are further apart are more likely times
	haveOwn, filesDo := true, len(ofFiles) == len(pictures)
	for i := 1; i < len(pictures); i++ {
		haveOwn = haveOwn && pictures[i].Generation > pictures[i-1].Generation
		filesDo = filesDo && ofFiles[i]-ofFiles[i-1] <= longestGap
	}
	for i := range pictures {
		switch {
		case haveOwn:
		case filesDo:
			pictures[i].Generation = ofFiles[i]
		default:
			pictures[i].Generation = pictures[0].Generation + int64(i)
		}
	}
}
