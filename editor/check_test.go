package editor

import (
	"strings"
	"testing"
)

func TestACheckShowsBothBoardsWithTheDifferencesMarked(t *testing.T) {
	ed := open(t, 80, 24)
	writeFile(t, "gen0.txt", ".....\n.....\n.XXX.\n.....\n.....\n")
	writeFile(t, "gen1.txt", ".....\n..XX.\n.X.X.\n.....\n.....\n")
	ed.Type("<space>:check gen*.txt<enter>")
	ed.WantOnScreen("The rule gives", "The program gave", "generation 1 ✗ wrong", ">< 2 only here", ">< 3 only here", "· **><**·", "· ><**><·", "row by row")
	ed.Type("<left>")
	ed.WantOnScreen("generation 0 ✓ right")
	ed.WantGone("only here")
	ed.Type("<esc>")
	ed.WantGone("The rule gives")
	ed.WantBoard("O")

	writeFile(t, "next.txt", ".....\n..X..\n..X..\n..X..\n.....\n")
	ed.Type(":check gen0.txt next.txt<enter>")
	ed.WantOnScreen("Every generation is right")
	ed.Type("<enter>:rule B3/S123<enter>:check gen0.txt next.txt<enter>")
	ed.WantOnScreen("under B3/S123", "another rule")
}

func TestACheckTakesTheBoardsBirthDelay(t *testing.T) {
	ed := open(t, 80, 24)
	writeFile(t, "run.txt", "....\n.XX.\n.X..\n....\n\n....\n.XX.\n.X+.\n....\n\n....\n.XX.\n.XX.\n....\n")
	ed.Type(":delay 1<enter>:check run.txt<enter>")
	ed.WantOnScreen("Every generation is right", "with delay 1")
}

func TestACheckOfALargeGridOpensAtTheFirstWrongCell(t *testing.T) {
	ed := open(t, 80, 24)
	empty := strings.Repeat(strings.Repeat(".", 90)+"\n", 70)
	writeFile(t, "run.txt", "X"+empty[1:]+"\n"+empty[:len(empty)-2]+"X\n")
	ed.Type(":check run.txt<enter>")
	ed.WantOnScreen("row 69, column 89", "· · []│")
	ed.Type("z")
	ed.WantGone("· · []")
}

func TestOnASmallScreenACheckKeepsItsLegendWhole(t *testing.T) {
	ed := open(t, 60, 18)
	writeFile(t, "run.txt", ".....\n.....\n.XXX.\n.....\n.....\n\n.....\n..XX.\n.X.X.\n.....\n.....\n")
	ed.Type(":check run.txt<enter>")
	ed.WantOnScreen(">< 2 here ** 3 there", ">< 3 here ** 2 there")
}
