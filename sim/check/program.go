package check

import (
	"math/bits"
	"strconv"

	"vie/sim/board"
	"vie/sim/rule"
)

const (
	centre rule.Block = 1 << 4

	// planeMargin is how far a program's grid reaches beyond a window on the plane.
	planeMargin = 48
	// maxCells and maxGap bound the runs whose mistakes are looked for.
	maxCells = 4 << 20
	maxGap   = 1000
)

// A neighbourhood is the cells of a Block that are counted, and the letter that names it.
type neighbourhood struct {
	cells  rule.Block
	suffix string
}

var (
	moore      = neighbourhood{0b111_101_111, ""}
	vonNeumann = neighbourhood{0b010_101_010, "V"}
	hexagonal  = neighbourhood{0b110_101_011, "H"}
)

func (n neighbourhood) count(b rule.Block) int { return bits.OnesCount16(uint16(b & n.cells)) }

// blockWith returns a Block with so many live neighbours, and whether there is one.
func (n neighbourhood) blockWith(count int) (rule.Block, bool) {
	b := n.cells
	for n.count(b) > count {
		b &= b - 1
	}
	return b, n.count(b) == count
}

// An order is that in which a program visits the cells, where it writes over them as it goes.
type order uint8

const (
	intoCopy order = iota // it does not, which is right
	byRows
	byColumns
)

// A program is Life as a student writes it, with a switch for each of the usual mistakes.
type program struct {
	rule   rule.Rule
	edges  edges
	margin int // of cells that it keeps around the picture
	// lives decides a birth or a survival. It is told the cell and the step, so that it can
	// learn from the pictures.
	lives func(b rule.Block, at board.Point, step int) bool

	order         order
	countsNascent bool
	countsSwapped bool // whether it counts the neighbours of y,x for the cell x,y
}

// rightProgram returns one that makes no mistake on a grid, and whether there is one.
func rightProgram(r rule.Rule, grid rule.Grid, frame board.Rect) (program, bool) {
	table := r.Table(0)
	p := program{rule: r, lives: func(b rule.Block, _ board.Point, _ int) bool { return table.Lives(b) }}
	shiftX, shiftY := grid.Shift()
	fills := board.Centred(grid.Size()) == frame && shiftX == 0 && shiftY == 0
	switch {
	case grid.Topology() == rule.Infinite:
		p.margin = planeMargin
	case grid.Topology() == rule.Torus && fills:
		p.edges.wraps = allSides
	case grid.Topology() != rule.Bounded || !fills:
		return p, false
	}
	return p, r.Family() == rule.LifeLike
}

// A sheet is a program's array of cells.
type sheet struct {
	area          board.Rect
	width, height int
	cells         []uint8
}

func newSheet(area board.Rect) sheet {
	return sheet{area, int(area.Width()), int(area.Height()), make([]uint8, area.Width()*area.Height())}
}

func (s sheet) load(b board.Board) { b.RasterStates(s.cells, s.width, s.area.Min, 0, board.AllStates) }

// gives reports whether the program would print every picture of a film.
func (j *judge) gives(p program, f *film) bool {
	area := f.frame.Grow(min(int64(p.margin), f.generations[len(f.boards)-1]-f.generations[0]))
	if area.Area().Float() > float64(min(maxCells, j.run.Memory/8)) {
		return false
	}
	now, next, picture := newSheet(area), newSheet(area), newSheet(area)
	now.load(f.start(p.rule, rule.Grid{}).Board)
	for i := range f.boards {
		if i > 0 && f.gap(i) > maxGap {
			return false
		}
		for n := int64(0); i > 0 && n < f.gap(i) && !j.stopped(); n++ {
			p.step(now, next, i)
			now, next = next, now
		}
		picture.load(f.boards[i])
		if j.stopped() || !f.shows(now, picture) {
			return false
		}
	}
	return true
}

