package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/solve"
)

// solvedJSON is also a save, so that the answer opens under its own rule.
type solvedJSON struct {
	Result     solve.Verdict  `json:"result"`
	Obstacle   solve.Obstacle `json:"obstacle,omitempty"`
	Population int            `json:"population"`
	Cells      [][2]int64     `json:"cells"`
	States     [][3]int64     `json:"states,omitempty"`
	Rule       string         `json:"rule"`
	RuleTable  string         `json:"rule_table,omitempty"`
	Grid       string         `json:"grid"`
	BirthDelay int            `json:"birth_delay"`
	Format     string         `json:"format"`
	Version    int            `json:"version"`
}

// solveFlags are those that every question takes.
type solveFlags struct {
	problem solve.Problem
	time    time.Duration
	output  string
	json    bool
}

const templateHelp = "TEMPLATE is a file, or - for standard input, that pictures generation 0: o is alive,\n" +
	". is dead and ? is unknown. --box stands for one that is all unknown. It may also be\n" +
	"a pattern in any format, a library name or an apgcode, whose dead cells are unknown.\n" +
	"The cells beyond it and its --margin are dead in every generation."

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Find the unknown cells of a still life, an oscillator, a ship or a parent",
		Long: "Find the unknown cells of a pattern. The result is one of found, least (proven),\n" +
			"none (proven) and gave up, and the exit status is 0 for all four.",
		Example: "  vie solve still weld.txt --least\n  vie solve parent eater-1 -o parent.rle\n" +
			"  vie solve ship --box 16x5 --period 3 --move 0,-1",
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}, // the slip is then in the question
		RunE: func(*cobra.Command, []string) error {
			return misused("give a question: still, oscillator, ship or parent")
		},
	}
	cmd.AddCommand(
		cycleCommand(solve.Still, "", "Complete a still life, or weld two"),
		cycleCommand(solve.Oscillator, " --period P", "Find an oscillator of a period"),
		cycleCommand(solve.Ship, " --period P --move DX,DY", "Find a ship of a speed"),
		parentCommand())
	return cmd
}

func newSolveFlags(cmd *cobra.Command, question solve.Question) *solveFlags {
	f := &solveFlags{problem: solve.Problem{Question: question, Generations: 1}, time: tool.DefaultSolvingTime}
	flags := cmd.Flags()
	flags.BoolVar(&f.problem.Least, "least", false, "go on to the fewest live cells, and prove that")
	flags.Var(&parsed{kind: "NAME", parse: func(name string) error {
		kind, err := tool.ParseSymmetry(name)
		f.problem.Symmetry = kind.Orientations()
		return err
	}}, "symmetry", "about the middle of the box: "+strings.Join(tool.SymmetryNames(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("symmetry", cobra.FixedCompletions(tool.SymmetryNames(), cobra.ShellCompDirectiveNoFileComp))
	flags.Var(&parsed{kind: "TIME", text: "60s", parse: func(text string) (err error) {
		f.time, err = words.ParseTime(text)
		return err
	}}, "time", "how long to search: 10s, 5m, 2h")
	flags.StringVarP(&f.output, "output", "o", "", "write the answer to `FILE`; its extension picks the format")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return f
}

func (f *solveFlags) generationsFlag() *parsed {
	return &parsed{kind: "N", parse: func(text string) (err error) {
		f.problem.Generations, err = words.ParseGenerations(text)
		return err
	}}
}

// cycleCommand returns a question about a pattern that repeats.
func cycleCommand(question solve.Question, required, short string) *cobra.Command {
	cmd := &cobra.Command{Use: string(question) + " [TEMPLATE]" + required, Short: short, Long: short + ".\n\n" + templateHelp}
	f, source, flags := newSolveFlags(cmd, question), newReadFlags(cmd), cmd.Flags()
	var margin int64
	flags.Var(countFlag(&margin, 0), "margin", fmt.Sprintf("rings of unknown cells to add (default %d for a pattern, else 0)", solve.DefaultMargin))
	var blank *solve.Template
	flags.Var(&parsed{kind: "WxH", parse: func(text string) error {
		width, height, err := words.ParseSize(text)
		if err == nil {
			box := board.Rect{Max: board.Point{X: width - 1, Y: height - 1}}
			blank = &solve.Template{Box: box, Unknown: board.Solid(box, 1)}
		}
		return err
	}}, "box", "search a box of unknown cells, in place of a TEMPLATE")
	if question != solve.Still {
		flags.Var(f.generationsFlag(), "period", "the least number of generations after which it repeats")
		_ = cmd.MarkFlagRequired("period")
	}
	if question == solve.Ship {
		flags.Var(&parsed{kind: "DX,DY", parse: func(text string) (err error) {
			f.problem.Move, err = words.ParsePoint(text)
			return err
		}}, "move", "how far it goes in a period, to the right and down")
		_ = cmd.MarkFlagRequired("move")
	}
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		p := &f.problem
		var err error
		switch {
		case blank != nil && len(args) == 0:
			err = layTemplate(p, source, *blank)
		case blank != nil || len(args) != 1:
			err = misused("give one TEMPLATE, or else --box WxH")
		default:
			var opened store.Opened
			opened, err = source.loadAndWarn(cmd, args[0])
			if found, isTemplate := errors.AsType[store.TemplateError](err); isTemplate {
				err = layTemplate(p, source, found.Template)
			} else if err == nil {
				err = layPattern(p, opened.World)
				if !flags.Changed("margin") {
					margin = solve.DefaultMargin
				}
			}
		}
		if err != nil {
			return err
		}
		*p = p.Widened(margin)
		return f.run(cmd, source.options.Memory)
	})
	return cmd
}

// layTemplate gives a problem its world and its box.
func layTemplate(p *solve.Problem, source *sourceFlags, template solve.Template) error {
	w, err := source.blank(sim.NewWorld())
	if err == nil && w.Grid != (rule.Grid{}) { // whose middle is 0,0
		template, err = template.MovedTo(board.Centred(template.Box.Width(), template.Box.Height()).Min)
	}
	w.Board = template.Alive
	p.World, p.Box, p.Unknown = w, template.Box, template.Unknown
	return err
}

// layPattern is layTemplate for cells that are to be kept, with unknown ones between them.
func layPattern(p *solve.Problem, w sim.World) error {
	bounds, occupied := w.Bounds()
	if !occupied {
		return errors.New("the pattern has no cells to keep; --box WxH searches an empty box")
	}
	template, err := tool.TemplateOf(w, bounds)
	if err == nil {
		p.World, p.Box, p.Unknown = w, bounds, template.Unknown
	}
	return err
}

func parentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "parent SOURCE",
		Short: "Find a pattern that becomes SOURCE, or prove a Garden of Eden",
		Long: "Find a pattern that becomes exactly SOURCE. With --open, only the cells in SOURCE's\n" +
			"bounding box must match. A pattern with no open parent is a Garden of Eden.\n\n" +
			"SOURCE is a file in any format, - for standard input, a library name or an apgcode.",
	}
	f, source, margin := newSolveFlags(cmd, solve.Parent), newReadFlags(cmd), int64(solve.DefaultMargin)
	flags := cmd.Flags()
	flags.VarP(f.generationsFlag(), "generations", "n", "how far back the parent lies (default 1)")
	flags.Var(countFlag(&margin, 0), "margin", fmt.Sprintf("how far beyond SOURCE's bounding box it may reach (default %d)", margin))
	flags.BoolVar(&f.problem.Open, "open", false, "let it leave any cells outside SOURCE's bounding box")
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return misused("give one SOURCE")
		}
		opened, err := source.loadAndWarn(cmd, args[0])
		if err != nil {
			return err
		}
		f.problem.World, f.problem.Box = opened.World, solve.ParentBox(opened.World, margin)
		return f.run(cmd, source.options.Memory)
	})
	return cmd
}

