package action

import (
	"errors"
	"fmt"
	"strings"

	"vie/editor/internal/words"
	"vie/sim"
)

func timeActions() Section {
	return Section{"Time", OnBoard, []*Action{
		{Name: Run, Keys: keys("p"), Help: "Run or pause", Hint: "run", HintIn: OnBoard | InChart, Changes: true, Overtakes: Travel, Do: plain(toggleRun)},
		{Name: "pause", Aliases: []Name{"stop"}, Help: "Pause", Changes: true, Overtakes: Travel, Do: plain(pause)},
		{Name: Step, Keys: keys("."), Help: "One generation on; 100. goes a hundred", Hint: "step", Changes: true, Overtakes: Travel, Do: counted(takeSteps, 1)},
		{Name: Back, Keys: keys(","), Help: "One generation back; before 0 it rewinds the ships", Changes: true, Overtakes: Travel, Do: counted(takeSteps, -1)},
		{Name: Faster, Keys: keys("+", "="), Help: "Faster", Changes: true, Overtakes: Edit, Do: changeSpeed(sim.Speed.Faster)},
		{Name: Slower, Keys: keys("-"), Help: "Slower", Changes: true, Overtakes: Edit, Do: changeSpeed(sim.Speed.Slower)},
		{Name: "speed", Help: "Generations a second, or max", Changes: true, Overtakes: Edit, Do: needing(speedParameter, setSpeed)},
		{Name: Goto, Aliases: []Name{"gen"}, Keys: keys("g"), Help: "Go to a generation: 500, 2^40, +10, -10", Changes: true, Overtakes: Travel, Do: needing(generationParameter, goTo)},
		{Name: Reset, Keys: keys("0"), Help: "Back to the start", Changes: true, Do: plain(reset)},
		{Name: Undo, Keys: keys("u"), Help: "Undo an edit, a run or a change of rule", Hint: "undo", Changes: true, Do: counted(undo, 1)},
		{Name: "redo", Keys: keys("Ctrl-R"), Help: "Redo", Changes: true, Do: counted(redo, 1)},
		{Name: Chart, Keys: keys("t"), Help: "Chart of the run, and timeline", Overtakes: Edit, Do: plain(toggleChart)},
		{Name: "pause-on-settle", Help: "Pause when the board settles", Changes: true, Overtakes: Edit, Do: plain(togglePauseOnSettle)},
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

var speedParameter = parameter[Speed]{usage: "N", complete: completeFrom([]string{"max"}), parse: func(text string) (Speed, error) {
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

var generationParameter = parameter[Generation]{usage: "N", parse: func(text string) (Generation, error) {
	n, err := words.ParseInt(text)
	return Generation{N: n, Relative: strings.ContainsAny(text[:1], "+-")}, err
}}

func isMoving(s sim.Snapshot) bool { return s.Running || s.Travelling }

func pause(c *Call) (Result, error) {
	c.Tab.State.Run(c.Tab.Peers.Me(), false)
	c.Tab.Peers.Announce("paused the run")
	c.refresh()
	return said("Paused at generation %s", words.Int(c.Tab.World().Generation))
}

func toggleRun(c *Call) (Result, error) {
	if isMoving(c.Tab.Snapshot) {
		return pause(c)
	}
	c.Tab.State.Run(c.Tab.Peers.Me(), true)
	c.Tab.Peers.Announce("started the run")
	return said("Running, %s; %s and %s change the speed", words.Speed(c.Tab.Snapshot.Speed), c.key(Faster), c.key(Slower))
}

func setSpeed(c *Call, speed Speed) (Result, error) {
	c.Tab.State.SetSpeed(sim.Speed(speed))
	c.Tab.Peers.Announce("set the speed to " + words.Speed(sim.Speed(speed)))
	return said("Speed: %s", words.Speed(sim.Speed(speed)))
}

func changeSpeed(change func(sim.Speed) sim.Speed) Body {
	return plain(func(c *Call) (Result, error) { return setSpeed(c, Speed(change(c.Tab.Snapshot.Speed))) })
}

func step(c *Call, by int64) (Result, error) { return goTo(c, Generation{N: by, Relative: true}) }

func goTo(c *Call, g Generation) (Result, error) {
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
		return Result{}, err
	case err != nil:
		return Result{}, fmt.Errorf("%w; %s goes beyond it, and :rewind moves ships back", err, c.key(Undo))
	}
	if err := waitForArrival(c); err != nil {
		return Result{}, err
	}
	now := c.Tab.Snapshot
	switch {
	case now.World.Generation == now.Target:
		c.Tab.Peers.Announce("went to generation " + words.Int(now.Target))
		return said("At generation %s", words.Int(now.Target))
	case now.Notice.Failed && now.Notice.Serial != heard:
		return Result{}, errors.New(now.Notice.Text)
	}
	return Result{}, ErrCancelled // by a pause, or by someone's edit
}

func waitForArrival(c *Call) error {
	tab := c.Tab
	c.refresh()
	if !tab.Snapshot.Travelling {
		return nil
	}
	return c.waitFor(&wait{
		hold: Travel, label: "Going to generation " + words.Int(tab.Snapshot.Target),
		over:   func() bool { return !tab.Snapshot.Travelling },
		detail: func() string { return "at " + words.Int(tab.Snapshot.Reached) },
		cancel: func() { tab.State.Run(tab.Peers.Me(), false) },
	})
}

func reset(c *Call) (Result, error) {
	now := c.Tab.Snapshot
	if now.Start != nil && now.Origin.Generation > now.Start.Generation {
		c.Tab.SetAside() // it has edits that were made in mid-run
	}
	c.Tab.State.Reset(c.Tab.Peers.Me())
	c.refresh()
	return said("Back at the start, generation %s", words.Int(c.Tab.World().Generation))
}

func undo(c *Call, entries int64) (Result, error) {
	agreed := ""
	undoOne := func(who string) (label string, moved bool, err error) {
		agreed, err = confirmUndo(c, agreed)
		if err == nil {
			label, moved = c.Tab.State.Undo(who)
		}
		return label, moved, err
	}
	return moveInHistory(c, entries, undoOne, "undo", "Undid")
}

func redo(c *Call, entries int64) (Result, error) {
	redoOne := func(who string) (string, bool, error) {
		label, moved := c.Tab.State.Redo(who)
		return label, moved, nil
	}
	return moveInHistory(c, entries, redoOne, "redo", "Redid")
}

func moveInHistory(c *Call, entries int64, move func(who string) (string, bool, error), verb, pastTense string) (Result, error) {
	done, label := int64(0), ""
	for ; done < entries; done++ {
		next, moved, err := move(c.Tab.Peers.Me())
		if err != nil && done == 0 {
			return Result{}, err
		}
		if !moved {
			break
		}
		label = next
	}
	switch done {
	case 0:
		return Result{}, fmt.Errorf("there is nothing to %s", verb)
	case 1:
		return said("%s %s", pastTense, label)
	}
	return said("%s %d changes", pastTense, done)
}

func togglePauseOnSettle(c *Call) (Result, error) {
	on := !c.Tab.Snapshot.PauseOnSettle
	c.Tab.State.SetPauseOnSettle(on)
	return said("Pausing when the board settles is %s", onOff(on))
}
