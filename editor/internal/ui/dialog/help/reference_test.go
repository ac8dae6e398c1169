package help

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/sim/simtest"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md from the action table")

const referenceOpening = "# Keys\n\n<!-- Made by: go test ./editor/internal/ui/dialog/help -update -->\n\n" +
	"In the editor, `?` shows this list and `w` opens the menu. Every action also works by its name after `:`.\n" +
	"A number before a key stands for its `[N]`, as in `12l` or `9 w m p`. On a French keyboard, `à` and `;` serve as `0` and `.`. The [config file](settings.md) binds other keys.\n"

// sharedRows are the actions that one sentence describes, such as those that differ only in
// their direction. Any other has a row to itself, with the words of the help.
var sharedRows = map[string]string{
	"left down up right":                        "Move",
	"far-left far-down far-up far-right":        "Move by 8",
	"up-left up-right down-left down-right":     "Move diagonally",
	"pan-left pan-right pan-up pan-down":        "Pan by half a screen",
	"jump origin":                               "Jump to a cell, or to 0,0",
	"zoom-in zoom-out fit":                      "Zoom in, out, or to fit the pattern",
	"line rectangle filled":                     "Start a line, a rectangle or a filled one; again, draw it",
	"draw-shape drop-shape":                     "Draw that shape, or give it up",
	"ant remove-ant":                            "Place or turn an ant, or remove it",
	"faster slower speed":                       "Set the speed, in generations a second or max",
	"run pause":                                 "Run or pause, or only pause",
	"pen pen-up":                                "Lower or lift the pen, with which moving draws",
	"random fill":                               "Fill the selection, the grid or the view at random; :fill asks for the settings",
	"select select-all deselect":                "Start or fix a selection, select the whole pattern, or drop it",
	"copy cut":                                  "Copy the selection or the board, or cut the selection",
	"label unlabel next-label":                  "Set the label at the cursor (\\n breaks a line), remove it or those selected, or jump to the next",
	"edit edit!":                                "Open a file, a library name or an apgcode; ! does not ask to save, and alone opens the file again",
	"write wq":                                  "Write a file, whose extension picks the format; :wq then quits",
	"recover discard-recovery":                  "List and bring back the boards and replaced files that are kept, or delete them for good",
	"tour skip-step":                            "Take or leave the tour, or skip a step",
	"undo redo":                                 "Undo or redo an edit, a run or a change of rule",
	"delay delay-up delay-down":                 "Set, raise or lower the birth delay",
	"next-object last-object":                   "Jump among the objects, matches, hits or signals that were found",
	"save-template copy-template":               "Write or copy it as a picture, with ? for unknown",
	"next-answer last-answer":                   "Find a different answer, or show the one before",
	"paste paste-in-place":                      "Float what was last copied or dropped: here, or where it came from",
	"turn turn-back":                            "Rotate the piece, selection or board clockwise, or back",
	"mirror-x mirror-y":                         "Flip it left to right, or top to bottom",
	"place stamp":                               "Place the piece, or a copy of it",
	"phase phase-back":                          "Step its phase",
	"slide slide-back":                          "Slide a ship along its lane, by a period",
	"tabnext tabprevious tab":                   "Go to another tab; a floating piece comes along",
	"open-entry open-in-tab":                    "Open it with its own rule, as the board or in a new tab",
	"next-entry last-entry next-page last-page": "Move by one entry, or by ten",
	"next-category last-category":               "Change shelf",
	"earlier later much-earlier much-later":     "Move by 1 generation, or by 10",
	"earliest latest":                           "Go to the start or end of the run",
	"quit quit!":                                "Quit, asking about unsaved work or not",
	"call dismiss":                              "For a teacher: bring every student to this board, or let them go back",
	"lock unlock":                               "Lock your board, so that others only watch, or unlock it; :lock does either",
	"hide-library hide-stats":                   "Hide or show the library beside the board, or the figures",
}

func asCode(texts ...string) string {
	var spans []string
	for _, text := range texts {
		text = strings.ReplaceAll(text, "|", `\|`)
		if text != "" {
			spans = append(spans, "`"+text+"`")
		}
	}
	return strings.Join(spans, " ")
}

// keysAndCommands spells all the ways to call an action.
func keysAndCommands(keys *keymap.Keymap, a *action.Action) string {
	ways := slices.Clone(a.Keys)
	if len(ways) == 0 {
		ways = append(ways, keys.MenuKeys(a.Name))
	}
	ways = append(ways, a.Usage())
	for _, alias := range a.Aliases {
		ways = append(ways, ":"+string(alias))
	}
	return asCode(ways...)
}

// rowOf returns the actions that share a row with one, and what the row says of them.
func rowOf(a *action.Action) (names []string, does string) {
	for shared, does := range sharedRows {
		if names := strings.Fields(shared); slices.Contains(names, string(a.Name)) {
			return names, does
		}
	}
	return []string{string(a.Name)}, a.Help
}

func keyReference() string {
	var page strings.Builder
	page.WriteString(referenceOpening)
	keys, _ := keymap.New(builtin.NewTable(), nil)
	for _, section := range keys.Table().Sections {
		var rows strings.Builder
		for _, a := range section.Actions {
			names, does := rowOf(a)
			if a.Hidden || names[0] != string(a.Name) {
				continue
			}
			var ways []string
			for _, name := range names {
				ways = append(ways, keysAndCommands(keys, keys.Table().Named(action.Name(name))))
			}
			fmt.Fprintf(&rows, "%s | %s\n", strings.Join(ways, ", "), strings.ReplaceAll(does, "*", `\*`))
		}
		if rows.Len() > 0 {
			fmt.Fprintf(&page, "\n## %s\n\nKeys | Action\n---|---\n%s", section.Title, &rows)
		}
	}
	return page.String() + "\n## The mouse\n\n" + mouse + "\n"
}

func TestTheKeyReferenceNamesEveryActionOnce(t *testing.T) {
	page := keyReference()
	for _, a := range builtin.NewTable().All {
		if times := strings.Count(page, asCode(a.Usage())); !a.Hidden && times != 1 {
			t.Errorf("%s is there %d times", a.Usage(), times)
		}
	}
}

func TestTheKeyReferenceHasNotDrifted(t *testing.T) {
	path := filepath.Join(simtest.Root(t), "docs", "keys.md")
	if *update {
		if err := os.WriteFile(path, []byte(keyReference()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(path)
	if err != nil || string(page) != keyReference() {
		t.Errorf("docs/keys.md is out of date; run this test with -update (%v)", err)
	}
}
