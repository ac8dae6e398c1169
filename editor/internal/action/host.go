package action

import (
	"context"

	"vie/editor/internal/homework"
	"vie/sim"
)

// A Host is whoever an action asks for what only a person or a terminal can give. The
// terminal's editor is one, and Headless is another.
type Host interface {
	// ViewSize returns how many columns and rows show the board.
	ViewSize() (columns, rows int)
	// KeyFor returns how to ask for an action: its first key, or else its command.
	KeyFor(Name) string

	// Ask puts a question. It calls answered once, now or later, with the index of the
	// answer, or -1 if the person backs out.
	Ask(q Question, answered func(index int))
	// Choose offers a list, and answers as Ask does.
	Choose(l List, chosen func(index int))
	// AskName asks for the name of a file, and answers as Ask does, with "" for backing out.
	AskName(n Naming, named func(name string))
	// Open shows a dialog, which will make its own invocations. The text starts it off.
	Open(d Dialog, text string) error
	// ShowVerdict shows what a check of a program's run has found.
	ShowVerdict(homework.Report)

	// CopyOut offers text to the person's own clipboard, and returns any warnings.
	CopyOut(text string) []string
	// ShowText shows text on a bare screen, where it can be selected.
	ShowText(text string) error
	// Suspend hands the terminal back to the shell for a while.
	Suspend() error
	// Repaint draws the whole screen again.
	Repaint()
}

// A Question has a few answers, each with a key.
type Question struct {
	Title, Text string
	Answers     []Answer
	// Default is the key of the answer that Enter gives, which must destroy nothing.
	// Without one, Enter backs out.
	Default rune
}

// An Answer is one way out of a Question.
type Answer struct {
	Key  rune
	Does string
}

// A Naming is a request for the name of a file.
type Naming struct {
	Title, Proposed string
	Does            string                  // the word on its button
	Check           func(name string) error // says what is wrong with a name, as it is typed
}

// A List is things to choose one from.
type List struct {
	Title    string
	Does     string // what choosing a row does, for the hint bar; "" for "take it"
	Headings []string
	Rows     []Row
	Start    int // the row that is chosen at first
}

// A Row is one thing in a List.
type Row struct {
	Columns []string
	Preview *sim.World // nil for none
	// LoadPreview, if set, gives the Preview once the row is reached. It runs in the background.
	LoadPreview func(context.Context) (sim.World, error)
}

// A Dialog is one of the windows that lie over the board.
type Dialog string

// The dialogs.
const (
	PromptDialog   Dialog = "prompt"
	MenuDialog     Dialog = "menu"
	HelpDialog     Dialog = "help"
	ModeDialog     Dialog = "mode"
	FillDialog     Dialog = "fill"
	InfoDialog     Dialog = "info"
	CommentsDialog Dialog = "comments"
	SearchDialog   Dialog = "search"
	SolveDialog    Dialog = "solve"
	PaletteDialog  Dialog = "palette"
	OutputDialog   Dialog = "output" // what the last script printed
	FindingsDialog Dialog = "findings"
	ExportDialog   Dialog = "export"
	WallDialog     Dialog = "wall"
)

// Opening returns the code of an action that shows a dialog.
func Opening(d Dialog) func(*Call) (Result, error) {
	return func(c *Call) (Result, error) { return Result{}, c.Host.Open(d, "") }
}
