package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/script"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/sim/lazy"
)

// The actions on macros that code refers to.
const (
	Record action.Name = "record"
	Play   action.Name = "play"
	Repeat action.Name = "repeat"
)

func macroActions() action.Section {
	return action.Section{Title: "Macros and scripts", In: action.OnBoard, Actions: []*action.Action{
		{Name: Record, Menu: menu("m r", "record, or stop"), Help: "Start recording a macro; again, stop", InMacro: action.PersonOnly, Role: action.Records, Do: action.Either(toggleRecording, macroParameter, toggleRecordingAs)},
		{Name: Play, Menu: menu("m p", "play"), Help: "Play the last macro, or a named one; a count plays it so often", Changes: true, Do: playBody()},
		{Name: Repeat, Menu: menu("m m", "repeat the last edit"), Help: "Do the last edit again, at the cursor", Changes: true, Unrepeatable: true, Do: action.Counted((*action.Call).RepeatLastEdit, 1)},
		{Name: "macros", Menu: menu("m l", "choose a macro…"), Help: "Choose a macro from a list, and play it", Changes: true, Unrepeatable: true, Do: action.Plain(chooseMacro)},
		{Name: "name-macro", Menu: menu("m n", "name the macro…"), Help: "Name the last macro", InMacro: action.Unrecorded, Do: action.Needing(macroParameter, nameMacro)},
		{Name: "write-macro", Menu: menu("m w", "write it as a script"), Help: "Write the last macro as a script: among your own, or to a file", Destroys: true, InMacro: action.Unrecorded, Do: action.Either(keepMacro, argument.File, writeMacro)},
		{Name: Source, Menu: menu("m s", "run a script…"), Help: "Run a Starlark script: a file, or one of your own by name", Changes: true, Do: action.Needing(scriptParameter, runScript)},
		{Name: "output", Menu: menu("m o", "script's output"), Help: "Read what the last script printed", Do: action.Plain(action.Opening(action.OutputDialog))},
	}}
}

// maxMacroSteps bounds a macro that is recorded while another is played many times.
const maxMacroSteps = 100_000

// unnamed is the name of a macro that was given none.
const unnamed = "macro"

var macroName = lazy.Regexp(`^\pL[\pL\d_-]*$`)

var macroParameter = argument.Parameter[argument.Text]{Usage: "NAME", Parse: func(text string) (argument.Text, error) {
	if !macroName().MatchString(text) {
		return "", fmt.Errorf("%q is not one word that starts with a letter", text)
	}
	return argument.Text(text), nil
}}

func commandsOf(m action.Macro) []string {
	commands := make([]string, len(m))
	for i, step := range m {
		commands[i] = step.String()
	}
	return commands
}

func toggleRecording(c *action.Call) (action.Result, error) { return toggleRecordingAs(c, "") }

// toggleRecordingAs takes the name at the start, or at the end.
func toggleRecordingAs(c *action.Call, name argument.Text) (action.Result, error) {
	r := &c.Dispatcher.Recorder
	if c.Workspace.Macros.Recording == "" {
		c.Workspace.Macros.Recording = cmp.Or(string(name), unnamed)
		return action.Said("Recording a macro; %s stops", c.KeyFor(Record))
	}
	called, steps := cmp.Or(string(name), c.Workspace.Macros.Recording), r.Finish()
	c.Workspace.Macros.Recording = ""
	if len(steps) == 0 {
		return action.Said("Nothing was recorded")
	}
	storeMacro(c, called, steps)
	return action.Said("Recorded %s; %s plays it, and a number before that repeats it", words.Plural(words.Int(int64(len(steps))), "step"), c.KeyFor(Play))
}

func storeMacro(c *action.Call, name string, steps action.Macro) {
	r := &c.Dispatcher.Recorder
	if r.Macros == nil {
		r.Macros = map[string]action.Macro{}
	}
	r.Macros[name], r.Last = steps, name
	c.Workspace.Macros.Names = slices.Sorted(maps.Keys(r.Macros))
}

// findMacro returns a macro and its name. With no name it is the last that was recorded or
// played.
func findMacro(c *action.Call, name string) (action.Macro, string, error) {
	r := &c.Dispatcher.Recorder
	name = cmp.Or(name, r.Last)
	switch {
	case len(r.Macros) == 0:
		return nil, "", fmt.Errorf("there is no macro yet; %s records one", c.KeyFor(Record))
	case r.Macros[name] == nil:
		return nil, "", fmt.Errorf("no macro is called %q; :macros lists them", name)
	}
	return r.Macros[name], name, nil
}

// A Playing says which macro to play, and how often.
type Playing struct {
	Times int64
	Name  string // "" for the last
}

func (p Playing) String() string { return strings.TrimSpace(fmt.Sprint(p.Times, " ", p.Name)) }

var playingParameter = argument.Parameter[Playing]{Usage: "N NAME", Parse: parsePlaying, Complete: completeMacro}

func parsePlaying(text string) (Playing, error) {
	p := Playing{Times: 1}
	for word := range strings.FieldsSeq(text) {
		if macroName().MatchString(word) && p.Name == "" {
			p.Name = word
			continue
		}
		times, err := argument.Positive.Parse(word)
		if err != nil {
			return p, err
		}
		p.Times = int64(times)
	}
	return p, nil
}

