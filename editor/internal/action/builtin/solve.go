package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/solve"
)

const solvingLabel = "Solving"

// solveFor takes the whole board for a parent, unless the person has chosen a box.
func solveFor(c *action.Call, settings SolveSettings) (action.Result, error) {
	_, selected := c.Tab.Selection()
	if settings.Question == solve.Parent && !selected && c.Tab.Template == nil {
		return solveForParent(c, settings)
	}
	if err := takeTemplate(c); err != nil {
		return action.Result{}, err
	}
	setTemplate(c, c.Tab.Template.Asking(tool.Query(settings)))
	return runSolver(c)
}

// solveForParent leaves no template open if the problem is refused.
func solveForParent(c *action.Call, settings SolveSettings) (action.Result, error) {
	pauseIfAllowed(c)
	w := c.Tab.World()
	if w.IsEmpty() {
		return action.Result{}, workspace.ErrEmptyBoard
	}
	t, err := tool.TemplateOf(w, solve.ParentBox(w, solve.DefaultMargin))
	if err != nil {
		return action.Result{}, err
	}
	showTemplate(c, t.Asking(tool.Query(settings)))
	result, err := runSolver(c)
	if err != nil && !errors.Is(err, action.ErrCancelled) {
		c.Tab.Template = nil
	}
	return result, err
}

// offerParent is for a step back to where the board has no past: so many generations before its
// origin. Unless the person takes the offer, it fails with the reason.
func offerParent(c *action.Call, beyond int64, reason error) (action.Result, error) {
	origin := c.Tab.Snapshot.Origin
	if errors.Is(reason, action.ErrCancelled) || c.Batch != nil || origin.IsEmpty() || beyond < 1 || beyond > solve.MaxGenerations || solve.CheckRule(origin.Rule) != nil {
		return action.Result{}, reason
	}
	settings := SolveSettings{Question: solve.Parent, Generations: int(beyond), Time: tool.DefaultSolvingTime}
	_, err := c.Ask(action.Question{
		Title: "No earlier generation", Default: 'y',
		Text:    fmt.Sprintf("%s. Look for a parent: a pattern that becomes this one in %s?", words.Sentence(reason.Error()), words.Plural(words.Int(beyond), "generation")),
		Answers: []action.Answer{{Key: 'y', Does: "Find a parent"}},
	})
	if err != nil {
		return action.Result{}, reason
	}
	if _, err := goTo(c, Generation{N: origin.Generation}); err != nil {
		return action.Result{}, err
	}
	c.RecordAs(action.Invoke(Goto).With(Generation{N: origin.Generation}), action.Invoke(Solve).With(settings))
	setTemplate(c, nil)
	return solveForParent(c, settings)
}

// runSolver looks for an answer that is unlike those which the template has, and shows it as it
// shrinks. On Esc the best so far stays. It stops by itself once the template has changed.
func runSolver(c *action.Call) (action.Result, error) {
	t := *c.Tab.Template
	p, limit := t.Problem(len(t.Answers)), t.Query.Time
	if err := p.Check(); err != nil {
		return action.Result{}, err
	}
	c.Dispatcher.CancelEarlier(solvingLabel)
	t.Search = c.Tab.NewStroke()
	c.Tab.Template = &t
	c.Refresh()
	live := &liveSolver{tab: c.Tab, search: t.Search, earlier: t.Answers}
	var tick func()
	tick = func() {
		switch {
		case live.ended:
		case live.show():
			c.Workspace.Jobs.After(action.Noticeable/2, tick)
		default:
			c.Dispatcher.CancelEarlier(solvingLabel)
		}
	}
	c.Workspace.Jobs.After(action.Noticeable/2, tick)

	_, err := action.Await(c, action.Background, solvingLabel, action.Running(board.Board{}), func(ctx context.Context, share job.Share) (struct{}, error) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		share.Tell("no " + words.Sought(p) + " yet")
		return struct{}{}, live.work(ctx, p, share)
	})
	if !live.end(err == nil || errors.Is(err, action.ErrCancelled)) {
		return action.Result{}, action.ErrCancelled
	}
	if err != nil && (c.Batch != nil || !errors.Is(err, action.ErrCancelled)) {
		return action.Result{}, err
	}
	return explainResult(c, p, live.result()), nil
}

