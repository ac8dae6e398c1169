package dialog

import (
	"cmp"
	"fmt"

	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/sim/board"
	"vie/sim/search"
)

var goalHelp = map[search.Aim]string{
	search.Makes:     "The board ends as one object alone, in any place, phase and orientation.",
	search.Vanishes:  "The board ends empty.",
	search.Period:    "The board ends as an oscillator of one period, with nothing escaping.",
	search.Gun:       "The board ends as a gun of one period.",
	search.Survives:  "The piece is touched, and is whole again in its place, as an eater is.",
	builtin.Outcomes: "No goal: list all that the piece, a ship, can make by flying in.",
}

// NewSearch returns the settings of a search with a piece. It starts with those of the
// previous search, but for the range.
func NewSearch(kit panel.Kit, previous builtin.SearchSettings, area board.Rect) panel.Dialog {
	const asItIs, all = "as it is", "all eight"
	t := kit.Theme
	goals := []string{string(search.Makes), string(search.Vanishes), string(search.Period), string(search.Gun), string(search.Survives), builtin.Outcomes}
	goal := widget.NewChoice(t, "Goal", goals, len(goals), string(cmp.Or(previous.Goal, search.Survives)))
	object, period := widget.NewField(t, "Object", string(previous.Object)), widget.NewField(t, "Period", numberOrBlank(previous.Period))
	where, phases := widget.NewField(t, "Range", words.Region(area)), widget.NewField(t, "Phases", numberOrBlank(previous.Phases))
	orientations := widget.NewChoice(t, "Orientations", []string{asItIs, all}, 2, asItIs)
	if previous.Orientations {
		orientations.Choose(all)
	}
	phases.SetPlaceholder("the piece's period")
	object.Help = "A library name such as eater-1, a file, or an apgcode."
	period.Help = "The least period. That of a still life is 1."
	where.Help = "X,Y,WxH: the cells on which the piece's top-left corner is tried."
	phases.Help = "At each place the piece is stepped through so many phases."
	orientations.Help = "Whether the piece is also tried turned and mirrored."
	goal.Changed = func() {
		chosen := search.Aim(goal.Value())
		goal.Help = goalHelp[chosen]
		object.Hidden = chosen != search.Makes
		period.Hidden = chosen != search.Period && chosen != search.Gun
		where.Hidden = chosen == builtin.Outcomes
		phases.Hidden, orientations.Hidden = where.Hidden, where.Hidden
	}
	goal.Changed()

	var settings builtin.SearchSettings
	f := widget.NewForm(t, "Search with the piece", 72, 2, goal, object, period, where, phases, orientations)
	f.Check = func() (string, error) {
		settings = builtin.SearchSettings{Goal: search.Aim(goal.Value()), Orientations: orientations.Value() == all}
		if where.Hidden {
			return "", nil
		}
		var err error
		if !object.Hidden {
			err = settings.SetObject(object.Value())
		}
		if !period.Hidden {
			err = settings.SetPeriod(period.Value())
		}
		return "", cmp.Or(err, settings.SetArea(where.Value()), settings.SetPhases(phases.Value()))
	}
	// It closes at once, since the hits are to be watched as they come.
	f.AddButton("Search", func() {
		f.Close()
		kit.Do(builtin.Search, settings)
	})
	f.AddButton("Cancel", f.Close)
	return &form{f}
}

func numberOrBlank(n int64) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}
