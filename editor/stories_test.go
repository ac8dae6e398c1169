package editor

import (
	"fmt"
	"strings"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestBlinkerDrawnByHandTurnsUpright(t *testing.T) {
	ed := open(t, 80, 24)
	ed.WantOnScreen("Space draw a cell")
	ed.Type("<space>l<space>l<space>.")
	ed.WantBoard(`
		.O.
		.O.
		.O.`)
	ed.WantOnScreen("Generation 1 ", "Alive 3 ", "Births 2 ", "Deaths 2 ", "Period 2", " 2,0 ")
}

func TestFromAGliderOnATorusToAnExport(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("l<space>lj<space>j<space>h<space>h<space>mt<down>60x40<enter>")
	ed.WantOnScreen("torus:60x40", "Dead 2,395 ", "squares")
	ed.Type("f")
	ed.WantOnScreen("┌╌╌")
	ed.Type("g480<enter>")
	ed.WantOnScreen("Generation 480 ")
	ed.WantCorner(0, 0)
	ed.Type("wgg-25,-15<enter>ogosper")
	ed.WantOnScreen("Gosper glider gun", "gun, period 30")
	ed.Type("<enter><enter>b2.")
	ed.WantOnScreen("Generation 482 ", "Birth delay 1 ")
	ed.Type("++s<enter>")
	ed.WantOnScreen("Saved untitled.vie.json")
	saved := ed.world()
	if saved.Sample().Nascent.IsZero() {
		t.Fatal("no cell is nascent")
	}
	ed.Type("q")
	ed.WantEnd()

	ed = reopen(t, 80, 24)
	ed.Type("r")
	ed.WantOnScreen("Generation 482 ", "Speed 30/s", "Came alive "+saved.Births.String()+" ", "-25,-15")
	ed.Type("e<enter>")
	ed.WantOnScreen("Exported untitled.rle")
	got := readPattern(t, "untitled.rle").World
	if !got.SameCells(saved) || got.Rule != saved.Rule || got.Grid != saved.Grid {
		t.Errorf("the export holds\n%s", simtest.Picture(got.Board))
	}
	ed.Type("u")
	ed.WantOnScreen("Alive 0 ")
}

func TestThePhaseOfAPieceDecidesACollision(t *testing.T) {
	for phase, want := range []int{8, 28, 3, 0} {
		ed := open(t, 80, 24)
		ed.Place(gliderRLE)
		ed.Type("8l")
		ed.Paste("bo$o$3o!")
		ed.Type(strings.Repeat(".", phase) + "<enter>g300<enter>")
		ed.WantOnScreen("Generation 300 ", fmt.Sprintf("Alive %d ", want))
	}
}

func TestAnEaterIsAimedWithTheLookAhead(t *testing.T) {
	ed := open(t, 120, 50)
	ed.Type("ogosper<enter><enter>wveg120<enter>")
	ed.WantOnScreen("Generation 120 ", "░░")
	ed.Type("0wgg36,22<enter>:float eater-1<enter>300a")
	ed.WantOnScreen("in 300: 81 cells", "()")
	ed.Type("h")
	ed.WantOnScreen("offset -1,+0", "in 300: 53 cells")
	ed.Type("<enter>g300<enter>")
	ed.WantOnScreen("Generation 300 ", "Alive 53 ")
	ed.Type("i")
	ed.WantOnScreen("scillator, period 30")
}

func TestAPulsarIsDrawnFromOneQuarter(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":symmetry both<enter>jllwddllwdd5jwddhhwddhkkwddkkwdd")
	ed.Type("5lwddjjwddi")
	ed.WantOnScreen("Alive 48 ", "Pulsar: oscillator, period 3")
}

func TestSteppingBackFromTheEndOfTheRPentomino(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "r-pentomino"))
	ed.Type("g1103<enter>")
	ed.WantOnScreen("Generation 1,103 ", "Alive 116 ", "Settled at")
	ed.Type(",")
	ed.WantOnScreen("Generation 1,102 ", "Alive 118 ")
	ed.WantGone("Settled at")
}