// completeMacro completes the name, after any count.
func completeMacro(w *workspace.Workspace, prefix string) []string {
	count := prefix[:strings.LastIndex(prefix, " ")+1]
	names := argument.WithPrefix(w.Macros.Names, prefix[len(count):])
	for i, name := range names {
		names[i] = count + name
	}
	return names
}

func playBody() action.Body {
	once := func(c *action.Call) (action.Result, error) { return play(c, Playing{Times: 1}) }
	return action.Either(once, playingParameter, play).CountedAs(func(count int64) argument.Value { return Playing{Times: count} })
}

// play keeps what it has done if it is stopped or a step fails, since that is in view, and
// one undo takes it back.
func play(c *action.Call, p Playing) (action.Result, error) {
	steps, name, err := findMacro(c, p.Name)
	if err != nil {
		return action.Result{}, err
	}
	outermost := c.Batch == nil
	if c.IsRecorded() { // a macro holds the steps of another, which may change or go
		if p.Times > int64(maxMacroSteps/len(steps)) {
			return action.Result{}, fmt.Errorf("a macro can take in at most %s steps of another", words.Int(maxMacroSteps))
		}
		c.RecordAs(slices.Repeat(steps, int(p.Times))...)
	}
	if outermost {
		c.Dispatcher.Recorder.Last = name
	}
	title, round := titleOfMacro(name), int64(0)
	playing := &action.Batch{Label: "Playing " + title, UndoLabel: strings.TrimPrefix(title, "the "), Detail: action.RoundOf(&round, p.Times)}
	warnings, err := c.InBatch(playing, func() error {
		for ; round < p.Times; round++ {
			for _, step := range steps {
				if err := c.RunInBatch(step); err != nil {
					return fmt.Errorf("%s stopped in round %d, at :%s: %w", title, round+1, step.Name, err)
				}
			}
		}
		return nil
	})
	text := fmt.Sprintf("Played %s %s", title, words.Plural(words.Int(p.Times), "time")) + offerToUndo(c, playing)
	return action.Result{Text: text, Warnings: warnings}, err
}

// offerToUndo ends the message of a batch, unless undo would take back something else.
func offerToUndo(c *action.Call, ended *action.Batch) string {
	if !ended.Undoable {
		return ""
	}
	return "; " + c.KeyFor(Undo) + " takes it back"
}

func titleOfMacro(name string) string {
	if name == unnamed {
		return "the macro"
	}
	return "the macro " + name
}

func chooseMacro(c *action.Call) (action.Result, error) {
	if _, _, err := findMacro(c, ""); err != nil {
		return action.Result{}, err
	}
	macros, names := c.Dispatcher.Recorder.Macros, c.Workspace.Macros.Names
	list := action.List{Title: "Macros", Does: "play it", Headings: []string{"Macro", "Steps"}}
	for _, name := range names {
		const moreThanFit = 20
		steps := macros[name]
		spelled := strings.Join(commandsOf(steps[:min(len(steps), moreThanFit)]), ", ")
		list.Rows = append(list.Rows, action.Row{Columns: []string{name + ": " + spelled, words.Int(int64(len(steps)))}})
	}
	index, err := c.Choose(list)
	if err != nil {
		return action.Result{}, err
	}
	return play(c, Playing{Times: 1, Name: names[index]})
}

func nameMacro(c *action.Call, name argument.Text) (action.Result, error) {
	steps, old, err := findMacro(c, "")
	if err != nil {
		return action.Result{}, err
	}
	delete(c.Dispatcher.Recorder.Macros, old)
	storeMacro(c, string(name), steps)
	return action.Said("The macro is now called %s", name)
}

// keepMacro writes the last macro among the person's own scripts, under its name.
func keepMacro(c *action.Call) (action.Result, error) {
	_, name, err := findMacro(c, "")
	if err != nil {
		return action.Result{}, err
	}
	if c.Workspace.ScriptsFolder == "" {
		return action.Result{}, errors.New("there is no folder of scripts here; :write-macro FILE writes one beside the board")
	}
	if err := os.MkdirAll(c.Workspace.ScriptsFolder, 0o777); err != nil {
		return action.Result{}, err
	}
	if _, err := writeMacro(c, argument.Path(filepath.Join(c.Workspace.ScriptsFolder, name))); err != nil {
		return action.Result{}, err
	}
	return action.Said("Kept it among your scripts; :source %s runs it", name)
}

func writeMacro(c *action.Call, path argument.Path) (action.Result, error) {
	steps, _, err := findMacro(c, "")
	if err != nil {
		return action.Result{}, err
	}
	if !hasExtension(path) {
		path += script.Extension
	}
	info, err := c.Workspace.Folder.Stat(string(path))
	if err == nil && slices.ContainsFunc(c.Workspace.Tabs(), func(tab *workspace.Tab) bool { return tab.Files.Owns(info) }) {
		return action.Result{}, fmt.Errorf("%s holds a board that is open; give the script another name", path)
	}
	text := script.Of(commandsOf(steps))
	_, err = writeFile(c, string(path), func(_ context.Context, _ job.Share, w io.Writer) ([]string, error) {
		_, err := io.WriteString(w, text)
		return nil, err
	})
	return action.Result{Text: "Wrote the script " + string(path)}, err
}
