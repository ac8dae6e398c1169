package builtin

import (
	"errors"
	"fmt"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/words"
	"vie/sim"
)

func timeActions() action.Section {
	return action.Section{Title: "Time", In: action.OnBoard, Actions: []*action.Action{
		{Name: Run, Keys: keys("p"), Menu: menu("r p", "run or pause"), Help: "Run or pause", Hint: "run", HintIn: action.OnBoard | action.InChart, Changes: true, Overtakes: action.Travel, Do: action.Plain(toggleRun)},
		{Name: "pause", Aliases: []action.Name{"stop"}, Help: "Pause", Changes: true, Overtakes: action.Travel, Do: action.Plain(pause)},
		{Name: Step, Keys: keys("."), Menu: menu("r s", "step"), Help: "One generation on; 100. goes a hundred", Hint: "step", Changes: true, Overtakes: action.Travel, Do: action.Counted(takeSteps, 1)},
		{Name: Back, Keys: keys(","), Menu: menu("r b", "step back"), Help: "One generation back; before 0 it rewinds the ships, or offers a parent", Changes: true, Overtakes: action.Travel, Unrepeatable: true, Do: action.Counted(takeSteps, -1)},
		{Name: Faster, Keys: keys("+", "="), Menu: menu("r +", "faster"), Help: "Faster", Changes: true, Overtakes: action.Edit, Do: changeSpeed(sim.Speed.Faster)},
		{Name: Slower, Keys: keys("-"), Menu: menu("r -", "slower"), Help: "Slower", Changes: true, Overtakes: action.Edit, Do: changeSpeed(sim.Speed.Slower)},
		{Name: "speed", Menu: menu("r v", "speed…"), Help: "Generations a second, or max", Changes: true, Overtakes: action.Edit, Do: action.Needing(speedParameter, setSpeed)},
		{Name: Goto, Aliases: []action.Name{"gen"}, Keys: keys("g"), Menu: menu("r g", "to a generation…"), Help: "Go to a generation: 500, 2^40, +10, -10", Changes: true, Overtakes: action.Travel, Unrepeatable: true, Role: action.TakesBareNumber, Do: action.Needing(generationParameter, goTo)},
		{Name: Reset, Keys: keys("0"), Menu: menu("r r", "back to the start"), Help: "Back to the start", Changes: true, Unrepeatable: true, Do: action.Plain(reset)},
		{Name: Undo, Keys: keys("u"), Menu: menu("e u", "undo"), Help: "Undo an edit, a run or a change of rule", Hint: "undo", Changes: true, InMacro: action.BreaksRecording, Unrepeatable: true, Do: action.Counted(undo, 1)},
		{Name: "redo", Keys: keys("Ctrl-R"), Menu: menu("e U", "redo"), Help: "Redo", Changes: true, InMacro: action.BreaksRecording, Unrepeatable: true, Do: action.Counted(redo, 1)},
		{Name: Chart, Menu: menu("v c", "chart"), Help: "Chart of the run, and timeline", Overtakes: action.Edit, Role: action.OpensChart, Do: action.Plain(toggleChart)},
		{Name: "pause-on-settle", Menu: menu("r a", "pause when settled"), Help: "Pause when the board settles", Changes: true, Overtakes: action.Edit, Do: action.Plain(togglePauseOnSettle)},
	}}
}

// A Speed is generations a second.
type Speed sim.Speed

func (s Speed) String() string {
	if sim.Speed(s) == sim.FlatOut {
		return "max"
	}
	return fmt.Sprint(float64(s))
}

var speedParameter = argument.Parameter[Speed]{Usage: "N", Complete: argument.CompleteFrom([]string{"max"}), Parse: func(text string) (Speed, error) {
	speed, err := words.ParseSpeed(text)
	return Speed(speed), err
}}

// A Generation is one to go to.
type Generation struct {
	N        int64
	Relative bool // whether N counts from the present one
}

func (g Generation) String() string {
	if g.Relative {
		return fmt.Sprintf("%+d", g.N)
	}
	return fmt.Sprint(g.N)
}

var generationParameter = argument.Parameter[Generation]{Usage: "N", Parse: func(text string) (Generation, error) {
	n, err := words.ParseInt(text)
	return Generation{N: n, Relative: strings.ContainsAny(text[:1], "+-")}, err
}}

func isMoving(s sim.Snapshot) bool { return s.Running || s.Travelling }

func pause(c *action.Call) (action.Result, error) {
	c.Tab.State.Run(c.Tab.Peers.Me(), false)
	c.Tab.Peers.Announce("paused the run")
	c.Refresh()
	return action.Said("Paused at generation %s", words.Int(c.Tab.World().Generation))
}

func toggleRun(c *action.Call) (action.Result, error) {
	if isMoving(c.Tab.Snapshot) {
		return pause(c)
	}
	c.Tab.State.Run(c.Tab.Peers.Me(), true)
	c.Tab.Peers.Announce("started the run")
	return action.Said("Running, %s; %s and %s change the speed", words.Speed(c.Tab.Snapshot.Speed), c.KeyFor(Faster), c.KeyFor(Slower))
}