// run gives the best so far even on Ctrl-C, and then fails.
func (f *solveFlags) run(cmd *cobra.Command, memory int64) (err error) {
	var out target
	if f.output != "" {
		if out, err = newTarget(f.output, ""); err != nil {
			return err
		}
	}
	p := f.problem
	result, err := doWork(cmd, memory, func(ctx context.Context, share job.Share) (solve.Result, error) {
		ctx, cancel := context.WithTimeout(ctx, f.time)
		defer cancel()
		return solve.Solve(ctx, p, share.Memory, func(r solve.Result) { share.Tell(words.Solved(p, r)) })
	})
	if errors.Is(err, board.ErrTooLarge) {
		return fmt.Errorf("%w, or raise --memory", err)
	} else if err != nil {
		return err
	}
	answer := sim.World{Board: result.Cells, Rule: p.World.Rule, Grid: p.World.Grid}
	var unwritten error
	switch {
	case f.output != "" && result.HasAnswer():
		unwritten = out.write(cmd, formats.Pattern{World: answer}, memory)
	case f.output != "":
		warn(cmd, "there is no answer, so "+f.output+" was not written")
	}
	return cmp.Or(f.print(cmd, result, answer), unwritten, cmd.Context().Err())
}

func (f *solveFlags) print(cmd *cobra.Command, r solve.Result, answer sim.World) error {
	if !f.json {
		if err := printTable(cmd, []string{words.Solved(f.problem, r)}); err != nil || !r.HasAnswer() {
			return err
		}
		return drawBoard(cmd.OutOrStdout(), answer)
	}
	solved := solvedJSON{
		Result: r.Verdict, Obstacle: r.Obstacle, Population: r.Population(), Cells: [][2]int64{},
		Rule: answer.Rule.String(), RuleTable: answer.Rule.TableText(), Grid: answer.Grid.String(), BirthDelay: answer.Rule.Delay(),
		Format: "vie", Version: 1,
	}
	for at, state := range r.Cells.Cells() {
		if state == 1 {
			solved.Cells = append(solved.Cells, [2]int64{at.X, at.Y})
		} else {
			solved.States = append(solved.States, [3]int64{at.X, at.Y, int64(state)})
		}
	}
	return printJSON(cmd, solved)
}
