package editor

import (
	"strings"
	"testing"

	"vie/editor/internal/term/termtest"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestEachEditAndItsUndo(t *testing.T) {
	const ell = "O.. O.. OOO"
	for name, c := range map[string]struct{ keys, want string }{
		"pen":                {"4lwddlljjwdd", "O...OOO O.....O OOO...O"},
		"eraser":             {"wdewddjwdd", "OOO"},
		"line":               {"4lwdl4l2jwdl", "O...O.... O....OO.. OOO....OO"},
		"rectangle":          {"4lwdrlljj<enter>", "O...OOO O...O.O OOO.OOO"},
		"filled":             {"4lwdRljwdR", "O...OO O...OO OOO..."},
		"clear inside":       {"vjc", "OOO"},
		"clear outside":      {"vjweO", "O O"},
		"invert":             {"vlljjwei", ".OO .OO"},
		"turn":               {"a>", "OOO O.. O.."},
		"turn back":          {"a<lt>", "..O ..O OOO"},
		"mirror":             {"X", "..O ..O OOO"},
		"mirror a part":      {"jvljY", "O.. OO. O.O"},
		"move":               {"vjMll<enter>", "..O ..O OOO"},
		"copy and paste":     {"ay4lP<enter>", "O...O.. O...O.. OOO.OOO"},
		"turn a piece":       {"ay4lP><enter>", "O...OOO O...O.. OOO.O.."},
		"xor":                {"ayP<tab>X<enter>", "O.O O.O"},
		"copy mode":          {"vljyP<tab><tab>h<enter>", "O.. O.. O.O"},
		"shrink then invert": {"kvjjweswei", "OOO"},
		"advance alone":      {"jjvllwen", "O. OO .O .O"},
		"mirror symmetry":    {"3lwdsl<space>", "O.O.O O.... OOO.."},
		"between cells":      {"4lwdswdx<space>", "O...OO O..... OOO..."},
		"quarter turns":      {"5lj:symmetry rotate4<enter>l<space>", "O....O. O...O.O OOO..O."},
	} {
		t.Run(name, func(t *testing.T) {
			w := sim.NewWorld()
			w.Board = simtest.Board(ell)
			ed := open(t, 80, 24, withWorld(w))
			ed.Type("<home>" + c.keys)
			ed.WantBoard(c.want)
			ed.Type("u")
			ed.WantWorld("the first board", w.SameCells)
			ed.Type("<c-r>")
			ed.WantBoard(c.want)
		})
	}
}

func TestASelectionShowsItsSizeAndCopiesOutAsCleanRLE(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("wgg50,50<enter>")
	ed.Place(gliderRLE)
	ed.Type("v3l2j")
	ed.WantOnScreen("4x3 selected, 5 cells")
	ed.Type("x")
	const want = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
	ed.WaitUntil(t, "the clipboard", func() bool { return ed.Clipboard() == want })
	ed.WantOnScreen("Cut 5 cells", "Alive 0 ")
	ed.Type("wft")
	ed.WantOnScreen("bo$2bo$3o!", "Esc goes back")
	ed.Type("<esc>P<enter>")
	ed.WantCorner(53, 52)
}

func TestNothingThatHappensDuringAMoveLosesItsCells(t *testing.T) {
	for _, keys := range []string{"", "s", "<c-r>", "bu", ":grid torus:20x20<enter>", "0", "v"} {
		ed := open(t, 80, 24)
		ed.Place(gliderRLE)
		ed.Type("aM5l" + keys + "<esc>wvf")
		ed.WantOnScreen("Following", "Alive 5 ")
		ed.WantCorner(0, 0)
	}
	ed := open(t, 80, 24)
	ed.Place(gliderRLE)
	ed.Type("aM5lb<enter>")
	ed.WantCorner(5, 0)
	ed.Type("u")
	ed.WantCorner(0, 0)
	ed.WantOnScreen("Alive 5 ")
}

func TestAnAntIsNotPlacedWithoutItsRule(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":rule Life<enter>olangton<enter><enter>")
	ed.WantOnScreen("An ant needs an ant's rule")
	ed.Type("Ull<enter>")
	ed.WantOnScreen("Ant 2,0 N")
}

func TestAPieceShowsOverlapDriftsAndWrapsOnATorus(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Place(gliderRLE)
	ed.Type("Pl")
	ed.WantOnScreen("overlap 2", "><")
	ed.Type("<esc>cP4.<enter>")
	ed.WantCorner(2, 1)
	ed.Type("cP8,<enter>")
	ed.WantCorner(0, -1)
	ed.Type("c:grid torus:6x6<enter>wgg2,2<enter>")
	ed.Place("2o$2o!")
	ed.WantBoard("O....O ...... ...... ...... ...... O....O")
}

func TestAPasteNeverRunsAsKeys(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Paste("Rq is what I pressed")
	ed.WantOnScreen("✗ ", "Alive 0 ")
	ed.Paste("#N Evil \x1b]0;title\a[red]\r\nx = 2, y = 1, rule = B2/S\r\n2o!")
	ed.WantOnScreen("[red]", "its rule, B2/S")
	if strings.Contains(ed.Raw(), "\x1b]0;") {
		t.Error("a control sequence from a paste reached the terminal")
	}
	ed.Paste(strings.Repeat("o", 2<<20))
	ed.WantOnScreen("over the size limit")
}

func TestTheMouseDrawsSelectsPansAndZooms(t *testing.T) {
	const x, y = 27, 11 // where cell 0,0 is
	ed := open(t, 80, 24)
	ed.Send(termtest.Press(x, y) + termtest.Drag(x+8, y) + termtest.Drag(x+2, y) + termtest.Release(x+2, y))
	ed.WantBoard("OOOOO")
	ed.WantCorner(0, 0)
	ed.Send(click(x+4, y))
	ed.WantBoard("OO.OO")
	ed.Send("\x1b[<2;28;12M\x1b[<34;32;13M\x1b[<2;32;13m") // the right button
	ed.WantOnScreen("3x2 selected, 2 cells")
	ed.Send(click(x, y+4))
	ed.WantGone("3x2 selected")
	ed.Send("\x1b[<1;28;12M\x1b[<33;22;12M\x1b[<1;22;12m" + click(x, y+1)) // the middle one
	ed.WantBoard("OO.OO ...O.")
	ed.Send(termtest.WheelDown(x+10, y))
	ed.WantOnScreen("half blocks")
	ed.Send(click(x+10, y)) // the character holds two cells, so this only zooms in
	ed.WantOnScreen("squares", " 8,0 dead")
	ed.Send(click(x+10, y))
	ed.WantBoard("OO.OO...O ...O.....")
	ed.Type("4u")
	ed.WantOnScreen("Alive 0 ")
}

func TestDrawingWhereADotIsManyCellsZoomsInFirst(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("5Zl")
	ed.WantOnScreen(" 8,0 ", "1:8")
	ed.Type("<space>")
	ed.WantOnScreen("squares")
	ed.WantCorner(8, 0)
	ed.Type("99Z99l99z<space>f")
	ed.WantWorld("a cell at the limit", func(w sim.World) bool { return w.Board.Get(board.Point{X: board.Limit}) == 1 })
	ed.WantOnScreen("1:2^")
}

func TestARandomFillFollowsItsSettings(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":fill<enter>30%<tab>20x10<tab>7<enter>")
	want, _ := board.Random(board.Centred(20, 10), 0.3, 7)
	ed.WantWorld("the soup", func(w sim.World) bool { return w.Board.Equal(want) })
	ed.WantOnScreen("Filled 20x10 at 30% with seed 7")
}
