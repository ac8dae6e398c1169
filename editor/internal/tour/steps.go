package tour

import (
	"slices"
	"strings"
	"sync"

	"vie/editor/internal/workspace/overlay"
	"vie/sim"
	"vie/sim/rule"
)

// Steps returns the tour, in order. No step is done by what ends the one before it.
var Steps = sync.OnceValue(func() []Step {
	return slices.Concat(
		chapter("Three cells", threeCells()),
		chapter("A pattern that moves", aPatternThatMoves()),
		chapter("Join the edges", joinTheEdges()),
		chapter("The library", theLibrary()),
		chapter("Slow births", slowBirths()),
		chapter("Keep it", keepIt()),
		chapter("Challenges", challenges()),
		chapter("The end", theEnd()),
	)
})

func chapter(title string, steps []Step) []Step {
	for i := range steps {
		steps[i].Chapter = title
	}
	return steps
}

func keys(spaced string) []string { return strings.Fields(spaced) }

func threeCells() []Step {
	return []Step{{
		Say: "Life is played on a board of squares, called cells. Each is alive or dead. The arrows move the cursor, and " +
			"{toggle} or a click makes a cell alive. Draw three in a row.",
		Picture: []string{".....", ".OOO.", "....."},
		Press:   keys("Space → Space → Space"), Shows: []string{"Alive 3"},
		done: func(s scene) bool { return s.holds("OOO") },
	}, {
		Say:   "A cell's neighbours are the eight cells that touch it. Press {neighbours} to see how many live neighbours each cell has.",
		Press: keys("N"), Shows: []string{"3+", "1-"},
		done: func(s scene) bool { return s.Overlays.Has(overlay.Neighbours) },
	}, {
		Say: "A dead cell with exactly 3 live neighbours is born (+). A live cell with 2 or 3 survives, and any other dies " +
			"(-). That is the whole rule, B3/S23. Press {step} to apply it once, which is one generation.",
		Press: keys("."), Shows: []string{"Generation 1", "Births 2"},
		done: func(s scene) bool { return s.World.Generation > 0 },
	}, {
		Say: "The row has turned. This pattern, the blinker, repeats every 2 generations, so its period is 2. Press " +
			"{neighbours} to hide the counts, and {clear} to clear the board.",
		Press: keys("N c"), Shows: []string{"Alive 0"},
		done: func(s scene) bool { return s.World.IsEmpty() && !s.Overlays.Has(overlay.Neighbours) },
	}}
}

func aPatternThatMoves() []Step {
	glider := []string{".O.", "..O", "OOO"}
	return []Step{{
		Say:     "Draw this pattern, the glider. {toggle} erases too, and {undo} undoes anything.",
		Picture: glider,
		Press:   keys("Space → ↓ Space ↓ Space ← Space ← Space"), Shows: []string{"Alive 5"},
		done: func(s scene) bool { return s.holds(glider...) },
	}, {
		Say:   "Press {run} to run the board, and watch the glider crawl. {faster} and {slower} change the speed.",
		Press: keys("p"), Shows: []string{"Moving south-east"},
		done: func(s scene) bool { return s.World.Generation >= 20 },
	}, {
		Say:   "It would crawl for ever. Press {run} to pause, and then {reset} to go back to the start.",
		Press: keys("p 0"), Shows: []string{"Generation 0"},
		done: func(s scene) bool { return !s.Running && s.World.Generation == 0 },
	}}
}

func joinTheEdges() []Step {
	return []Step{{
		Say: "The board's shape is its grid. On a torus, opposite edges join. " +
			"Press {mode}, then `→` for toroidal, and `↓`. Type `14x14`, and press `Enter`.",
		Press: keys("m → ↓ 14x14 Enter"), Shows: []string{"torus:14x14"},
		done: func(s scene) bool { return s.World.Grid.Topology() == rule.Torus },
	}, {
		Say:   "Press {run}, and watch the glider go round. vie will notice when it is back.",
		Press: keys("p"), Shows: []string{"Period 56"},
		done: func(s scene) bool { return s.Fate.Outcome == sim.Cycle },
	}, {
		Say: "The figures now give its period. Press {run} to pause, and {clear} to clear the board. Then {mode}, `←` and " +
			"`Enter` make the grid infinite again.",
		Press: keys("p c m ← Enter"), Shows: []string{"Grid infinite"},
		done: func(s scene) bool { return !s.Running && s.World.IsEmpty() && s.World.Grid.Topology() == rule.Infinite },
	}}
}

