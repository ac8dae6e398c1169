// Package wall shows a teacher every student's board at once, as it changes. It only looks:
// no board is opened for it, and no student is disturbed.
package wall

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/room"
	"vie/sim"
)

const (
	// interval is the rest between two looks at the class.
	interval = 200 * time.Millisecond
	// readingTime is how long one look goes on reading closed boards from the disk.
	readingTime = 100 * time.Millisecond
	// A tile is at least so large, with its border. If the class does not fit, it scrolls.
	minWidth, minHeight = 15, 5
)

// A tile is one student's board.
type tile struct {
	room.Listing
	world   sim.World
	failure error
	isRead  bool
	port    camera.Port
}

// A Wall is the dialog.
type Wall struct {
	*widget.Window
	kit     panel.Kit
	painter *paint.Painter
	labels  *widget.Labels
	stop    context.CancelFunc

	tiles   []tile
	started bool
	chosen  int

	// These are as it was last drawn.
	grid     grid
	area     paint.Area
	firstRow int
}

// New returns an open wall, on which the board that the teacher is on is chosen.
func New(kit panel.Kit, seat *room.Seat) *Wall {
	w := &Wall{Window: widget.NewWindow(kit.Theme, "The wall", tview.FlexRow), kit: kit, painter: paint.NewPainter(kit.Theme), labels: widget.NewLabels(kit.Theme)}
	w.AddItem(widget.NewBox(kit.Theme), 0, 1, true).SetInputCapture(w.takeKey).SetMouseCapture(w.takeMouse)
	w.OnClose = func() { w.stop() }
	w.look(seat)
	return w
}

// look brings the tiles up to date in the background, again and again until the wall closes.
func (w *Wall) look(seat *room.Seat) {
	before := slices.Clone(w.tiles)
	w.stop = w.kit.Jobs.Go(func(ctx context.Context) func() {
		tiles := tilesOf(ctx, seat.Boards(), before)
		return func() {
			w.take(tiles, seat.Address)
			w.kit.Jobs.After(interval, func() {
				if !w.Closed() {
					w.look(seat)
				}
			})
		}
	})
}

func indexOf(tiles []tile, address string) int {
	return slices.IndexFunc(tiles, func(t tile) bool { return t.Address == address })
}

// tilesOf reads a board that nobody is on only if it has changed.
func tilesOf(ctx context.Context, boards []room.Listing, before []tile) []tile {
	var tiles []tile
	began := time.Now()
	for _, listing := range boards {
		if listing.Student == "" {
			continue
		}
		var t tile
		if i := indexOf(before, listing.Address); i >= 0 {
			t = before[i]
		}
		t.isRead = t.isRead && len(t.People) == 0 && t.Changed.Equal(listing.Changed)
		t.Listing = listing
		if len(listing.People) > 0 || !t.isRead && time.Since(began) < readingTime {
			t.world, t.failure = listing.Preview(ctx)
			t.isRead = true
		}
		tiles = append(tiles, t)
	}
	return tiles
}

// take keeps the same student chosen, though keys may have been added or removed.
func (w *Wall) take(tiles []tile, chosen string) {
	if len(w.tiles) > 0 {
		chosen = w.tiles[w.chosen].Address
	}
	for _, old := range w.tiles {
		if i := indexOf(tiles, old.Address); i >= 0 {
			tiles[i].port = old.port
		}
	}
	w.tiles, w.chosen, w.started = tiles, max(0, indexOf(tiles, chosen)), true
}

// A grid is how the tiles are laid out.
type grid struct{ columns, rows, width, height int }

// gridFor gives the tiles as much room as it can. A character is twice as high as it is wide.
func gridFor(tiles, width, height int) grid {
	mostColumns, mostRows := max(1, width/minWidth), max(1, height/minHeight)
	best, largest := grid{mostColumns, mostRows, width / mostColumns, height / mostRows}, 0
	for columns := 1; columns <= mostColumns; columns++ {
		rows := (tiles + columns - 1) / columns
		if side := min(width/columns, 2*(height/rows)); rows <= mostRows && side > largest {
			best, largest = grid{columns, rows, width / columns, height / rows}, side
		}
	}
	return best
}

// Show has nothing to take, since the wall does not show the teacher's own board.
func (w *Wall) Show(panel.Frame) {}

// Draw draws the rows of tiles about the chosen one.
func (w *Wall) Draw(screen tcell.Screen) {
	w.Window.Draw(screen)
	t := w.kit.Theme
	w.area = paint.Inside(screen, w.Flex)
	if len(w.tiles) == 0 {
		if w.started {
			w.area.Write(0, 0, "There are no students.", t.Faint)
		}
		return
	}
	g := gridFor(len(w.tiles), w.area.Width, w.area.Height)
	row, allRows := w.chosen/g.columns, (len(w.tiles)+g.columns-1)/g.columns
	w.grid, w.firstRow = g, max(0, row-g.rows+1, min(w.firstRow, row, allRows-g.rows))
	first := w.firstRow * g.columns
	shown := w.tiles[first:min(len(w.tiles), first+g.rows*g.columns)]
	for i := range shown {
		w.drawTile(w.area.Part(i%g.columns*g.width, i/g.columns*g.height, g.width, g.height), &shown[i], first+i == w.chosen)
	}
	w.labels.Draw(screen, w.Box, widget.TopRight, widget.Styled(t.Text, w.summary()))
	if len(shown) < len(w.tiles) {
		w.labels.Draw(screen, w.Box, widget.BottomRight, widget.Styled(t.Faint, fmt.Sprintf(" %d–%d of %d ", first+1, first+len(shown), len(w.tiles))))
	}
}

