package builtin

import (
	"fmt"
	"testing"

	"vie/sim/board"
)

func (d *desk) wantSelected(size string) {
	d.t.Helper()
	area, _ := d.Tab().Selection()
	got := fmt.Sprint(area.Width(), "x", area.Height())
	if got != size {
		d.t.Errorf("%s is selected, and not %s", got, size)
	}
}

func TestTheSelectedObjectGrowsToItsNeighboursNearestFirst(t *testing.T) {
	d := newDesk(t, roomy)
	d.wantRefusal("select-object", "no object")
	d.do("float block", "stamp", "jump 10,0", "stamp", "jump 0,30", "place", "jump -2,1", "select-object")
	d.wantSelected("2x2")
	d.do("select-object")
	d.wantSelected("12x2")
	d.do("select-object")
	d.wantSelected("12x32")
	d.wantRefusal("select-object", "every cell already")
	d.do("deselect", "jump 0,0", "move", "select-object", "by 0,28", "place")
	d.wantBoard("OO........OO OO........OO OO.......... OO..........")
}

func TestLiftingAnObjectLeavesWhatLiesInItsBox(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("float-text 7o$o$o$o$o3b2o$o3b2o!", "place", "move", "by 7,0", "place")
	d.wantBoard("...OOOOOOO ...O...... ...O...... ...O...... OO.O...... OO.O......")
}

func TestTilesLieEdgeToEdgeOrAtAPitch(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("toggle", "select", "by 1,1", "copy", "jump 0,0", "select", "by 4,2", "tile")
	d.wantBoard("O.O.O ..... O.O.O")
	d.do("tile 4,1")
	d.wantBoard("O...O O...O O...O")
	d.wantRefusal("tile 0,1", "from 1 up")
	d.do("deselect", "jump 0,0", "select", "by 2999999,2999999", "tile 3,3")
	got := d.world().Board.Alive()
	if got != board.CountOf(1e12) {
		t.Errorf("a million tiles squared have %v cells", got)
	}
}

func TestTheBucketFillsAClosedRegionAndRefusesAnOpenOne(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("float-text b2o$o2bo$b2o!", "place")
	d.wantRefusal("flood", "not closed")
	d.do("jump 1,1", "flood")
	d.wantBoard(".OO. OOOO .OO.")
	d.do("flood")
	d.wantBoard("")
	d.do("select", "by 2,1", "flood")
	d.wantBoard("OOO OOO")
}

func TestSymmetryRepeatsAPieceButNotAMove(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("symmetry x", "jump 1,0", "float-text 2o$bo!", "place")
	d.wantBoard("OO.OO O...O")
	d.do("select", "by 1,1", "move", "by 1,0", "place")
	d.wantBoard("OO..OO O....O")
}

func TestASymmetricFillHasEverySymmetryAndKeepsItsDensity(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("symmetry eight", "random 30% 201x201 seed=1")
	soup := d.world().Board
	for o := range board.Orientation(8) {
		area := board.Centred(201, 201)
		turned, _ := soup.Orient(o, area, area.Min)
		if !turned.Equal(soup) {
			t.Errorf("orientation %d changes the soup", o)
		}
	}
	density := soup.Alive().Float() / (201 * 201)
	if density < 0.27 || density > 0.33 {
		t.Errorf("the density is %.3f", density)
	}
}

func TestOnlyTheLastTenCopiesAreKept(t *testing.T) {
	d := newDesk(t, roomy)
	for range 12 {
		d.do("toggle", "right", "copy", "copy")
	}
	d.wantRefusal("copies 11", "ends at 10")
	d.do("clear", "copies 10", "place")
	d.wantBoard("OOO")
}
