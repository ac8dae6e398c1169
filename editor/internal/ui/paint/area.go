// Package paint draws what no widget can: boards at any zoom, and plots of figures. It
// draws character by character, and knows nothing of keys or panels.
package paint

import (
	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/workspace/camera"
)

// An Area is a rectangle of the screen. Nothing is drawn outside it.
type Area struct {
	Screen              tcell.Screen
	X, Y, Width, Height int

	slant *slant // nil unless rows are drawn offset
}

type slant struct {
	port        camera.Port
	left, right int // the columns of the screen that may be drawn on
}

// Slanted returns the area on which to draw the widened form of a port, so that the rows
// land offset, and within a.
func (a Area) Slanted(port camera.Port) Area {
	if !port.Slanted() {
		return a
	}
	_, margin := port.Widened()
	return Area{a.Screen, a.X - margin, a.Y, a.Width + 2*margin, a.Height, &slant{port, a.X, a.X + a.Width}}
}

// ScreenColumn returns where a column and row of a are drawn, and whether they are.
func (a Area) ScreenColumn(x, y int) (int, bool) {
	if a.slant == nil {
		return a.X + x, a.Holds(x, y)
	}
	column := a.X + x + a.slant.port.Slant(y)
	return column, a.Holds(x, y) && column >= a.slant.left && column < a.slant.right
}

// Inside returns the area within the border of a tview primitive.
func Inside(screen tcell.Screen, box interface{ GetInnerRect() (int, int, int, int) }) Area {
	x, y, width, height := box.GetInnerRect()
	return Area{Screen: screen, X: x, Y: y, Width: width, Height: height}
}

// Part returns a rectangle within a.
func (a Area) Part(x, y, width, height int) Area {
	return Area{a.Screen, a.X + x, a.Y + y, max(0, min(width, a.Width-x)), max(0, min(height, a.Height-y)), nil}
}

// Holds reports whether a column and row are in a.
func (a Area) Holds(x, y int) bool { return x >= 0 && x < a.Width && y >= 0 && y < a.Height }

// Set draws a rune that is one column wide.
func (a Area) Set(x, y int, r rune, style tcell.Style) {
	column, shows := a.ScreenColumn(x, y)
	if shows {
		a.Screen.SetContent(column, a.Y+y, r, nil, style)
	}
}

// Get returns what is drawn at a column and row of a.
func (a Area) Get(x, y int) (rune, tcell.Style) {
	column, _ := a.ScreenColumn(x, y)
	text, style, _ := a.Screen.Get(column, a.Y+y)
	return []rune(text + " ")[0], style
}

// Write draws runes that are each one column wide.
func (a Area) Write(x, y int, text string, style tcell.Style) {
	for _, r := range text {
		a.Set(x, y, r, style)
		x++
	}
}

// Outline draws a rectangle, which may reach beyond a. The strokes are its four corners,
// then its level line and its upright one.
func (a Area) Outline(left, top, right, bottom int, strokes string, style tcell.Style) {
	s := []rune(strokes)
	for x := max(0, left); x <= min(right, a.Width); x++ {
		a.Set(x, top, s[4], style)
		a.Set(x, bottom, s[4], style)
	}
	for y := max(0, top); y <= min(bottom, a.Height); y++ {
		a.Set(left, y, s[5], style)
		a.Set(right, y, s[5], style)
	}
	a.Set(left, top, s[0], style)
	a.Set(right, top, s[1], style)
	a.Set(left, bottom, s[2], style)
	a.Set(right, bottom, s[3], style)
}
