// Package prompt is the line that opens with a colon, under a list of what its text may
// mean. It knows no other panel.
package prompt

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
)

// mostRows is how many suggestions show at once.
const mostRows = 8

// A CommandLine says what text means, and runs it. It is an action.CommandLine.
type CommandLine interface {
	Suggest(text string) []action.Suggestion
	Taking(text string) *action.Action
	Meaning(text string) (string, error)
	Run(text string)
}

// Prompt is the dialog.
type Prompt struct {
	*widget.Window
	kit      panel.Kit
	commands CommandLine

	input              *widget.Field
	actions, arguments *widget.List
	suggestions        []action.Suggestion
	chosen             int // by the arrows; -1 until they are used
}

// New returns a prompt that holds some text.
func New(kit panel.Kit, commands CommandLine, text string) *Prompt {
	t := kit.Theme
	p := &Prompt{
		Window: widget.NewWindow(t, "", tview.FlexRow), kit: kit, commands: commands, input: widget.NewField(t, ":", ""),
		actions:   widget.NewList(t, widget.Column{}),
		arguments: widget.NewList(t, widget.Column{}),
	}
	for _, list := range []*widget.List{p.actions, p.arguments} {
		list.OnWheel = p.move
		list.OnClick = func(index int) {
			p.chosen = index
			p.submit()
		}
	}
	p.KeepsLayoutBright = true
	p.AddItem(p.actions, 0, 0, false).AddItem(p.arguments, 0, 0, false).AddItem(p.input, 1, 0, true).SetInputCapture(p.takeKey)
	p.Place = func(columns, rows int) (int, int, int, int) {
		p.actions.SetColumns(actionColumns(columns))
		height := min(min(len(p.suggestions), mostRows)+3, rows)
		return 0, rows - height, columns, height
	}
	p.input.Set(text)
	p.input.SetChangedFunc(p.suggest)
	p.suggest(text)
	return p
}

// actionColumns are the command, what it does and its key. On a narrow screen the commands
// get less room, so that the descriptions can be read.
func actionColumns(columns int) []widget.Column {
	const longestName, longestUsage = 17, 26
	return []widget.Column{{Width: min(max(longestName, columns/4), longestUsage)}, {Faint: true}, {Width: 6, Right: true}}
}

func (p *Prompt) suggest(text string) { p.suggestions, p.chosen = p.commands.Suggest(text), -1 }

func (p *Prompt) move(by int) { p.chosen = min(max(0, p.highlighted()+by), len(p.suggestions)-1) }

// highlighted returns the suggestion that Enter would run, or -1.
func (p *Prompt) highlighted() int {
	if p.chosen >= 0 {
		return p.chosen
	}
	meaning, _ := p.commands.Meaning(p.input.GetText())
	for i, suggestion := range p.suggestions {
		if suggestion.Line == meaning {
			return i
		}
	}
	return -1
}

func (p *Prompt) takeKey(event *tcell.EventKey) *tcell.EventKey {
	name := widget.KeyName(event)
	switch {
	case name == "Backspace" && p.input.GetText() == "":
		p.Close()
	case name == "Enter":
		p.submit()
	case name == "Down":
		p.move(1)
	case name == "Up":
		p.move(-1)
	case name == "Tab":
		p.complete()
	default:
		return event
	}
	return nil
}

// complete takes the chosen suggestion, else the first action, else what all the
// arguments have in common.
func (p *Prompt) complete() {
	if len(p.suggestions) == 0 {
		return
	}
	suggestion := p.suggestions[max(0, p.highlighted())]
	line := suggestion.Line
	a := suggestion.Action
	switch {
	case a == nil && p.chosen < 0:
		var lines []string
		for _, s := range p.suggestions {
			lines = append(lines, s.Line)
		}
		line = widget.CommonPrefix(lines)
	case a != nil && a.TakesArgument() && !strings.Contains(line, " "):
		line += " "
	}
	p.input.Set(line)
}

func (p *Prompt) submit() {
	text := p.input.GetText()
	if p.chosen >= 0 {
		text = p.suggestions[p.chosen].Line
	}
	p.Close()
	if strings.Trim(text, " :") != "" {
		p.commands.Run(text)
	}
}

// Show fills the list of actions, or that of arguments.
func (p *Prompt) Show(panel.Frame) {
	shown, hidden, title := p.actions, p.arguments, "Actions"
	a := p.commands.Taking(p.input.GetText())
	if a != nil {
		shown, hidden, title = p.arguments, p.actions, a.Usage()+"  "+a.Help
	} else if len(p.suggestions) == 0 {
		title = "No action matches"
	}
	widget.Frame(p.Box, p.kit.Theme, title, true)
	p.ResizeItem(shown, 0, 1).ResizeItem(hidden, 0, 0)
	hidden.Set(0, -1, nil)
	shown.Set(len(p.suggestions), p.highlighted(), func(i int) []string {
		suggestion := p.suggestions[i]
		if suggestion.Action == nil {
			return []string{suggestion.Shown}
		}
		keys := append(p.kit.Keys.Keys(suggestion.Action.Name), p.kit.Keys.MenuKeys(suggestion.Action.Name))
		return []string{suggestion.Shown, suggestion.Action.Help, keys[0]}
	})
}

// Hints returns the prompt's keys.
func (p *Prompt) Hints() []keymap.Hint {
	return []keymap.Hint{{Key: "Enter", Does: "do it"}, {Key: "Tab", Does: "complete"}, {Key: "Down", Does: "choose"}, {Key: "Esc", Does: "cancel"}}
}