func (w *Wall) summary() string {
	here, handedIn := 0, 0
	for _, t := range w.tiles {
		if t.Elsewhere != "" || slices.Contains(t.People, t.Student) {
			here++
		}
		if !t.HandedIn.IsZero() {
			handedIn++
		}
	}
	return fmt.Sprintf(" %d of %d connected · %d handed in ", here, len(w.tiles), handedIn)
}

func (w *Wall) drawTile(a paint.Area, t *tile, isChosen bool) {
	theme, box := w.kit.Theme, widget.NewBox(w.kit.Theme)
	widget.Frame(box, theme, "", isChosen)
	box.SetRect(a.X, a.Y, a.Width, a.Height)
	box.Draw(a.Screen)
	label := func(corner widget.Corner, style tcell.Style, text string, room int) int {
		line := widget.Styled(style, " "+widget.Shorten(text, room-2)+" ")
		w.labels.Draw(a.Screen, box, corner, line)
		return line.Width()
	}
	room, nameStyle := a.Width-2, theme.Text.Bold(true)
	if isChosen {
		nameStyle = theme.Chosen()
	}
	if !t.HandedIn.IsZero() {
		room -= label(widget.TopRight, theme.Good, handedInMark(t.HandedIn, room-len(t.Student)-4), room)
	}
	label(widget.TopLeft, nameStyle, t.Student, room)
	switch {
	case len(t.People) > 0:
		label(widget.BottomLeft, theme.Other, "● "+strings.Join(t.People, ", "), a.Width-2)
	case t.Elsewhere != "":
		label(widget.BottomLeft, theme.Faint, "on "+t.Elsewhere, a.Width-2)
	default:
		label(widget.BottomLeft, theme.Faint, "away", a.Width-2)
	}
	w.drawBoard(paint.Inside(a.Screen, box), t)
}

// handedInMark adds the time, or for another day the date, if there is room.
func handedInMark(at time.Time, room int) string {
	text := at.Format("15:04")
	if at.Format(time.DateOnly) != time.Now().Format(time.DateOnly) {
		text = at.Format("2 Jan")
	}
	if len(text)+2 > room {
		return "✓"
	}
	return "✓ " + text
}

func (w *Wall) drawBoard(a paint.Area, t *tile) {
	bounds, occupied := t.world.Bounds()
	if t.failure != nil {
		a.Write(0, 0, "no preview", w.kit.Theme.Faint)
	}
	if t.failure != nil || !occupied || a.Width < 2 || a.Height < 1 {
		return
	}
	// The view stays while the pattern fits it, or a board that runs would shake.
	fitted := camera.Port{Columns: a.Width, Rows: a.Height}
	fitted.Fit(bounds, camera.Squares)
	if t.port.Columns != a.Width || t.port.Rows != a.Height || !t.port.Visible().Covers(bounds) || t.port.Zoom > fitted.Zoom+1 {
		t.port = fitted
	}
	w.painter.Begin(t.port, t.world)
	w.painter.Draw(a)
}

func (w *Wall) move(by int) { w.chosen = max(0, min(w.chosen+by, len(w.tiles)-1)) }

func (w *Wall) visit() {
	if len(w.tiles) > 0 {
		w.Close()
		w.kit.Do(builtin.Visit, argument.Text(w.tiles[w.chosen].Address))
	}
}

func (w *Wall) takeKey(event *tcell.EventKey) *tcell.EventKey {
	row, page := w.grid.columns, w.grid.columns*w.grid.rows
	moves := map[string]int{
		"Right": 1, "l": 1, "Tab": 1, "Left": -1, "h": -1, "Shift-Tab": -1,
		"Down": row, "j": row, "Up": -row, "k": -row, "PgDn": page, "PgUp": -page,
	}
	name := widget.KeyName(event)
	w.move(moves[name])
	if name == "Enter" {
		w.visit()
	}
	return nil
}

// takeMouse has a click choose a tile, and one on the chosen tile visit it.
func (w *Wall) takeMouse(kind tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
	g := w.grid
	w.move(widget.Wheel(kind) * g.columns)
	x, y := event.Position()
	x, y = x-w.area.X, y-w.area.Y
	isClick := kind == tview.MouseLeftClick || kind == tview.MouseLeftDoubleClick
	if isClick && x >= 0 && y >= 0 && x < g.columns*g.width && y < g.rows*g.height {
		switch index := (w.firstRow+y/g.height)*g.columns + x/g.width; {
		case index == w.chosen:
			w.visit()
		case index < len(w.tiles):
			w.chosen = index
		}
	}
	return tview.MouseConsumed, nil
}

// Hints returns the wall's keys.
func (w *Wall) Hints() []keymap.Hint {
	return []keymap.Hint{{Key: "Enter", Does: "visit"}, {Key: "Right", Does: "next"}, {Key: "Down", Does: "next row"}, {Key: "Esc", Does: "close"}}
}
