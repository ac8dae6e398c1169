package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/search"
)

type searchedJSON struct {
	Tried     int64     `json:"tried"`
	Undecided int64     `json:"undecided"`
	Hits      []hitJSON `json:"hits"`
}

type hitJSON struct {
	X           int64  `json:"x"`
	Y           int64  `json:"y"`
	Phase       int64  `json:"phase"`
	Orientation string `json:"orientation"`
	FromAfar    *bool  `json:"from_afar,omitempty"` // for a ship
}

type searchFlags struct {
	*sourceFlags
	area         *board.Rect
	phases       int64
	orientations bool
	json         bool
	outcomes     bool

	makes              string
	vanishes, survives bool
	period, gun        int64
}

func searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search SOURCE PIECE --at X,Y,WxH GOAL",
		Short: "Try a piece in many places, and list those that meet a goal",
		Long: "Put the top-left corner of PIECE on each cell of --at, step it there through its phases,\n" +
			"and run each board to its end. GOAL is one of --makes, --vanishes, --period, --gun and\n" +
			"--survives. PIECE and OBJECT are given as a SOURCE is.\n\n" +
			"With --outcomes in place of a goal, fire PIECE, a ship, at the board in every way that can\n" +
			"arrive, and group the collisions by what they leave. --at then limits where it first touches.\n\n" + sourceHelp,
		Example: "  vie search gosper-glider-gun eater-1 --at 28,14,12x14 --period 30\n" +
			"  vie search glider glider --at 8,-8,4x17 --orientations --makes block --json\n" +
			"  vie search block glider --outcomes",
	}
	f := &searchFlags{sourceFlags: newSourceFlags(cmd)}
	flags := cmd.Flags()
	flags.Var(regionFlag(&f.area), "at", "the cells on which to put the piece's corner")
	flags.Var(countFlag(&f.phases, 1), "phases", "try phases 0 to N-1 (default the piece's period)")
	flags.BoolVar(&f.orientations, "orientations", false, "also try the piece turned and mirrored")
	flags.StringVar(&f.makes, "makes", "", "goal: the board ends as that `OBJECT` alone")
	flags.BoolVar(&f.vanishes, "vanishes", false, "goal: the board ends empty")
	flags.Var(countFlag(&f.period, 1), "period", "goal: an oscillator of that period, with nothing escaping")
	flags.Var(countFlag(&f.gun, 1), "gun", "goal: a gun of that period")
	flags.BoolVar(&f.survives, "survives", false, "goal: the piece is touched, and is whole again in its place")
	flags.BoolVar(&f.outcomes, "outcomes", false, "list all that the piece, a ship, can make of the board")
	flags.BoolVar(&f.json, "json", false, "print the hits as JSON")
	cmd.RunE = running(f.run)
	return cmd
}

func (f *searchFlags) run(cmd *cobra.Command, args []string) error {
	goals := f.goals()
	switch {
	case f.outcomes && (len(goals) > 0 || f.phases > 0):
		return misused("--outcomes tries every phase and orientation, and takes no goal")
	case !f.outcomes && len(goals) != 1:
		return misused("give one goal: --makes OBJECT, --vanishes, --period N, --gun N or --survives; or else --outcomes")
	case !f.outcomes && f.area == nil:
		return misused("give the range to try, as --at X,Y,WxH")
	}
	opened, second, err := f.loadPair(cmd, args, "a SOURCE and a PIECE")
	if err != nil {
		return err
	}
	box, _ := second.World.Bounds()
	piece, err := tool.NewPiece("the piece", second.World, box)
	if err != nil {
		return err
	}
	q := piece.Query(opened.World, f.options.Memory)
	if q.Area = board.Plane(); f.area != nil {
		q.Area = *f.area
	}
	if f.outcomes {
		return f.survey(cmd, q)
	}
	q.Phases, q.Orientations, q.Goal = f.phases, f.orientations, goals[0]
	if f.makes != "" {
		object, err := f.loadPattern(cmd, f.makes)
		if err != nil {
			return err
		}
		q.Goal.Object = object.World
	}
	bar := newProgress()
	q.Progress = func(r search.Result) { bar.show(float64(r.Tried)/float64(r.Total), r.String) }
	result, err := q.Run(cmd.Context())
	bar.end()
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("interrupted after %s of %s tries", words.Int(result.Tried), words.Int(result.Total))
	} else if err != nil {
		return err
	}
	return cmp.Or(f.print(cmd, result), err)
}

// goals returns those that the flags give.
func (f *searchFlags) goals() (goals []search.Goal) {
	for aim, given := range map[search.Aim]bool{
		search.Makes: f.makes != "", search.Vanishes: f.vanishes, search.Period: f.period > 0, search.Gun: f.gun > 0, search.Survives: f.survives,
	} {
		if given {
			goals = append(goals, search.Goal{Aim: aim, Period: f.period + f.gun, Name: f.makes})
		}
	}
	return goals
}

func (f *searchFlags) print(cmd *cobra.Command, r search.Result) error {
	searched := searchedJSON{Tried: r.Tried, Undecided: r.Undecided, Hits: []hitJSON{}}
	var rows []string
	for _, hit := range r.Hits {
		orientation := words.Orientation(hit.Piece.Orientation)
		listed := hitJSON{X: hit.At.X, Y: hit.At.Y, Phase: hit.Piece.Phase, Orientation: orientation}
		row := fmt.Sprintf("%s\tphase %d\t%s", words.Point(hit.At), hit.Piece.Phase, orientation)
		if r.OfShip {
			listed.FromAfar = &hit.FromAfar
		}
		if r.OfShip && !hit.FromAfar {
			row += "\tcannot fly in"
		}
		searched.Hits, rows = append(searched.Hits, listed), append(rows, row)
	}
	if f.json {
		return printJSON(cmd, searched)
	}
	return printTable(cmd, append(rows, r.String()))
}
