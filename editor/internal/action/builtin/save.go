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
		lost, err := store.Encode(ctx, w, p, format, zipped, memory)
		if format != formats.JSON {
			lost = append(lost, store.LostStart(p)...)
		}
		return lost, err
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
	if err != nil || !info.Mode().IsRegular() || c.Workspace.Folder.Force {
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

const replaceTitle, notWritten = "Replace a file", "Nothing was written; :w FILE takes another name"

// confirmReplacing puts the question, unless it is "".
func confirmReplacing(c *action.Call, question string) error {
	if question == "" || c.Workspace.Folder.Force {
		return nil
	}
	err := c.Confirm(replaceTitle, question, "Replace", "Keep it")
	if err != nil {
		c.Workspace.Status.Say(notWritten)
	}
	return err
}

func overwrite(c *action.Call, path string, need action.Need, content content) ([]string, error) {
	writeIn := func(folder store.Folder) ([]string, error) {
		return action.Perform(c, "Writing "+path, need, func(ctx context.Context, share job.Share) (lost []string, err error) {
			err = folder.WithContext(ctx).Write(path, func(w io.Writer) (err error) {
				lost, err = content(ctx, share, w)
				return cmp.Or(err, ctx.Err())
			})
			return lost, err
		})
	}
	folder := c.Workspace.Folder
	lost, err := writeIn(folder)
	if errors.Is(err, store.ErrCannotKeep) && !c.Scripted() {
		folder.Force = true
		if err = confirmReplacing(c, err.Error()+". Replace it for good?"); err == nil {
			lost, err = writeIn(folder)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("not written: %w", err)
	}
	c.Tab.Files.NoteWritten(path)
	return lost, nil
}

// save writes the whole state where it was last saved, or else under the board's name.
func save(c *action.Call) (action.Result, error) { return saveJSON(c, c.Tab.Files.Current.SavePath) }

// quickSave is save for a board that has its own save, and asks any other for a name.
func quickSave(c *action.Call) (action.Result, error) {
	if c.Tab.Files.IsNamed() || c.Scripted() {
		return saveJSON(c, c.Workspace.SaveName(c.Tab))
	}
	return saveAskingName(c)
}

const saveElsewhere action.Name = "save-as"

var otherName = action.Answer{Key: 'a', Does: "Save as…"}

// saveAskingName offers a name that no file has.
func saveAskingName(c *action.Call) (action.Result, error) {
	folder, free := c.Workspace.Folder, c.Workspace.SaveName(c.Tab)
	if place := folder.NearestPlace(free); place != free || c.Tab.Files.IsNamed() {
		free = folder.FreeName(store.Stem(place), func(string) bool { return false })
	}
	name, err := c.AskName(action.Naming{Title: "Save as", Proposed: free, Does: "Save", Check: func(name string) error {
		if format, _, err := formats.FormatOf(name); err == nil && format != formats.JSON && hasExtension(argument.Path(name)) {
			return fmt.Errorf("a save ends in .json; %s exports other formats", c.KeyFor(Export))
		}
		return nil
	}})
	if err != nil {
		return action.Result{}, err
	}
	name = string(argument.ParsePath(name))
	if !strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".json") {
		name += ".vie.json"
	}
	return saveJSON(c, name)
}

// saveJSON writes the whole state. Where that would replace someone's file, another name is
// among the answers.
func saveJSON(c *action.Call, path string) (action.Result, error) {
	if question := whyToAsk(c, path); question != "" {
		answers := []action.Answer{{Key: 'y', Does: "Replace"}, otherName, {Key: 'n', Does: "Keep it"}}
		answer, _ := c.Ask(action.Question{Title: replaceTitle, Text: question, Answers: answers, Default: 'n'}) // backing out is a no
		if answer == otherName.Key {
			return saveAskingName(c)
		}
		if answer != 'y' {
			c.Workspace.Status.Say(notWritten)
			return action.Result{}, action.ErrCancelled
		}
	}
	file := c.Tab.Files.Current
	zipped := strings.HasSuffix(strings.ToLower(path), ".gz") || path == file.Path && file.Zipped
	avoided := file.ReadOnlyFolder
	result, err := saveAs(c, path, formats.JSON, zipped)
	if err != nil && !errors.Is(err, action.ErrCancelled) && !c.Scripted() {
		err = fmt.Errorf("%w; %s saves elsewhere", err, c.KeyFor(saveElsewhere))
	}
	if err == nil && avoided != "" && path == filepath.Base(path) {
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

// saveAs writes a file that counts as a save, unless its format loses something. The person
// has agreed to what it replaces.
func saveAs(c *action.Call, path string, format formats.Format, zipped bool) (action.Result, error) {
	snapshot, pattern, folder := c.Tab.Snapshot, c.Tab.Pattern(), c.Workspace.Folder
	encode := encodedWithin(c.Workspace.Memory, pattern, format, zipped)
	lost, err := overwrite(c, path, action.Little, func(ctx context.Context, share job.Share, w io.Writer) ([]string, error) {
		lost, err := encode(ctx, share, w)
		return lost, cmp.Or(err, folder.GuardSource(path, pattern, format, lost))
	})
	if err != nil {
		return action.Result{}, err
	}
	if len(lost) == 0 {
		c.Tab.NoteSave(snapshot, path, format, zipped)
	}
	return action.Result{Text: fmt.Sprintf("Saved %s, %s", path, words.Cells(snapshot.World.Sample().Population)), Warnings: lost}, nil
}

// writeOpenFile writes the open file in its own format, or else the save.
func writeOpenFile(c *action.Call) (action.Result, error) {
	file := c.Tab.Files.Current
	if file.Path == "" || file.Format == formats.JSON {
		return save(c)
	}
	if _, _, err := formats.FormatOf(string(file.Format)); err != nil {
		return action.Result{}, fmt.Errorf("vie does not write the format of %s; name another file, or save with %s", file.Name, c.KeyFor(QuickSave))
	}
	if err := confirmReplacing(c, whyToAsk(c, file.Path)); err != nil {
		return action.Result{}, err
	}
	return saveAs(c, file.Path, file.Format, file.Zipped)
}

// write treats any format but JSON as an export, unless it is the open file.
func write(c *action.Call, path argument.Path) (action.Result, error) {
	format, _, err := formats.FormatOf(string(path))
	switch {
	case filepath.Clean(string(path)) == filepath.Clean(c.Tab.Files.Current.Path):
		return writeOpenFile(c)
	case !hasExtension(path):
		return action.Result{}, errors.New("give the file an extension, which picks the format: .vie.json for a save, or one such as .rle or .png")
	case err == nil && format == formats.JSON:
		return saveJSON(c, string(path))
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
