package term

import (
	"reflect"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

func TestWordKeysWorkInAnInputField(t *testing.T) {
	for keys, want := range map[string]string{
		"\x1b\x7f":               "gosper glider ",
		"\x1bbX":                 "gosper glider Xgun",
		"\x1bOd\x1bOdX":          "gosper Xglider gun",
		"\x1b[H\x1bf\x1bf\x1bbX": "gosper Xglider gun",
		"\x1bq\x1bOq\x1bOk":      "gosper glider gun1+",
	} {
		run(t, xterm, 40, 2, func(r rig) {
			field := tview.NewInputField()
			field.SetRect(0, 0, 40, 1)
			r.far.Send("gosper glider gun" + keys + "\r")
			for key := r.PollEvent().(*tcell.EventKey); key.Key() != tcell.KeyEnter; key = r.PollEvent().(*tcell.EventKey) {
				field.Draw(r.Screen)
				field.InputHandler()(key, nil)
			}
			got := field.GetText()
			if got != want {
				t.Errorf("%q leaves %q, want %q", keys, got, want)
			}
		})
	}
}

func TestBordersScrollbarsAndArrowsHaveASCIIForms(t *testing.T) {
	runes := []rune("█▐▌▕░▒▲▼◀▶▴▾◂▸←↑→↓↔↕↖↗↘↙" + string(tview.SemigraphicsHorizontalEllipsis))
	for _, border := range reflect.ValueOf(tview.Borders).Fields() {
		runes = append(runes, rune(border.Int()))
	}
	for _, joint := range tview.SemigraphicJoints {
		runes = append(runes, joint)
	}
	for _, r := range runes {
		ascii := toASCII(r)
		if ascii == '?' || ascii == ' ' {
			t.Errorf("%c becomes %q", r, ascii)
		}
	}
}
