package action

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"vie/editor/internal/action/argument"
)

// maxRecent is how many commands the prompt remembers.
const maxRecent = 20

// A CommandLine works out what is meant by text that is typed after the colon.
type CommandLine struct {
	dispatcher *Dispatcher
	recent     []string // the latest first
}

// NewCommandLine returns a CommandLine that remembers nothing yet.
func NewCommandLine(d *Dispatcher) *CommandLine { return &CommandLine{dispatcher: d} }

// A Suggestion is one thing that the text may mean.
type Suggestion struct {
	Line   string  // the whole command
	Shown  string  // what the list shows for it
	Action *Action // nil where only an argument is being completed
}

// Taking returns the action whose argument is being typed, or nil.
func (l *CommandLine) Taking(text string) *Action {
	name, _, hasArgument := l.dispatcher.table.splitCommand(text)
	a := l.dispatcher.table.Named(name)
	if a == nil || !a.TakesArgument() || !hasArgument {
		return nil
	}
	return a
}

// Suggest returns the arguments that complete the text or, before there is one, the
// recent commands and then the actions that match. It lists only what can run.
func (l *CommandLine) Suggest(text string) []Suggestion {
	name, rest, _ := l.dispatcher.table.splitCommand(text)
	var suggestions []Suggestion
	a := l.Taking(text)
	if a != nil {
		if a.Do.complete == nil {
			return nil
		}
		for _, value := range a.Do.complete(l.dispatcher.workspace, rest) {
			suggestions = append(suggestions, Suggestion{Line: string(name) + " " + value, Shown: value})
		}
		return suggestions
	}
	query := strings.TrimSpace(string(name) + " " + rest)
	for _, line := range argument.WithPrefix(l.recent, query) {
		recentName, _, _ := l.dispatcher.table.splitCommand(line)
		suggestions = append(suggestions, Suggestion{Line: line, Shown: ":" + line, Action: l.dispatcher.table.Named(recentName)})
	}
	for _, a := range l.matches(query) {
		if !slices.Contains(l.recent, string(a.Name)) || !strings.HasPrefix(string(a.Name), query) {
			name := string(l.nameFor(a, query))
			suggestions = append(suggestions, Suggestion{Line: name, Shown: strings.Replace(a.Usage(), string(a.Name), name, 1), Action: a})
		}
	}
	return slices.DeleteFunc(suggestions, func(s Suggestion) bool { return l.dispatcher.Refusal(s.Action) != nil })
}

// nameFor prefers a popular alias, such as open for edit, if that is what is being typed.
func (l *CommandLine) nameFor(a *Action, query string) Name {
	for _, alias := range a.Aliases {
		if slices.Contains(l.dispatcher.table.Popular, alias) && strings.HasPrefix(string(alias), query) {
			return alias
		}
	}
	return a.Name
}

// matches returns the action of that name, then those with a name like it, then those
// whose help has its words.
func (l *CommandLine) matches(query string) []*Action {
	table := l.dispatcher.table
	var found []*Action
	add := func(a *Action) {
		if a != nil && !a.Hidden && !slices.Contains(found, a) {
			found = append(found, a)
		}
	}
	names := make([]string, len(table.All))
	for i, a := range table.All {
		names[i] = string(a.Name)
	}
	add(table.Named(Name(query)))
	for _, name := range table.Popular {
		if strings.HasPrefix(string(name), query) {
			add(table.Named(name))
		}
	}
	for _, match := range fuzzy.Find(strings.ReplaceAll(query, " ", "-"), names) {
		add(table.All[match.Index])
	}
	for _, a := range table.All {
		if HasWords(a.Help, query) {
			add(a)
		}
	}
	return found
}

// HasWords reports whether text holds every word of a query, in any case.
func HasWords(text, query string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool {
		return !strings.Contains(text, word)
	})
}

// Meaning returns the command that Enter would run for the text. An exact name means
// itself. A loose one means the first suggestion, unless that could change the board or
// lose work: nothing is ever destroyed on a guess.
func (l *CommandLine) Meaning(text string) (string, error) {
	name, _, _ := l.dispatcher.table.splitCommand(text)
	if l.dispatcher.table.Named(name) != nil {
		return strings.Trim(text, " :"), nil
	}
	suggestions := l.Suggest(text)
	switch {
	case name == "" || len(suggestions) == 0:
		return "", fmt.Errorf("no action is called %q; %s lists them", name, l.dispatcher.keyFor(OpensHelp))
	case suggestions[0].Action.Changes || suggestions[0].Action.MayChange || suggestions[0].Action.Destroys:
		return "", fmt.Errorf("no action is called %q; did you mean :%s?", name, suggestions[0].Line)
	}
	return suggestions[0].Line, nil
}

// Run dispatches what the text means, or says why it means nothing.
func (l *CommandLine) Run(text string) {
	line, err := l.Meaning(text)
	var invocation Invocation
	if err == nil {
		l.remember(line)
		invocation, err = l.dispatcher.table.Parse(line)
	}
	if err != nil {
		l.dispatcher.workspace.Status.Fail(err)
		return
	}
	l.dispatcher.Dispatch(invocation, nil)
}

func (l *CommandLine) remember(line string) {
	others := slices.DeleteFunc(l.recent, func(other string) bool { return other == line })
	l.recent = append([]string{line}, others[:min(len(others), maxRecent-1)]...)
}
