package journal

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A block is four leaves, and is written whole. Knowing the offset of every leaf would take
// four times the memory, to save a few hundred bytes in each edit.
const blockLevel = board.LeafLevel + 1

// An encoder writes each node and each text once.
type encoder struct {
	*appender
	nodes   map[board.Hash]ref
	texts   map[xxh3.Uint128]ref
	largest int // the most nodes that one step has added
	block   []byte

	// The last setting and comments are remembered, since a table or comments may be long.
	rule       rule.Rule
	grid       rule.Grid
	setting    ref
	comments   comments
	commentsAt ref
}

func newEncoder(a *appender, nodes map[board.Hash]ref) *encoder {
	return &encoder{appender: a, nodes: nodes, largest: len(nodes), texts: map[xxh3.Uint128]ref{}}
}

// commit forgets the objects that a failure has kept off the disk.
func (e *encoder) commit() error {
	err := e.appender.commit()
	if err != nil {
		maps.DeleteFunc(e.nodes, func(_ board.Hash, at ref) bool { return int64(at) >= e.committed })
		e.texts, e.setting, e.commentsAt = map[xxh3.Uint128]ref{}, 0, 0
	}
	return err
}

// putEntry writes the objects of an entry, and returns its step, which it does not write.
func (e *encoder) putEntry(entry sim.Entry) step {
	const spareNodes = 1 << 16
	if len(e.nodes) > 3*e.largest+spareNodes { // most are of boards long gone
		e.nodes = map[board.Hash]ref{}
	}
	known := len(e.nodes)
	s := step{
		ID: entry.ID, Parent: entry.Parent, Edit: entry.Edit, Kind: entry.Kind, Label: entry.Label, Who: entry.Who,
		Time: entry.Time, Source: entry.Source, Population: entry.World.Sample().Population,
		World: e.putWorld(entry.World), Origin: e.putWorld(entry.Origin), Start: e.putWorld(entry.Start),
	}
	if s.Start == s.Origin {
		s.Start = world{}
	}
	if s.Origin == s.World {
		s.Origin = world{}
	}
	if entry.Info.Name != "" || entry.Info.Author != "" {
		s.Info = putText(e, info{entry.Info.Name, entry.Info.Author})
	}
	if e.commentsAt == 0 || !slices.Equal(entry.Info.Comments, e.comments) {
		e.comments, e.commentsAt = entry.Info.Comments, e.putComments(entry.Info.Comments)
	}
	s.Comments = e.commentsAt
	e.largest = max(e.largest, len(e.nodes)-known)
	return s
}

func (e *encoder) putWorld(w sim.World) world {
	if e.setting == 0 || w.Rule != e.rule || w.Grid != e.grid {
		e.rule, e.grid = w.Rule, w.Grid
		e.setting = putText(e, setting{w.Rule.String(), w.Rule.TableText(), w.Rule.Delay(), w.Grid.String()})
	}
	record := world{Setting: e.setting, Generation: w.Generation, Births: w.Births, Deaths: w.Deaths}
	if root := w.Board.Root(); root != nil {
		record.Cells, record.Level = e.putTree(root), root.Level()
	}
	var ants []ant
	for _, a := range w.Ants {
		ants = append(ants, ant{a.At.X, a.At.Y, int64(a.Heading)})
	}
	if ants != nil {
		record.Ants = putText(e, ants)
	}
	return record
}

func (e *encoder) putChart(history []sim.Sample) ref {
	if len(history) == 0 {
		return 0
	}
	samples := make([]sample, len(history))
	for i, s := range history {
		samples[i] = sample{s.Generation, s.Population, s.Births, s.Deaths, s.Nascent, s.Dying}
	}
	return putText(e, samples)
}

// putComments ends each piece at a line with a certain hash, so that a line which is added or
// removed leaves the other pieces as they were.
func (e *encoder) putComments(lines comments) ref {
	const linesInPiece = 32 // on average
	var level []ref
	for from, to := 0, 1; to <= len(lines); to++ {
		if to == len(lines) || xxh3.HashString(lines[to-1])%linesInPiece == 0 {
			level, from = append(level, putText(e, lines[from:to])), to
		}
	}
	for len(level) > 1 {
		var above []ref
		for some := range slices.Chunk(level, 4) {
			var kids [4]ref
			copy(kids[:], some)
			above = append(above, e.putNode(kids))
		}
		level = above
	}
	return cmp.Or(level...)
}

func putText[T text](e *encoder, value T) ref {
	body, err := json.Marshal(value)
	e.err = cmp.Or(e.err, err)
	hash := xxh3.Hash128(body)
	if e.texts[hash] == 0 {
		e.texts[hash] = e.putObject(body, false)
	}
	return e.texts[hash]
}

func (e *encoder) putTree(n *board.Node) ref {
	if n == nil || e.err != nil {
		return 0
	}
	at, known := e.nodes[n.Hash()]
	switch {
	case known:
		return at
	case n.Level() == blockLevel:
		e.block = appendBlock(e.block[:0], n)
		at = e.putObject(e.block, false)
	default:
		var kids [4]ref
		for q, kid := range n.Children() {
			kids[q] = e.putTree(kid)
		}
		at = e.putNode(kids)
	}
	e.nodes[n.Hash()] = at
	return at
}

// appendBlock gives each leaf its count of layers. Each layer is a mask of the rows that are
// not empty, and then those rows.
func appendBlock(to []byte, block *board.Node) []byte {
	for _, leaf := range block.Children() {
		layers := leaf.Layers()
		to = append(to, byte(len(layers)))
		for i := range layers {
			maskAt, mask := len(to), uint32(0)
			to = append(to, 0, 0, 0, 0)
			for y, row := range &layers[i] {
				if row != 0 {
					mask |= 1 << y
					to = binary.LittleEndian.AppendUint32(to, row)
				}
			}
			binary.LittleEndian.PutUint32(to[maskAt:], mask)
		}
	}
	return to
}
