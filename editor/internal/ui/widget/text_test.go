package widget

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
)

// drawn returns the top row of a screen of dots, once a fixed text has been drawn on six
// columns of it.
func drawn(t *testing.T, line Line) (*Text, string) {
	screen := tcell.NewSimulationScreen("UTF-8")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	defer screen.Fini()
	screen.Fill('.', tcell.StyleDefault)
	text := NewText(&theme.Theme{})
	text.SetRect(1, 0, 6, 1)
	text.Set(line, Styled(tcell.StyleDefault, "no room"))
	text.Draw(screen)
	var row strings.Builder
	for x := 0; x < 8; {
		shown, _, width := screen.Get(x, 0)
		row.WriteString(shown)
		x += width
	}
	return text, row.String()
}

func TestAFixedTextStaysInItsBoxAndIsNeverMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"ab": ".ab    .", "abcdefgh": ".abcdef.", "a世界世": ".a世界 .", "[red]": ".[red] .", "a\x1b[2J": ".a [2J .",
	} {
		_, got := drawn(t, Styled(tcell.StyleDefault, text))
		if got != want {
			t.Errorf("%q shows as %q, want %q", text, got, want)
		}
	}
}

func TestAClickOnAFixedTextReachesTheSpanUnderIt(t *testing.T) {
	var heard string
	link := func(name string) Span { return Span{Text: name, Click: func() { heard += name }} }
	text, _ := drawn(t, Line{link("世"), {Text: " "}, link("b")})
	for x := range 8 {
		text.MouseHandler()(tview.MouseLeftClick, tcell.NewEventMouse(x, 0, tcell.Button1, 0), nil)
		heard += ","
	}
	if heard != ",世,世,,b,,,," {
		t.Errorf("heard %s", heard)
	}
}

func TestWrappingKeepsANameWithAColonWhole(t *testing.T) {
	const name = "torus:30x30"
	for columns := len(name); columns < 30; columns++ {
		lines := Wrap(tcell.StyleDefault, "The rule is on the grid "+name, columns)
		if last := lines[len(lines)-1]; !strings.HasSuffix(last[0].Text, name) || last.Width() > columns {
			t.Errorf("in %d columns the last line is %q", columns, last[0].Text)
		}
	}
}