// shows reports whether a picture is what a program would print of its sheet.
func (f *film) shows(s, picture sheet) bool {
	for i, state := range s.cells {
		if f.seen(state) != f.seen(picture.cells[i]) && (!f.isWindow || f.frame.Contains(s.pointOf(i%s.width, i/s.width))) {
			return false
		}
	}
	return true
}

func (s sheet) pointOf(x, y int) board.Point {
	return s.area.Min.Add(board.Point{X: int64(x), Y: int64(y)})
}

// step writes the generation that follows now into next.
func (p program) step(now, next sheet, step int) {
	copy(next.cells, now.cells)
	from := now
	if p.order != intoCopy {
		from = next
	}
	for n := range now.cells {
		x, y := n%now.width, n/now.width
		if p.order == byColumns {
			x, y = n/now.height, n%now.height
		}
		cell := &next.cells[y*now.width+x]
		onRim := x == 0 || y == 0 || x == now.width-1 || y == now.height-1
		switch {
		case onRim && p.edges.rim == frozen:
		case onRim && p.edges.rim == cleared:
			*cell = 0
		case *cell > 1:
			*cell = p.rule.Next(*cell, false)
		default:
			*cell = p.rule.Next(*cell, p.lives(p.blockAt(from, x, y, onRim), now.pointOf(x, y), step))
		}
	}
}

func (p program) blockAt(s sheet, x, y int, onRim bool) rule.Block {
	self := rule.Block(s.cells[y*s.width+x]) * centre
	if p.countsSwapped {
		x, y = y, x
	}
	var b rule.Block
	for i := range 9 {
		nx, ny, exists := x+i%3-1, y+i/3-1, true
		if onRim {
			nx, ny, exists = p.edges.cross(nx, ny, s.width, s.height)
		}
		b <<= 1
		if exists && (s.cells[ny*s.width+nx] == 1 || p.countsNascent && s.cells[ny*s.width+nx] > 1) {
			b |= 1
		}
	}
	return b&^centre | self
}

// learnRule looks for the births and survivals, by the count of a neighbourhood, under which
// a program gives a film. A count that never comes up is taken to be as it should be.
func (j *judge) learnRule(p program, f *film, hood neighbourhood) (rule.Rule, bool) {
	for i := 1; i < len(f.boards); i++ {
		if f.gap(i) != 1 {
			return rule.Rule{}, false
		}
	}
	var lives, learnt [2][9]bool // by whether the cell is alive, and by its count
	table := p.rule.Table(0)
	for count := range 9 {
		b, exists := hood.blockWith(count)
		lives[0][count], lives[1][count] = exists && table.Lives(b), exists && table.Lives(b|centre)
	}
	p.lives = func(b rule.Block, at board.Point, step int) bool {
		alive, count := b/centre&1, hood.count(b)
		if alive == 0 && !f.showsStates { // a birth shows only after its delay
			step += p.rule.Delay()
		}
		if !learnt[alive][count] && step < len(f.boards) && f.frame.Contains(at) {
			state := f.boards[step].Get(at)
			lives[alive][count], learnt[alive][count] = state == 1 || alive == 0 && state > 1, true
		}
		return lives[alive][count]
	}
	if !j.gives(p, f) {
		return rule.Rule{}, false
	}
	// Cells outside a window may have met a count before it was learnt, so it runs again.
	r, err := spell(lives, hood, p.rule)
	return r, err == nil && r != p.rule && j.gives(p, f)
}

// spell returns the rule with some births and survivals, and the other states of like.
func spell(lives [2][9]bool, hood neighbourhood, like rule.Rule) (rule.Rule, error) {
	var digits [2]string
	for alive := range lives {
		for count, does := range lives[alive] {
			if does {
				digits[alive] += strconv.Itoa(count)
			}
		}
	}
	text := "B" + digits[0] + "/S" + digits[1]
	if like.IsGenerations() {
		text += "/" + strconv.Itoa(like.States())
	}
	r, err := rule.Parse(text + hood.suffix)
	if err != nil {
		return r, err
	}
	return r.WithDelay(like.Delay())
}