func setSpeed(c *action.Call, speed Speed) (action.Result, error) {
	c.Tab.State.SetSpeed(sim.Speed(speed))
	c.Tab.Peers.Announce("set the speed to " + words.Speed(sim.Speed(speed)))
	return action.Said("Speed: %s", words.Speed(sim.Speed(speed)))
}

func changeSpeed(change func(sim.Speed) sim.Speed) action.Body {
	return action.Plain(func(c *action.Call) (action.Result, error) { return setSpeed(c, Speed(change(c.Tab.Snapshot.Speed))) })
}

func step(c *action.Call, by int64) (action.Result, error) {
	return goTo(c, Generation{N: by, Relative: true})
}

func goTo(c *action.Call, g Generation) (action.Result, error) {
	if g.Relative && passesTheStart(c.Tab.Snapshot, -g.N) {
		return stepBackPastTheStart(c, -g.N)
	}
	travel := c.Tab.State.GoTo
	if g.Relative {
		travel = c.Tab.State.Step
	}
	heard := c.Tab.Snapshot.Notice.Serial
	err := travel(c.Tab.Peers.Me(), g.N)
	switch {
	case errors.Is(err, sim.ErrGeneration):
		return action.Result{}, err
	case err != nil:
		err = fmt.Errorf("%w; %s goes beyond it, and :rewind moves ships back", err, c.KeyFor(Undo))
		if now := c.Tab.Snapshot; g.Relative {
			return offerParent(c, now.Origin.Generation-(now.World.Generation+g.N), err)
		}
		return action.Result{}, err
	}
	if err := waitForArrival(c); err != nil {
		return action.Result{}, err
	}
	now := c.Tab.Snapshot
	switch {
	case now.World.Generation == now.Target:
		c.Tab.Peers.Announce("went to generation " + words.Int(now.Target))
		return action.Said("At generation %s", words.Int(now.Target))
	case now.Notice.Failed && now.Notice.Serial != heard:
		return action.Result{}, errors.New(now.Notice.Text)
	}
	return action.Result{}, action.ErrCancelled // by a pause, or by someone's edit
}

func waitForArrival(c *action.Call) error {
	tab := c.Tab
	c.Refresh()
	if !tab.Snapshot.Travelling {
		return nil
	}
	return c.WaitFor(&action.Wait{
		Hold: action.Travel, Label: "Going to generation " + words.Int(tab.Snapshot.Target),
		Over:   func() bool { return !tab.Snapshot.Travelling },
		Detail: func() string { return "at " + words.Int(tab.Snapshot.Reached) },
		Cancel: func() bool {
			tab.State.Run(tab.Peers.Me(), false)
			now := tab.State.Snapshot()
			return now.World.Generation != now.Target // or else it had just arrived
		},
	})
}

func reset(c *action.Call) (action.Result, error) {
	c.Tab.State.Reset(c.Tab.Peers.Me())
	c.Refresh()
	return action.Said("Back at the start, generation %s", words.Int(c.Tab.World().Generation))
}

func undo(c *action.Call, entries int64) (action.Result, error) {
	agreed, atBeginning := "", false
	undoOne := func(who string) (label string, moved bool, err error) {
		agreed, err = confirmUndo(c, agreed)
		if err == nil {
			label, moved = c.Tab.State.Undo(who)
			atBeginning = !moved
		}
		return label, moved, err
	}
	result, err := moveInHistory(c, entries, undoOne, "undo", "Undid")
	if err != nil && atBeginning {
		err = fmt.Errorf("%w%s", err, offerHistory(c))
	}
	return result, err
}

func redo(c *action.Call, entries int64) (action.Result, error) {
	redoOne := func(who string) (string, bool, error) {
		label, moved := c.Tab.State.Redo(who)
		return label, moved, nil
	}
	return moveInHistory(c, entries, redoOne, "redo", "Redid")
}

func moveInHistory(c *action.Call, entries int64, move func(who string) (string, bool, error), verb, pastTense string) (action.Result, error) {
	done, label := int64(0), ""
	for ; done < entries; done++ {
		next, moved, err := move(c.Tab.Peers.Me())
		if err != nil && done == 0 {
			return action.Result{}, err
		}
		if !moved {
			break
		}
		label = next
	}
	switch done {
	case 0:
		return action.Result{}, fmt.Errorf("there is nothing to %s", verb)
	case 1:
		return action.Said("%s %s", pastTense, label)
	}
	return action.Said("%s %d changes", pastTense, done)
}

func togglePauseOnSettle(c *action.Call) (action.Result, error) {
	on := !c.Tab.Snapshot.PauseOnSettle
	c.Tab.State.SetPauseOnSettle(on)
	return action.Said("Pausing when the board settles is %s", onOff(on))
}
