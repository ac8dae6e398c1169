package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
)

// A content writes a file in the background, and returns what that cannot hold.
type content func(context.Context, job.Share, io.Writer) (lost []string, err error)

func encoded(p formats.Pattern, format formats.Format, zipped bool) content {
	return encodedWithin(0, p, format, zipped)
}

// encodedWithin writes a pattern so that it opens again under a memory limit.
func encodedWithin(memory int64, p formats.Pattern, format formats.Format, zipped bool) content {
	return func(ctx context.Context, _ job.Share, w io.Writer) ([]string, error) {
		return store.Encode(ctx, w, p, format, zipped, memory)
	}
}

// writeFile asks before it replaces a file that this editor does not know.
func writeFile(c *action.Call, path string, content content) (lost []string, err error) {
	if err := confirmReplacing(c, whyToAsk(c, path)); err != nil {
		return nil, err
	}
	return overwrite(c, path, action.Little, content)
}

// whyToAsk says why writing a file needs the person's consent, or is "" if it does not.
func whyToAsk(c *action.Call, path string) string {
	info, err := c.Workspace.Folder.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	changed, seen := c.Tab.Files.Seen(path)
	lost := c.Tab.Files.LostByWriting(info)
	switch {
	case len(lost) > 0:
		return fmt.Sprintf("Writing %s would lose %s. Replace it?", path, strings.Join(lost, ", and "))
	case !seen:
		return path + " already exists. Replace it?"
	case !changed.Equal(info.ModTime()):
		return path + " has changed since this editor read or wrote it. Replace it?"
	}
	return ""
}

// confirmReplacing puts the question, unless it is "".
func confirmReplacing(c *action.Call, question string) error {
	if question == "" {
		return nil
	}
	err := c.Confirm("Replace a file", question, "Replace", "Keep it")
	if err != nil {
		c.Workspace.Status.Say("Nothing was written; :w FILE takes another name")
	}
	return err
}

func overwrite(c *action.Call, path string, need action.Need, content content) ([]string, error) {
	if err := c.Tab.Peers.MayChange(); err != nil { // a locked board's files are locked with it
		return nil, err
	}
	folder := c.Workspace.Folder
	lost, err := action.Perform(c, "Writing "+path, need, func(ctx context.Context, share job.Share) (lost []string, err error) {
		err = folder.WithContext(ctx).Write(path, func(w io.Writer) (err error) {
			lost, err = content(ctx, share, w)
			return cmp.Or(err, ctx.Err())
		})
		return lost, err
	})
	if err != nil {
		return nil, fmt.Errorf("not written: %w", err)
	}
	c.Tab.Files.NoteWritten(path)
	return lost, nil
}

// save writes the whole state.
func save(c *action.Call) (action.Result, error) {
	file := c.Tab.Files.Current
	zipped := strings.HasSuffix(file.SavePath, ".gz") || file.SavePath == file.Path && file.Zipped
	avoided := file.ReadOnlyFolder
	result, err := saveAs(c, file.SavePath, formats.JSON, zipped)
	if err == nil && avoided != "" {
		result.Text += ", in the working directory, since " + avoided + " is read-only"
	}
	return result, err
}

func hasExtension(path argument.Path) bool { return strings.Contains(filepath.Base(string(path)), ".") }

// saveUnder saves under another name from now on.
func saveUnder(c *action.Call, name argument.Path) (action.Result, error) {
	if !hasExtension(name) {
		name += ".vie.json"
	}
	return write(c, name)
}

// saveAs writes a file that counts as a save, unless its format loses something.
func saveAs(c *action.Call, path string, format formats.Format, zipped bool) (action.Result, error) {
	document := c.Tab.Snapshot.Document
	lost, err := writeFile(c, path, encodedWithin(c.Workspace.Memory, c.Tab.Pattern(), format, zipped))
	if err != nil {
		return action.Result{}, err
	}
	if len(lost) == 0 {
		c.Tab.NoteSave(document, path, format, zipped)
	}
	return action.Result{Text: fmt.Sprintf("Saved %s, %s", path, words.Cells(document.World.Sample().Population)), Warnings: lost}, nil
}

// writeOpenFile writes the open file in its own format, or else the save.
func writeOpenFile(c *action.Call) (action.Result, error) {
	file := c.Tab.Files.Current
	if file.Path == "" || file.Format == formats.JSON {
		return save(c)
	}
	if _, _, err := formats.FormatOf(string(file.Format)); err != nil {
		return action.Result{}, fmt.Errorf("vie does not write the format of %s; name another file, or save with %s", file.Name, c.KeyFor(Save))
	}
	return saveAs(c, file.Path, file.Format, file.Zipped)
}

// write treats any format but JSON as an export, unless it is the open file.
func write(c *action.Call, path argument.Path) (action.Result, error) {
	format, zipped, err := formats.FormatOf(string(path))
	switch {
	case filepath.Clean(string(path)) == filepath.Clean(c.Tab.Files.Current.Path):
		return writeOpenFile(c)
	case !hasExtension(path):
		return action.Result{}, errors.New("give the file an extension, which picks the format: .vie.json, .rle, .cells, .lif, .mc, .csv, .png, .svg or .gif")
	case err == nil && format == formats.JSON:
		return saveAs(c, string(path), format, zipped)
	}
	return export(c, ExportSettings{Path: path})
}

func writeOpenFileAndQuit(c *action.Call) (action.Result, error) {
	result, err := writeOpenFile(c)
	return quitAfterWriting(c, result, err, true)
}

func writeAndQuit(c *action.Call, path argument.Path) (action.Result, error) {
	result, err := write(c, path)
	return quitAfterWriting(c, result, err, ExportSettings{Path: path}.HoldsCells())
}

// quitAfterWriting quits at once if the file holds the whole board, and else asks.
func quitAfterWriting(c *action.Call, written action.Result, err error, holdsCells bool) (action.Result, error) {
	if err != nil {
		return action.Result{}, err
	}
	if holdsCells && len(written.Warnings) == 0 {
		return quitAskingAboutOthers(c)
	}
	c.Workspace.Status.Say(written.Text, written.Warnings...)
	return quit(c)
}
