package builtin

import (
	"os"
	"testing"
)

func (d *desk) wantMacro(want string) {
	d.t.Helper()
	d.do("write-macro out")
	text, err := os.ReadFile("out.star")
	if err != nil || string(text) != want {
		d.t.Errorf("the macro is\n%s(%v), and not\n%s", text, err, want)
	}
}

func TestAMacroIsPlayedByNameAndWrittenAsAScriptThatDoesTheSame(t *testing.T) {
	d := newDesk(t, roomy)
	d.wantRefusal("play", "no macro yet")
	d.do("record dot", "toggle", "right 2", "record", "record", "down", "record", "play 2 dot")
	d.wantBoard("O.... ..O.O")
	d.wantMacro("do(\"toggle\")\ndo(\"right 2\")\n")
	d.do("zoom-out 6", "source out")
	d.wantBoard("O...... ..O.O.O")
	d.do("name-macro spot")
	d.wantRefusal("play dot", `no macro is called "dot"`)
}

func TestAMacroHoldsWhatWasMeantAndNotHowItWasReached(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("toggle", "copy", "record", "right", "record")
	d.do("record", "library glider", "take", "place", "copies", "drop", "play 2", "zoom-out 5", "down")
	d.wantRefusal("undo", "cannot undo")
	d.wantRefusal("cut", "nothing is selected")
	d.do("record")
	d.wantMacro(`do("float glider")
do("place")
do("copies 1")
do("drop")
do("right")
do("right")
do("zoom-out 5")
do("by 0,8")
`)
}

func TestAMacroThatFailsKeepsWhatItDidAsOneEntry(t *testing.T) {
	d := newDesk(t, roomy)
	d.drawRow()
	d.do("jump 9,0", "toggle", "jump 18,0", "toggle", "jump 0,0", "record", "select-object", "cut", "right 9", "record", "jump 30,9", "toggle", "jump 9,0")
	d.wantRefusal("play 5", "the macro stopped in round 3, at :select-object")
	d.wantBoard("O")
	d.do("undo")
	got := d.world().Board.Alive().Int64()
	if got != 3 {
		t.Errorf("one undo left %d cells", got)
	}
}

func TestTheLastEditIsRepeatedWithWhatWasInHand(t *testing.T) {
	d := newDesk(t, roomy)
	d.wantRefusal("repeat", "no edit to repeat")
	d.do("float block", "place", "by 3,0", "repeat")
	d.wantBoard("OO.OO OO.OO")
	d.do("jump 0,3", "line", "by 4,0", "line", "step", "back", "down", "repeat")
	d.wantBoard("OO.OO OO.OO ..... OOOOO OOOOO")
	d.do("jump 0,3", "select", "down", "clear", "deselect", "right 2", "repeat")
	d.wantBoard("OO.OO OO.OO ..... .O.OO .O.OO")
}

func TestRepeatingAMacroPlaysAllOfItEachTime(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("record", "toggle", "right 2", "record", "play", "repeat", "repeat")
	d.wantBoard("O.O.O.O")
}
