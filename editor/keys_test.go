package editor

import (
	"testing"
	"time"

	"vie/editor/internal/config"
)

func TestEveryTextFieldHasTheKeysForWords(t *testing.T) {
	const ctrlDelete = "\x1b[3;5~"
	for field, opening := range map[string]string{
		"the prompt": ":", "the library's search": "o", "the help's search": "?", "a file's name": "e",
		"the rule": "m<tab><tab>", "a name": "wfi", "the comments": "wfi<tab><tab>",
	} {
		t.Run(field, func(t *testing.T) {
			ed := open(t, 100, 30, withWorld(soup(8)))
			ed.Type(opening + "aa bb cc dd ee ff<a-bs><c-w>gg")
			ed.WantOnScreen("aa bb cc dd gg ")
			ed.Type("<a-b><a-left><c-left>1<a-f>2<c-right>3<a-right>4")
			ed.WantOnScreen("aa bb 1cc2 dd3 gg4 ")
			ed.Type("<c-a><a-d>" + ctrlDelete + "<a-f>5<c-e><a-f><a-d>6")
			ed.WantOnScreen("1cc25 dd3 gg46 ")
			ed.WantGone("bb")
			ed.WantWorld("the same board", soup(8).SameCells)
		})
	}
}

func TestAltCanBeBoundAndOtherwiseDoesNothing(t *testing.T) {
	ed := open(t, 80, 24, func(s *setup) {
		s.Config.Bindings = []config.Binding{{Action: "toggle", Keys: []string{"Alt-t", "Alt-Left", "Alt-Backspace"}}}
	})
	ed.Type("<a-t>l<a-left>l<a-bs><a-c><a-b><a-q>")
	ed.WantOnScreen("Alt-q does nothing here")
	ed.WantGone("Birth delay")
	ed.WantBoard("OOO")
}

func TestRxvtsCtrlRightPansAsThePlainKeyDoes(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("<space>")
	ed.WantDrawn("[]")
	home, _ := ed.Find("[]")
	for _, key := range []string{"\x1bOc", "wgl"} {
		ed.Send(key)
		ed.WaitUntil(t, "the view to move", func() bool { return ed.Cell(home, 11).Text != "[" })
		ed.Type("wgh")
		ed.WaitUntil(t, "the view to come back", func() bool { return ed.Cell(home, 11).Text == "[" })
	}
	ed.WantBoard("O")
}

func TestAStalledPasteIsAwaitedUntilEscGivesUp(t *testing.T) {
	const start, end = "\x1b[200~x = 3, y = 3\rbo$", "2bo$3o!\x1b[201~"
	onOwnClock(t, func(_ *testing.T, ed *session) {
		stall := func() {
			ed.Send(start)
			time.Sleep(time.Minute)
			ed.WantOnScreen("Waiting for the rest of the paste; Esc gives up")
		}
		stall()
		ed.Send("\x1b")
		ed.WantOnScreen("Gave up on the paste")
		stall()
		ed.Send(end)
		ed.WantGone("Waiting for the rest")
		ed.Type("<enter>")
		ed.WantBoard(".O.\n..O\nOOO")
	})
}

func TestAPasteThatStalledInAFieldStopsSayingSo(t *testing.T) {
	onOwnClock(t, func(_ *testing.T, ed *session) {
		ed.Send(":\x1b[200~rule High")
		time.Sleep(time.Minute)
		ed.WantOnScreen("Waiting for the rest")
		ed.Send("Life\x1b[201~")
		ed.WantOnScreen(":rule HighLife")
		ed.WantGone("Waiting for the rest")
	})
}