func TestShrinkingATorusWarnsAndIsUndone(t *testing.T) {
	w := sim.NewWorld()
	w.Grid, w.Board = simtest.Grid("torus:10x10"), board.Solid(board.Centred(10, 1), 1)
	ed := open(t, 80, 24, withWorld(w))
	ed.Type("m<down>6x6")
	ed.WantOnScreen("4 cells will be cut")
	ed.Type("<enter>")
	ed.WantOnScreen("torus:6x6", "Alive 6 ")
	ed.Type("u:grid T4,4<enter>")
	ed.WantOnScreen("6 cells will be cut")
	ed.Type("n")
	ed.WantOnScreen("torus:10x10", "Alive 10 ")
}

func TestTheModeModalChecksInPlaceAndEscChangesNothing(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("mb<tab><tab><tab>B9/S23<enter>")
	ed.WantOnScreen("at most 8 neighbours")
	ed.Type("<c-u>/2/3<up>2")
	ed.WantOnScreen("● Brian's Brain", "needs a two-state rule")
	ed.Type("<esc>")
	ed.WantGone("Mode and rules")
	ed.WantOnScreen("Rule B3/S23", "Grid infinite")
	ed.Type("m<down>3<down><down><down><enter>")
	ed.WantOnScreen("Rule B36/S23", "Birth delay 3 ")
}

func TestADeathUnderDelayIsExplained(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("wddllwddb.")
	ed.WantOnScreen("▒▒", "Nascent 2 ")
	ed.Type("g1000<enter>")
	ed.WantOnScreen("Died out at", "generation 3 ", "B3/S234")
}

func TestEditingWhileRunningFlatOutLosesNothing(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":speed max<enter>p")
	ed.Paste("2o$2o!")
	ed.Type(strings.Repeat("<space>4l", 40) + "<esc>")
	ed.WantOnScreen("Running", "Alive 160 ")
	edited := ed.world().Generation
	ed.WantWorld("the run going on", func(w sim.World) bool { return w.Generation > edited })
	ed.Type("ps<enter>")
	ed.WantOnScreen("Saved untitled.vie.json, 160 cells")
	got := readPattern(t, "untitled.vie.json").World
	if got.Sample() != ed.world().Sample() {
		t.Errorf("saved %+v", got.Sample())
	}
}

func TestKeysWorkDuringAnEndlessStepAndEscCancelsIt(t *testing.T) {
	ed := open(t, 80, 24, withWorld(soup(64).WithRule(simtest.Rule("B34/S34"))))
	for _, stop := range []string{"<esc>", "p", "<c-c>"} {
		ed.Type("<home>g2^50<enter>7l")
		ed.WantOnScreen("624: at ", " 7,0 ", "Esc cancel")
		ed.Type(stop)
		ed.WantGone("624: at ")
		ed.WantOnScreen("Paused", "Generation 0 ")
	}
}

func TestAntsArePlacedPaintedAndReportTheirHighway(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":rule ant:RL<enter>5.")
	ed.WantOnScreen("Steps 5 ", "Ant -1,0 W", "←", "Colour 1 3 ")
	ed.Type("g11000<enter>")
	ed.WantOnScreen("Ant -34,14 S", "Highway of period", "104, heading", "9,977")
	ed.Type("0:rule ant:LLRR<enter>3lwdawda<tab>j<space>")
	ed.WantOnScreen("Ants 2 ", "Colour 2 1 ", "→")
	ed.Type("a>")
	ed.WantWorld("turned ants", func(w sim.World) bool { return w.Ants[0].Heading == board.East && w.Ants[1].Heading == board.South })
	ed.Type("u<esc>kwdA")
	ed.WantWorld("one ant", func(w sim.World) bool { return len(w.Ants) == 1 && w.Ants[0].At == board.Point{} })
}

func TestTheChartIsATimeline(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "r-pentomino"))
	ed.Type("g200<enter>wvc")
	ed.WantOnScreen("population 120", "├ births 40 ─", "├ deaths 57 ─", "─ 200 ─")
	ed.Type("Hh")
	ed.WantOnScreen("Generation 189 ")
	ed.Type("y")
	ed.WantOnScreen("log")
	ed.Send(click(9, 13))
	ed.WantOnScreen("Generation 0 ")
	ed.Type("<end>")
	ed.WantOnScreen("Generation 200 ")
	ed.Type(":w run.csv<enter>")
	ed.WantOnScreen("Exported run.csv")
	rows := strings.Fields(readFile(t, "run.csv"))
	if len(rows) != 202 || rows[1] != "0,5,0,0,0,0" || rows[2] != "1,6,2,1,0,0" {
		t.Errorf("%d rows, from %q", len(rows), rows[:3])
	}
}

