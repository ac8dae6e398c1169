package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"vie/editor/internal/script"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
)

// The actions on macros that code refers to.
const (
	Record Name = "record"
	Play   Name = "play"
	Repeat Name = "repeat"
)

func macroActions() Section {
	return Section{"Macros and scripts", OnBoard, []*Action{
		{Name: Record, Keys: keys("Q"), Help: "Start recording a macro; again, stop", Do: either(toggleRecording, macroParameter, toggleRecordingAs)},
		{Name: Play, Keys: keys("!"), Help: "Play the last macro, or a named one; 9! plays it nine times", Changes: true, Do: playBody()},
		{Name: Repeat, Keys: keys("`"), Help: "Do the last edit again, at the cursor", Changes: true, Do: counted(repeatEdit, 1)},
		{Name: "macros", Help: "Choose a macro from a list, and play it", Changes: true, Do: plain(chooseMacro)},
		{Name: "name-macro", Help: "Name the last macro", Do: needing(macroParameter, nameMacro)},
		{Name: "write-macro", Help: "Write the last macro as a script: among your own, or to a file", Destroys: true, Do: either(keepMacro, fileParameter, writeMacro)},
		{Name: Source, Help: "Run a Starlark script: a file, or one of your own by name", Changes: true, Do: needing(pathParameter("FILE", completeScript), runScript)},
		{Name: "output", Help: "Read what the last script printed", Do: plain(opens(OutputDialog))},
	}}
}

// unnamed is the name of a macro that was given none.
const unnamed = "macro"

var macroName = regexp.MustCompile(`^\pL[\pL\d_-]*$`)

var macroParameter = parameter[Text]{usage: "NAME", parse: func(text string) (Text, error) {
	if !macroName.MatchString(text) {
		return "", fmt.Errorf("%q is not one word that starts with a letter", text)
	}
	return Text(text), nil
}}

func (m macro) commands() []string {
	commands := make([]string, len(m))
	for i, step := range m {
		commands[i] = step.String()
	}
	return commands
}

func toggleRecording(c *Call) (Result, error) { return toggleRecordingAs(c, "") }

// toggleRecordingAs takes the name at the start, or at the end.
func toggleRecordingAs(c *Call, name Text) (Result, error) {
	r := &c.dispatcher.recorder
	if c.Macros.Recording == "" {
		c.Macros.Recording, r.takes = cmp.Or(string(name), unnamed), nil
		return said("Recording a macro; %s stops", c.key(Record))
	}
	called, steps := cmp.Or(string(name), c.Macros.Recording), r.recorded()
	c.Macros.Recording = ""
	if len(steps) == 0 {
		return said("Nothing was recorded")
	}
	storeMacro(c, called, steps)
	return said("Recorded %s; %s plays it, and 9%[2]s nine times", words.Plural(words.Int(int64(len(steps))), "step"), c.key(Play))
}

func storeMacro(c *Call, name string, steps macro) {
	r := &c.dispatcher.recorder
	if r.macros == nil {
		r.macros = map[string]macro{}
	}
	r.macros[name], r.last = steps, name
	c.Macros.Names = slices.Sorted(maps.Keys(r.macros))
}

// findMacro returns a macro and its name. With no name it is the last that was recorded or
// played.
func findMacro(c *Call, name string) (macro, string, error) {
	r := &c.dispatcher.recorder
	name = cmp.Or(name, r.last)
	switch {
	case len(r.macros) == 0:
		return nil, "", fmt.Errorf("there is no macro yet; %s records one", c.key(Record))
	case r.macros[name] == nil:
		return nil, "", fmt.Errorf("no macro is called %q; :macros lists them", name)
	}
	return r.macros[name], name, nil
}

// A Playing says which macro to play, and how often.
type Playing struct {
	Times int64
	Name  string // "" for the last
}

func (p Playing) String() string { return strings.TrimSpace(fmt.Sprint(p.Times, " ", p.Name)) }

var playingParameter = parameter[Playing]{usage: "N NAME", parse: parsePlaying, complete: completeMacro}

