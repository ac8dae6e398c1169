package dialog

import "vie/editor/internal/ui/panel"

// NewOutput returns a pane of what a script printed. It lies along the bottom, so that the
// board can be seen above it.
func NewOutput(kit panel.Kit, lines []string) *Reader {
	const aroundLines = 4 // the border, and the search field
	r := NewReader(kit, "What the script printed", lines)
	r.KeepsLayoutBright = true
	r.Place = func(columns, rows int) (int, int, int, int) {
		height := min(len(lines)+aroundLines, rows*2/3)
		return 0, rows - height, columns, height
	}
	return r
}
