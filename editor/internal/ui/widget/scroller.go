package widget

import (
	"strconv"
	"strings"

	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
)

// A Scroller is lines that scroll and can take the focus, some of whose spans can be clicked.
type Scroller struct {
	*tview.TextView
	markup string
	clicks []func() // by the number of the region
}

// NewScroller returns an empty Scroller, which does not wrap.
func NewScroller(t *theme.Theme) *Scroller {
	text := &Scroller{TextView: tview.NewTextView().SetDynamicColors(true).SetRegions(true).SetWrap(false)}
	text.SetTextStyle(t.Text).ScrollToBeginning().SetBackgroundColor(t.Paper())
	text.SetRect(0, 0, 0, 0) // so that it takes no click before it is placed
	text.SetHighlightedFunc(func(clicked, _, _ []string) {
		if len(clicked) > 0 {
			text.Highlight()
			region, _ := strconv.Atoi(clicked[0])
			text.clicks[region]()
		}
	})
	return text
}

// Set replaces the lines.
func (t *Scroller) Set(lines ...Line) {
	var markup strings.Builder
	t.clicks = nil
	for i, line := range lines {
		if i > 0 {
			markup.WriteByte('\n')
		}
		for _, span := range line {
			if span.Click == nil {
				span.writeTo(&markup)
				continue
			}
			markup.WriteString(`["` + strconv.Itoa(len(t.clicks)) + `"]`)
			span.writeTo(&markup)
			markup.WriteString(`[""]`)
			t.clicks = append(t.clicks, span.Click)
		}
	}
	if markup.String() != t.markup { // tview parses it again after every change
		t.markup = markup.String()
		t.SetText(t.markup)
	}
}