func parsePlaying(text string) (Playing, error) {
	p := Playing{Times: 1}
	for word := range strings.FieldsSeq(text) {
		if macroName.MatchString(word) && p.Name == "" {
			p.Name = word
			continue
		}
		times, err := positiveParameter.parse(word)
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
	names := withPrefix(w.Macros.Names, prefix[len(count):])
	for i, name := range names {
		names[i] = count + name
	}
	return names
}

// playBody also takes the bare Number that a count before its key makes.
func playBody() Body {
	body := byCount(either(func(c *Call) (Result, error) { return play(c, Playing{Times: 1}) }, playingParameter, play))
	run := body.run
	body.run = func(c *Call, argument Argument) (Result, error) {
		count, isCount := argument.(Number)
		if isCount {
			argument = Playing{Times: int64(count)}
		}
		return run(c, argument)
	}
	return body
}

// play keeps what it has done if it is stopped or a step fails, since that is in view, and
// one undo takes it back.
func play(c *Call, p Playing) (Result, error) {
	steps, name, err := findMacro(c, p.Name)
	if err != nil {
		return Result{}, err
	}
	outermost := c.errand == nil
	if outermost && c.take != nil { // a macro holds the steps of another, which may change or go
		if p.Times > int64(maxMacroSteps/len(steps)) {
			return Result{}, fmt.Errorf("a macro can take in at most %s steps of another", words.Int(maxMacroSteps))
		}
		c.recordAs(slices.Repeat(steps, int(p.Times))...)
	}
	if outermost {
		c.dispatcher.recorder.last = name
	}
	title, round := titleOfMacro(name), int64(0)
	playing := &errand{label: "Playing " + title, undoLabel: strings.TrimPrefix(title, "the "), detail: roundOf(&round, p.Times)}
	warnings, err := c.onErrand(playing, func() error {
		for ; round < p.Times; round++ {
			for _, step := range steps {
				if err := c.runInErrand(step); err != nil {
					return fmt.Errorf("%s stopped in round %d, at :%s: %w", title, round+1, step.Name, err)
				}
			}
		}
		return nil
	})
	text := fmt.Sprintf("Played %s %s; %s takes it back", title, words.Plural(words.Int(p.Times), "time"), c.key(Undo))
	return Result{Text: text, Warnings: warnings}, err
}

func titleOfMacro(name string) string {
	if name == unnamed {
		return "the macro"
	}
	return "the macro " + name
}

func chooseMacro(c *Call) (Result, error) {
	if _, _, err := findMacro(c, ""); err != nil {
		return Result{}, err
	}
	macros, names := c.dispatcher.recorder.macros, c.Macros.Names
	list := List{Title: "Macros", Does: "play it", Headings: []string{"Macro", "Steps"}}
	for _, name := range names {
		const moreThanFit = 20
		steps := macros[name]
		spelled := strings.Join(steps[:min(len(steps), moreThanFit)].commands(), ", ")
		list.Rows = append(list.Rows, Row{Columns: []string{name + ": " + spelled, words.Int(int64(len(steps)))}})
	}
	index, err := c.choose(list)
	if err != nil {
		return Result{}, err
	}
	return play(c, Playing{Times: 1, Name: names[index]})
}

func nameMacro(c *Call, name Text) (Result, error) {
	steps, old, err := findMacro(c, "")
	if err != nil {
		return Result{}, err
	}
	delete(c.dispatcher.recorder.macros, old)
	storeMacro(c, string(name), steps)
	return said("The macro is now called %s", name)
}

// keepMacro writes the last macro among the person's own scripts, under its name.
func keepMacro(c *Call) (Result, error) {
	_, name, err := findMacro(c, "")
	if err != nil {
		return Result{}, err
	}
	if c.ScriptsFolder == "" {
		return Result{}, errors.New("there is no folder of scripts here; :write-macro FILE writes one beside the board")
	}
	if err := os.MkdirAll(c.ScriptsFolder, 0o777); err != nil {
		return Result{}, err
	}
	if _, err := writeMacro(c, Path(filepath.Join(c.ScriptsFolder, name))); err != nil {
		return Result{}, err
	}
	return said("Kept it among your scripts; :source %s runs it", name)
}

func writeMacro(c *Call, path Path) (Result, error) {
	steps, _, err := findMacro(c, "")
	if err != nil {
		return Result{}, err
	}
	if !hasExtension(path) {
		path += script.Extension
	}
	info, err := c.Folder.Stat(string(path))
	if err == nil && slices.ContainsFunc(c.Tabs(), func(tab *workspace.Tab) bool { return tab.Files.Owns(info) }) {
		return Result{}, fmt.Errorf("%s holds a board that is open; give the script another name", path)
	}
	text := script.Of(steps.commands())
	_, err = writeFile(c, string(path), func(_ context.Context, _ progress, w io.Writer) ([]string, error) {
		_, err := io.WriteString(w, text)
		return nil, err
	})
	return Result{Text: "Wrote the script " + string(path)}, err
}
