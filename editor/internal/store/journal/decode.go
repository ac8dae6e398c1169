package journal

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math/bits"
	"slices"
	"unsafe"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// unlimited is the memory for a board that must come back, since it was in memory once.
const unlimited = 1 << 46

// A decoder reads steps. The boards that it returns share what they have in common.
type decoder struct {
	*source
	ctx      context.Context
	nodes    map[ref]*board.Node
	leaves   map[board.Hash]*board.Node
	settings map[ref]sim.World // with only a rule and a grid
	pieces   map[ref]comments
	comments map[ref]comments // by the root of their pieces

	used, limit int64 // bytes of memory; past the limit it fails with board.ErrTooLarge
}

func newDecoder(ctx context.Context, s *source, limit int64) *decoder {
	return &decoder{
		source: s, ctx: ctx, limit: limit, nodes: map[ref]*board.Node{}, leaves: map[board.Hash]*board.Node{},
		settings: map[ref]sim.World{}, pieces: map[ref]comments{}, comments: map[ref]comments{},
	}
}

func (d *decoder) entry(s step) (sim.Entry, error) {
	e := sim.Entry{ID: s.ID, Parent: s.Parent, Edit: s.Edit, Kind: s.Kind, Label: s.Label, Who: s.Who, Time: s.Time, Source: s.Source}
	d.used += int64(unsafe.Sizeof(e))
	origin := cmp.Or(s.Origin, s.World)
	var failures [4]error
	e.World, failures[0] = d.world(s.World)
	e.Origin, failures[1] = d.world(origin)
	e.Start, failures[2] = d.world(cmp.Or(s.Start, origin))
	e.Info, failures[3] = d.info(s)
	return e, cmp.Or(failures[:]...)
}

func (d *decoder) world(record world) (sim.World, error) {
	w, err := d.setting(record.Setting)
	if err != nil {
		return w, err
	}
	w.Generation, w.Births, w.Deaths = record.Generation, record.Births, record.Deaths
	ants, err := readText[[]ant](d, record.Ants)
	if err != nil {
		return w, err
	}
	for _, a := range ants {
		w.Ants = append(w.Ants, board.Ant{At: board.Point{X: a[0], Y: a[1]}, Heading: board.Heading(a[2] & 3)})
	}
	root, err := d.tree(record.Cells, record.Level)
	if err != nil {
		return w, err
	}
	w.Board, err = board.FromRoot(root)
	return w, err
}

func (d *decoder) setting(at ref) (sim.World, error) {
	w, known := d.settings[at]
	if known {
		return w, nil
	}
	s, err := readText[setting](d, at)
	switch {
	case err != nil:
		return w, err
	case s.Table != "":
		w.Rule, err = rule.ParseTable(s.Rule, s.Table, unlimited)
	default:
		w.Rule, err = rule.Parse(s.Rule)
	}
	if err == nil {
		w.Rule, err = w.Rule.WithDelay(s.Delay)
	}
	if err == nil {
		w.Grid, err = rule.ParseGrid(s.Grid)
	}
	if err == nil {
		d.settings[at] = w
	}
	return w, err
}

func (d *decoder) info(s step) (sim.Info, error) {
	i, err := readText[info](d, s.Info)
	lines, known := d.comments[s.Comments]
	if err == nil && !known {
		lines, err = d.appendComments(nil, s.Comments)
		d.comments[s.Comments] = lines
		d.used += int64(cap(lines)) * int64(unsafe.Sizeof(""))
	}
	return sim.Info{Name: i.Name, Author: i.Author, Comments: slices.Clip(lines)}, err
}

func (d *decoder) appendComments(lines comments, at ref) (comments, error) {
	if piece, known := d.pieces[at]; known || at == 0 {
		return append(lines, piece...), nil
	}
	_, kids, err := d.object(at)
	if err == nil && kids == nil {
		d.pieces[at], err = readText[comments](d, at)
		return append(lines, d.pieces[at]...), err
	}
	for q := 0; err == nil && q < len(kids); q++ {
		lines, err = d.appendComments(lines, kids[q])
	}
	return lines, err
}

func (d *decoder) chart(at ref) (history []sim.Sample, err error) {
	samples, err := readText[[]sample](d, at)
	for _, s := range samples {
		history = append(history, sim.Sample{
			Generation: s.Generation, Population: s.Population, Births: s.Births, Deaths: s.Deaths, Nascent: s.Nascent, Dying: s.Dying,
		})
	}
	return history, err
}

func readText[T text](d *decoder, at ref) (value T, err error) {
	if at == 0 {
		return value, nil
	}
	body, _, err := d.object(at)
	if err == nil && json.Unmarshal(body, &value) != nil {
		err = errDamaged
	}
	return value, err
}

func (d *decoder) tree(at ref, level int) (*board.Node, error) {
	const highestLevel = 64
	n, known := d.nodes[at]
	switch {
	case at == 0:
		return nil, nil
	case level < blockLevel || level > highestLevel || known && n.Level() != level:
		return nil, errDamaged
	case known:
		return n, nil
	case d.used > d.limit:
		return nil, board.ErrTooLarge
	case d.ctx.Err() != nil:
		return nil, d.ctx.Err()
	}
	body, refs, err := d.object(at)
	var kids [4]*board.Node
	for q := 0; q < len(kids) && err == nil; q++ {
		switch {
		case level == blockLevel:
			kids[q], body, err = d.leaf(body)
		case refs == nil:
			err = errDamaged
		default:
			kids[q], err = d.tree(refs[q], level-1)
		}
	}
	n = board.Join(kids)
	if err != nil || n == nil {
		return nil, cmp.Or(err, errDamaged)
	}
	d.nodes[at] = n
	d.used += int64(unsafe.Sizeof(*n))
	return n, nil
}

// leaf reads one leaf of what appendBlock wrote, and returns the rest.
func (d *decoder) leaf(block []byte) (leaf *board.Node, rest []byte, err error) {
	var layers [9]board.Layer // enough for 256 states
	if len(block) == 0 || int(block[0]) > len(layers) {
		return nil, nil, errDamaged
	}
	count, rest := int(block[0]), block[1:]
	for i := range count {
		if len(rest) < 4 || len(rest) < 4+4*bits.OnesCount32(binary.LittleEndian.Uint32(rest)) {
			return nil, nil, errDamaged
		}
		mask := binary.LittleEndian.Uint32(rest)
		for rest = rest[4:]; mask != 0; mask &= mask - 1 {
			layers[i][bits.TrailingZeros32(mask)], rest = binary.LittleEndian.Uint32(rest), rest[4:]
		}
	}
	leaf = board.Leaf(layers[:count])
	if leaf != nil && d.leaves[leaf.Hash()] == nil {
		d.leaves[leaf.Hash()] = leaf
		d.used += int64(unsafe.Sizeof(*leaf)) + int64(count)*int64(unsafe.Sizeof(layers[0]))
	}
	return d.leaves[leaf.Hash()], rest, nil
}

// entries reads steps in order until the memory is used up.
func (d *decoder) entries(steps []step) (entries []sim.Entry, err error) {
	for _, s := range steps {
		e, err := d.entry(s)
		if errors.Is(err, board.ErrTooLarge) || d.used > d.limit {
			break
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}
