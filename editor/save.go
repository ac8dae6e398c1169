package editor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"vie/editor/internal/store"
	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/formats/picture"
	"vie/sim"
)

// An output is a file that is about to be written.
type output struct {
	path string
	// content runs off the UI goroutine, and returns what the file cannot hold.
	content func(context.Context, *task, io.Writer) (lost []string, err error)
	done    func(lost []string) error
	export  bool // whether it must ask before it replaces even the board's own file
}

// writeFile asks before it replaces a file that this editor does not know.
func (e *editor) writeFile(o output) error {
	info, err := e.Folder.Stat(o.path)
	if err != nil || !info.Mode().IsRegular() {
		return e.overwrite(o)
	}
	question := o.path + " already exists. Replace it?"
	if when, known := e.files.known[filepath.Clean(o.path)]; o.export && e.files.current.owns(e.Folder, info) {
		question = o.path + " is this board's own file. Replace it with the export?"
	} else if known && when.Equal(info.ModTime()) {
		return e.overwrite(o)
	} else if known {
		question = o.path + " has changed since this editor read or wrote it. Replace it?"
	}
	e.dialog = widget.NewQuestion(e.theme, "Replace a file", question,
		widget.Answer{Key: 'y', Does: "replace", Do: func() { e.status.fail(e.overwrite(o)) }},
		widget.Answer{Key: 'n', Does: "keep it", Do: func() { e.status.say("Nothing was written; :w FILE takes another name") }})
	return nil
}

func (e *editor) overwrite(o output) error {
	if err := e.mayChange(); err != nil { // a locked board's files are locked with it
		return err
	}
	folder := e.Folder
	return e.await("Writing "+o.path, func(ctx context.Context, t *task) func() error {
		var lost []string
		err := folder.Write(o.path, func(w io.Writer) (err error) {
			if lost, err = o.content(ctx, t, w); err == nil {
				err = ctx.Err()
			}
			return err
		})
		if err != nil {
			return failed(fmt.Errorf("not written: %w", err))
		}
		return func() error {
			e.files.remember(folder, o.path)
			return o.done(lost)
		}
	})
}

func encoded(p formats.Pattern, format formats.Format, zipped bool) func(context.Context, *task, io.Writer) ([]string, error) {
	return func(_ context.Context, _ *task, w io.Writer) ([]string, error) {
		return store.Encode(w, p, format, zipped)
	}
}

// save writes the whole state, and then does what is next, if anything is.
func (e *editor) save(next func(*editor) error) error {
	f := e.files.current
	return e.saveAs(f.savePath, formats.JSON, strings.HasSuffix(f.savePath, ".gz") || f.savePath == f.path && f.zipped, next)
}

// saveTo is s, or with a name a save under that name from now on.
func (e *editor) saveTo(name string) error {
	switch {
	case name == "":
		return e.save(nil)
	case !strings.Contains(filepath.Base(name), "."):
		name += ".vie.json"
	}
	return e.write(name, nil)
}

// saveAs writes a file that counts as a save, unless its format loses something.
func (e *editor) saveAs(path string, format formats.Format, zipped bool, next func(*editor) error) error {
	f, d := e.files.current, e.shot.Document
	return e.writeFile(output{path: path, content: encoded(store.Pattern(d, e.view()), format, zipped), done: func(lost []string) error {
		if format == formats.JSON {
			f.savePath = path
		}
		if format == formats.JSON && (f.path == "" || f.format == formats.JSON) {
			f.name, f.path, f.format, f.zipped = filepath.Base(path), path, format, zipped
		}
		e.status.report(fmt.Sprintf("Saved %s, %s", path, words.Cells(d.World.Sample().Population)), lost)
		if len(lost) > 0 {
			return nil
		}
		f.dropOrphan()
		if f.saved = d; next != nil {
			return next(e)
		}
		return nil
	}})
}

// write is :w. Any format but JSON is an export, unless it is the open file.
func (e *editor) write(path string, next func(*editor) error) error {
	f := e.files.current
	if path != "" && filepath.Clean(path) == filepath.Clean(f.path) {
		path = ""
	}
	switch {
	case path == "" && (f.path == "" || f.format == formats.JSON):
		return e.save(next)
	case path == "":
		if _, _, err := formats.FormatOf(string(f.format)); err != nil {
			return fmt.Errorf("vie does not write the format of %s; name another file, or save with %s", f.name, e.keys.first("save"))
		}
		return e.saveAs(f.path, f.format, f.zipped, next)
	case !strings.Contains(filepath.Base(path), "."):
		return errors.New("give the file an extension, which picks the format: .vie.json, .rle, .cells, .lif, .mc, .csv, .png, .svg or .gif")
	}
	if format, zipped, err := formats.FormatOf(path); err == nil && format == formats.JSON {
		return e.saveAs(path, format, zipped, next)
	}
	return e.export(path, false, picture.Options{}, next)
}

// keepInLibrary saves the selection or the board among the person's own patterns.
func (e *editor) keepInLibrary(name string) error {
	if e.PatternsFolder == "" {
		return errors.New("a served board has no library of your own; :w NAME.rle keeps a file beside the board")
	}
	p, err := e.takeSubject()
	if err != nil {
		return err
	}
	stem := strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
	if stem == "" {
		return errors.New("a name needs a letter or a digit")
	}
	if err := os.MkdirAll(e.PatternsFolder, 0o777); err != nil {
		return err
	}
	kept := formats.Pattern{World: p.base, Info: sim.Info{Name: name, Author: e.shot.Info.Author}}
	return e.writeFile(output{path: filepath.Join(e.PatternsFolder, stem+".rle"), content: encoded(kept, formats.RLE, false), done: func(lost []string) error {
		e.browser.rescan()
		e.status.report(fmt.Sprintf("Kept %s in your library, %s", name, words.Cells(p.cells.Occupied())), lost)
		return nil
	}})
}