// explainResult says which kind of result it is, and what to do next.
func explainResult(c *action.Call, p solve.Problem, r solve.Result) action.Result {
	text := words.Solved(p, r)
	switch {
	case r.HasAnswer():
		text += "; " + c.KeyFor(keepAnswer) + " keeps it"
	case r.Verdict == solve.None && r.Obstacle == "":
		if larger, err := c.Tab.Template.Grown(1); err == nil {
			text += fmt.Sprintf("; %s tries %s", c.KeyFor(growBox), words.Size(larger.Box))
		}
	}
	return action.Result{Text: text}
}

// A liveSolver carries results from the solver's goroutine to the template.
type liveSolver struct {
	tab     *workspace.Tab
	search  uint64
	earlier []solve.Result // the answers of the searches before it
	latest  atomic.Pointer[solve.Result]
	ended   bool
}

// work solves a problem. Where a box holds no parent, it goes on to ask whether any could.
func (s *liveSolver) work(ctx context.Context, p solve.Problem, share job.Share) error {
	result, err := solve.Solve(ctx, p, share.Memory, func(r solve.Result) {
		s.latest.Store(&r)
		share.Tell(words.Cells(r.Cells.Alive()) + ", the best so far")
	})
	if err != nil {
		return err
	}
	s.latest.Store(&result)
	if result.Verdict == solve.None && p.Question == solve.Parent && len(p.Unlike) == 0 {
		share.Tell("no parent in this box; testing for a Garden of Eden")
		if test, err := solve.Solve(ctx, p.GardenTest(), share.Memory, nil); err == nil && test.Obstacle == solve.GardenOfEden {
			s.latest.Store(&test)
		}
	}
	return nil
}

func (s *liveSolver) result() solve.Result {
	if latest := s.latest.Load(); latest != nil {
		return *latest
	}
	return solve.Result{Verdict: solve.GaveUp}
}

// show gives the template the best answer so far, and reports whether the search is still its own.
func (s *liveSolver) show() bool {
	if s.tab.Template == nil || s.tab.Template.Search != s.search {
		return false
	}
	if t, best := *s.tab.Template, s.result(); best.HasAnswer() {
		if len(t.Answers) == len(s.earlier) {
			t.Shown = len(s.earlier)
		}
		t.Answers = append(slices.Clip(s.earlier), best)
		s.tab.Template = &t
	}
	return true
}

// end is show for the last time. A search that did not run leaves no verdict.
func (s *liveSolver) end(ran bool) bool {
	s.ended = true
	if !s.show() {
		return false
	}
	t := *s.tab.Template
	if t.Search = 0; ran && !t.HasAnswer() {
		t.Failure = s.result()
	}
	s.tab.Template = &t
	return true
}

func showNextAnswer(c *action.Call) (action.Result, error) {
	t := c.Tab.Template
	if t.Shown == len(t.Answers)-1 {
		return runSolver(c)
	}
	return showAnswer(c, t.Shown+1)
}

func showLastAnswer(c *action.Call) (action.Result, error) {
	if c.Tab.Template.Shown == 0 {
		return action.Result{}, fmt.Errorf("this is the first answer; %s finds another", c.KeyFor(nextAnswer))
	}
	return showAnswer(c, c.Tab.Template.Shown-1)
}

func showAnswer(c *action.Call, index int) (action.Result, error) {
	t := *c.Tab.Template
	t.Shown = index
	setTemplate(c, &t)
	return explainResult(c, t.Problem(index), t.Answers[index]), nil
}

func keepShownAnswer(c *action.Call) (action.Result, error) {
	t := c.Tab.Template
	sought := words.Sought(t.Problem(0))
	err := c.Edit(action.Little, sim.Change{Label: "solving", Announce: "kept an answer of the solver"}, func(w sim.World) (sim.World, error) {
		if !t.Over(w).HasAnswer() {
			return w, errors.New("the board has changed near the box, so the answer was not kept")
		}
		return t.Kept(w), nil
	})
	if err != nil {
		return action.Result{}, err
	}
	setTemplate(c, nil)
	// As it was before its own answer changed the board under it, so that after an undo it comes
	// back with its answers, and the next is a different one.
	kept := *t
	kept.Search, c.Tab.ClosedTemplate = 0, &kept
	return action.Said("Kept the %s, of %s; %s takes it back", sought, words.Cells(t.Cells().Alive()), c.KeyFor(Undo))
}