func theLibrary() []Step {
	return []Step{{
		Say: "People have been finding patterns since 1970, and the library holds hundreds. Press {library}, type `gosper`, " +
			"and press `Enter`.",
		Press: keys("o gosper Enter"), Shows: []string{"Floating Gosper glider gun"},
		done: func(s scene) bool { return s.Piece() != nil },
	}, {
		Say:   "The pattern floats: the arrows carry it, and {turn} turns it. Press {place} to place it.",
		Press: keys("Enter"), Shows: []string{"Alive 36"},
		done: func(s scene) bool { return s.Piece() == nil && !s.World.IsEmpty() },
	}, {
		Say:   "Press {goto}, type `300` and press `Enter` to go to that generation. Then {fit} zooms out to fit it all.",
		Press: keys("g 300 Enter f"), Shows: []string{"Alive 86"},
		done: func(s scene) bool { return s.World.Generation >= 100 && s.showsAll() },
	}, {
		Say:   "The gun has fired ten gliders. Press {identify}, and vie works out what the pattern is.",
		Press: keys("i"), Shows: []string{"gun, period 30"},
		done: func(s scene) bool { return s.Findings.Open },
	}}
}

func slowBirths() []Step {
	return []Step{{
		Say: "With a birth delay, a new cell must wait before it is alive. Press {clear} to clear the board, {zoom-in} until " +
			"the zoom says squares, and {delay-up} for a delay of 1.",
		Press: keys("c z z z b"), Shows: []string{"Birth delay 1"},
		done: func(s scene) bool { return s.World.IsEmpty() && s.Camera.ShowsSquares() && s.World.Rule.Delay() > 0 },
	}, {
		Say:   "Press {random} for a soup, which is cells scattered at random. Then press {step}.",
		Press: keys("R ."), Shows: []string{"Became nascent"},
		done: func(s scene) bool { return !s.World.Sample().Nascent.IsZero() },
	}, {
		Say: "The shaded cells are nascent: they are waiting, and nobody counts them as neighbours. Press {run} to see how " +
			"the soup fares.",
		Press: keys("p"), Shows: []string{"Running"},
		done: func(s scene) bool { return s.World.Generation >= 15 },
	}, {
		Say: "Under a delay most of a soup soon dies. Press {run} to pause, {delay-down} to take the delay away, and {random} " +
			"for a new soup.",
		Press: keys("p n R"), Shows: []string{"Filled"},
		done: func(s scene) bool { return !s.Running && s.World.Rule.Delay() == 0 && s.isSoup() },
	}}
}

func keepIt() []Step {
	return []Step{{
		Say: "Press {quick-save} and `Enter` to save everything in a file. If the window ever closes first, the next start " +
			"offers your unsaved work back.",
		Press: keys("s Enter"), Shows: []string{"Saved untitled.vie.json"},
		done: func(s scene) bool { return s.files > 0 },
	}, {
		Say: "To export is to write a copy in another form: JSON for a program, a picture, or RLE, in which Life's players " +
			"trade patterns. Press {export} and `Enter`.",
		Press: keys("e Enter"), Shows: []string{"Exported untitled.rle"},
		done: func(s scene) bool { return s.files > 1 },
	}, {
		Say: "All else is in the menu, which names each key as you go. Press {menu}, then `v` for view, and `c` for the chart " +
			"of a run.",
		Press: keys("w v c"), Shows: []string{"births"},
		done: func(s scene) bool { return s.Panels.Chart.Open },
	}, {
		Say:   "`Esc` closes whatever is open. Press it, and then {clear} to clear the board for three challenges.",
		Press: keys("Esc c"), Shows: []string{"Alive 0"},
		done: func(s scene) bool { return !s.Panels.Chart.Open && s.World.IsEmpty() },
	}}
}

func challenges() []Step {
	return []Step{{
		Say:   "Draw a still life: a pattern that never changes. Four cells are enough. {step} tries it.",
		Press: keys("Space → Space ↓ Space ← Space ."), Shows: []string{"Gone still"},
		done: func(s scene) bool { return s.Fate.Outcome == sim.Still && s.World.SameCells(s.Origin) },
	}, {
		Say:   "Clear the board, and draw six cells or more that all die out. {run} tries them.",
		Press: keys("c Space → Space → Space → Space → Space → Space p"), Shows: []string{"Died out"},
		done: func(s scene) bool { return s.Fate.Outcome == sim.Died && alive(s.Origin) >= 6 },
	}, {
		Say:   "Pause and clear the board. Now find five cells that grow into more than 40. They all touch.",
		Press: keys("p c Space → Space ↓ ← Space ← Space → ↓ Space p"), Shows: []string{"Running"},
		done: func(s scene) bool { return alive(s.Origin) <= 5 && alive(s.World) > 40 },
	}}
}

func theEnd() []Step {
	return []Step{{
		Say: "That is the tour. The library has more to see, such as Langton's ant. {help} lists every key, and {quit} quits. " +
			"{tour} closes this strip.",
	}}
}