func TestTheTwinShowsAChangeSpreading(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("wddllwddwvt")
	ed.WantOnScreen("Twin differs in 1")
	ed.Type("l.")
	ed.WantOnScreen("Twin differs in 3", "<>")
	ed.Type("<space>")
	ed.WantOnScreen("The twin is gone")
}

func TestTheCensusNamesObjectsAndVisitsThem(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "r-pentomino"))
	ed.Type("i")
	ed.WantOnScreen("settles at generation 1,103", "8 Block", "6 Glider")
	ed.Type("}")
	ed.WantOnScreen("Object 1 of 25: Block", "Generation 1,103 ")
	ed.WantDrawn("██[]")
}

func TestOverlays(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("wddllwddjjjN")
	ed.WantOnScreen("1 2 3+2 1", "1 1-2 1-1")
	ed.Type("Nwvag20<enter>")
	ed.WantOnScreen("1 161")
	ed.Type("wvawve")
	ed.WantOnScreen("░░")
	ed.Type("wvewvg")
	ed.WantOnScreen("┼", "· · ·")
}

func TestTheViewFollowsAShip(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "glider"))
	ed.Type("g4000<enter>")
	ed.WantOnScreen("Generation 4,000 ")
	if strings.Contains(ed.Drawing(), "██") {
		t.Error("the glider is still in view")
	}
	ed.Type("wvf")
	ed.WantOnScreen("following")
	ed.WantDrawn("██")
}

func TestTheBrowserFiltersWarnsAndOpens(t *testing.T) {
	ed := open(t, 160, 40)
	ed.WantOnScreen("Library", "Still lifes", "press o")
	ed.Type("ohighlife replicator")
	ed.WantOnScreen("Needs B36/S23")
	ed.Type("<c-o>")
	ed.WantOnScreen("Rule B36/S23")
	ed.Type("op3 pulsar<enter>")
	ed.WantOnScreen("Floating Pulsar", "U switches the board")
	ed.Type("U")
	ed.WantOnScreen("Rule B3/S23")
}

func TestAnEntrysSpeedDoesNotOutliveIt(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":e langtons-ant<enter>")
	ed.WantOnScreen("Speed 300/s")
	ed.Type(":e pulsar<enter>")
	ed.WantOnScreen("Opened Pulsar", "Speed 10/s")
}

func TestOwnPatternsJoinTheLibrary(t *testing.T) {
	ed := open(t, 80, 24, func(s *setup) { s.PatternsFolder, s.LibraryFolders = "mine", []string{"mine"} })
	writeFile(t, "mine/wreckage.rle", "x = 1, y = 1, rule = B9/S\no!")
	ed.Place("3o$o!")
	ed.Type(":keep Zed's hook<enter>")
	ed.WantOnScreen("Kept Zed's hook")
	ed.Type("Jv:keep nothing<enter>")
	ed.WantOnScreen("✗ The selection has no cells to keep")
	ed.Type("<esc>cowreckage")
	ed.WantOnScreen("✗ ", "neighbours")
	ed.Type("<c-u>zed-s-hook<enter><enter>")
	ed.WantBoard("OOO O..")
}

func TestThePromptFindsAnActionAndShowsItsKey(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":envlp")
	ed.WantOnScreen(":envelope Every cell that has lived w v e")
	ed.Type("<enter>")
	ed.WantOnScreen("Envelope on")
	ed.Type(":2^40<enter>")
	ed.WantOnScreen("At generation 1,099,511,627,776")
	ed.Type(":stamp<enter>")
	ed.WantOnScreen("No piece is floating")
	ed.Type(":zzzz<enter>")
	ed.WantOnScreen(`No action is called "zzzz"`)
	ed.Type("?")
	ed.WantOnScreen("To begin with")
}
