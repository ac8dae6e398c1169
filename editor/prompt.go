package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/sahilm/fuzzy"

	"vie/editor/internal/theme"
	"vie/editor/internal/widget"
	"vie/sim/rule"
)

const promptRows = 8

// The prompt is the : line, with a list above it of what the text may mean.
type prompt struct {
	widget.Base
	e           *editor
	input       *widget.Input
	suggestions []suggestion
	chosen      int
	browsed     bool // whether the arrows have been used on this list
}

type suggestion struct {
	command string // the whole line that it stands for
	line    widget.Line
}

func newPrompt(e *editor, start string) *prompt {
	p := &prompt{Base: widget.NewBase(), e: e, input: widget.NewInput(start, false)}
	p.suggest()
	return p
}

func (p *prompt) parts() (a *action, name, argument string, hasArgument bool) {
	name, argument, hasArgument = strings.Cut(strings.TrimLeft(p.input.Text(), " :"), " ")
	if name != "" && strings.ContainsAny(name[:1], "0123456789+-") { // as :12 goes to a line in vim
		name, argument, hasArgument = "goto", name, true
	}
	return p.e.keys.named(name), name, strings.TrimSpace(argument), hasArgument
}

func (p *prompt) suggest() {
	p.suggestions, p.chosen, p.browsed = nil, 0, false
	a, name, argument, hasArgument := p.parts()
	if a == nil || a.takes == "" || !hasArgument {
		for _, found := range p.e.keys.search(strings.TrimSpace(name + " " + argument)) {
			key := strings.Join(found.keys[:min(1, len(found.keys))], "")
			p.suggestions = append(p.suggestions, suggestion{found.name, widget.Line{Key: found.usage(), Text: found.help, Note: key}})
		}
		return
	}
	for _, value := range p.e.completions(a, argument) {
		p.suggestions = append(p.suggestions, suggestion{name + " " + value, widget.Line{Key: value}})
	}
}

// search returns the action of that name, then those with a name like it, then
// those whose help has its words.
func (k *keymap) search(query string) []*action {
	if query == "" {
		return k.all
	}
	var found []*action
	add := func(a *action) {
		if a != nil && !slices.Contains(found, a) {
			found = append(found, a)
		}
	}
	names := make([]string, len(k.all))
	for i, a := range k.all {
		names[i] = a.name
	}
	add(k.named(query))
	for _, match := range fuzzy.Find(strings.ReplaceAll(query, " ", "-"), names) {
		add(k.all[match.Index])
	}
	for _, a := range k.all {
		help := strings.ToLower(a.help)
		if !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(help, word) }) {
			add(a)
		}
	}
	return found
}

// completions returns the arguments of an action that begin with prefix.
func (e *editor) completions(a *action, prefix string) []string {
	var known, paths []string
	switch a.name {
	case "write", "wq":
		paths = e.Folder.Complete(prefix)
	case "edit", "float":
		if paths = e.Folder.Complete(prefix); prefix != "" {
			known = e.browser.ids()
		}
	case "theme":
		known = theme.Names()
	case "symmetry":
		known = symmetryNames()
	case "rule":
		for _, preset := range rule.Presets() {
			known = append(known, preset.Name)
		}
	}
	return append(paths, slices.DeleteFunc(known, func(value string) bool { return !strings.HasPrefix(value, prefix) })...)
}

func (p *prompt) Hints() []widget.Hint {
	return []widget.Hint{{Key: "Enter", Does: "do it"}, {Key: "Tab", Does: "complete"}, {Key: "↑↓", Does: "choose"}, {Key: "Esc", Does: "cancel"}}
}

func (p *prompt) Key(event *tcell.EventKey) {
	switch name := widget.KeyName(event); {
	case name == "Esc", name == "Backspace" && p.input.Text() == "":
		p.Close()
	case name == "Enter":
		p.Close()
		p.submit()
	case name == "Down":
		p.chosen, p.browsed = max(0, min(p.chosen+1, len(p.suggestions)-1)), true
	case name == "Up":
		p.chosen, p.browsed = max(0, p.chosen-1), true
	case name == "Tab":
		p.complete()
	default:
		p.input.Key(event)
		p.suggest()
	}
}

func (p *prompt) Paste(text string) {
	p.input.Paste(text)
	p.suggest()
}

func (p *prompt) complete() {
	if len(p.suggestions) == 0 {
		return
	}
	commands := make([]string, len(p.suggestions))
	for i, s := range p.suggestions {
		commands[i] = s.command
	}
	line := commands[p.chosen]
	if a := p.e.keys.named(line); a != nil && a.takes != "" {
		line += " "
	} else if a == nil && !p.browsed {
		line = widget.CommonPrefix(commands)
	}
	p.input.SetText(line)
	p.suggest()
}

func (p *prompt) submit() {
	a, name, argument, _ := p.parts()
	exact := a != nil && (a.takes != "" || argument == "")
	if len(p.suggestions) > 0 && (p.browsed || !exact && name != "") {
		p.input.SetText(p.suggestions[p.chosen].command)
		a, _, argument, _ = p.parts()
		exact = true
	}
	switch {
	case exact:
		p.e.perform(a, input{argument: argument})
	case a != nil:
		p.e.status.fail(fmt.Errorf(":%s takes nothing after it", a.name))
	case name != "":
		p.e.status.fail(fmt.Errorf("no action is called %q; %s lists them", name, p.e.keys.first("help")))
	}
}

// Draw uses the status line, which is just below the prompt's own area.
func (p *prompt) Draw(screen tcell.Screen) {
	t, all := p.e.theme, widget.Of(screen, p)
	line := widget.Area{Screen: screen, X: all.X, Y: all.Y + all.Height, Width: all.Width, Height: 1}
	line.Print(1, 0, ":", t.Accent.Bold(true))
	p.input.Draw(line.Part(2, 0, line.Width, 1), t, t.Text, true)

	title, rows := "Actions", min(len(p.suggestions), promptRows, all.Height-2)
	if a, _, _, hasArgument := p.parts(); a != nil && a.takes != "" && hasArgument {
		title = a.help
	} else if rows == 0 {
		title = "No action matches"
	}
	box := all.Part(0, all.Height-rows-2, all.Width, rows+2)
	box.Fill(' ', t.Text)
	in := box.Frame(t, title, true)
	first := max(0, p.chosen-max(rows, 1)+1)
	for y, s := range p.suggestions[first : first+rows] {
		style := t.Text
		if first+y == p.chosen && (p.browsed || s.line.Text != "") {
			style = t.Accent.Bold(true)
			in.Print(0, y, "›", style)
		}
		in.Print(2, y, s.line.Key, style)
		in.Part(21, 0, in.Width-21-len(s.line.Note)-2, rows).Print(0, y, s.line.Text, t.Faint)
		in.Inset(1, 0).Right(y, s.line.Note, t.Accent)
	}
}
