package save

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"

	"vie/formats/internal/format/macrocell"
	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/board"
)

// maxListedCells is the most cells that a save lists one by one.
const maxListedCells = 1_000_000

// Write writes a save. The figures are a JSON object, whose keys it takes as its own.
//
// It writes the long lists itself: encoding/json would first need them as slices,
// and would indent each number onto a line of its own.
func Write(out *output.Output, p pattern.Pattern, figures json.RawMessage) (lost []string, err error) {
	save := object{out: out, indent: "  "}
	title := titleKeys{saveFormat, saveVersion, p.Info.Name, p.Info.Author, p.Info.Comments}
	putKeys(&save, title)
	putKeys(&save, figures)
	putKeys(&save, stateOf(p))
	putKeys(&save, tableKeys{p.World.Rule.TableText()})
	save.putCells(p.World.Board)
	lost = out.MemoryToOpen(p.World.Board)
	if p.Origin != nil && p.Origin.Generation < p.World.Generation {
		save.putOrigin(*p.Origin, p.World)
	}
	save.putHistory(p.History)
	out.Put("\n}\n")
	if save.err != nil {
		return nil, fmt.Errorf("writing the save: %w", save.err)
	}
	return lost, nil
}

// An object is a JSON object while it is written. Its writer closes it.
type object struct {
	out    *output.Output
	indent string // of its keys
	begun  bool
	err    error
}

// next writes what comes before a key.
func (o *object) next() {
	if o.begun {
		o.out.Put(",")
	} else {
		o.out.Put("{")
	}
	o.begun = true
	o.out.Put("\n", o.indent)
}

func (o *object) key(name string) {
	o.next()
	o.out.Put(`"`, name, `": `)
}

// putKeys adds the keys of a value to an object.
func putKeys[T titleKeys | ruleKeys | tableKeys | stateKeys | boardKeys | json.RawMessage](o *object, keys T) {
	const step = "  "
	encoded, err := json.MarshalIndent(keys, o.indent[len(step):], step)
	if err != nil {
		o.err = err
		return
	}
	inside := bytes.TrimSpace(encoded[1 : len(encoded)-1])
	if len(inside) > 0 {
		o.next()
		o.out.PutBytes(inside)
	}
}

// putOrigin names the origin's rule and grid only if they have since been changed.
func (o *object) putOrigin(w, present sim.World) {
	keys := boardKeys{Generation: w.Generation, Births: w.Births, Deaths: w.Deaths, Ants: list[savedAnt]{}}
	for _, ant := range w.Ants {
		keys.Ants = append(keys.Ants, savedAnt{ant.At.X, ant.At.Y, ant.Heading.String()})
	}
	o.key("origin")
	origin := object{out: o.out, indent: o.indent + "  "}
	putKeys(&origin, keys)
	if w.Rule != present.Rule || w.Grid != present.Grid {
		putKeys(&origin, ruleKeys{w.Rule.String(), w.Grid.String(), w.Rule.Delay()})
		putKeys(&origin, tableKeys{w.Rule.TableText()})
	}
	origin.putCells(w.Board)
	o.out.Put("\n", o.indent, "}")
	if origin.err != nil {
		o.err = origin.err
	}
}

func (o *object) putCells(b board.Board) {
	if b.Occupied().Int64() <= maxListedCells {
		living := b.Living()
		others := b.Minus(living)
		if o.listWouldOpen(living) && o.listWouldOpen(others) {
			o.putList("cells", living)
			if !others.IsEmpty() {
				o.putList("states", others)
			}
			return
		}
	}
	o.key("macrocell")
	o.out.Put(`"`)
	macrocell.PutBoard(o.out, b, `\n`)
	o.out.Put(`"`)
}

// listWouldOpen reports whether cells can be read one by one within the memory
// limit. Scattered copies of one thing take far less as a tree.
func (o *object) listWouldOpen(cells board.Board) bool {
	return o.out.CheckOpensCellByCell(cells, board.Point{}, "a list") == nil
}

// putList lists [x,y] for a live cell, and [x,y,state] for another.
func (o *object) putList(key string, cells board.Board) {
	const perLine = 8
	o.key(key)
	o.out.Put("[")
	written := 0
	for at, state := range cells.Cells() {
		item := o.out.Scratch()
		if written > 0 {
			item = append(item, ',')
		}
		if written%perLine == 0 {
			if o.out.Stopped() {
				return
			}
			item = append(item, "\n  "...)
			item = append(item, o.indent...)
		}
		item = text.AppendPoint(append(item, '['), at, ',')
		if state > 1 {
			item = strconv.AppendUint(append(item, ','), uint64(state), 10)
		}
		o.out.PutBytes(append(item, ']'))
		written++
	}
	if written > 0 {
		o.out.Put("\n", o.indent)
	}
	o.out.Put("]")
}

func (o *object) putHistory(samples []sim.Sample) {
	if len(samples) == 0 {
		return
	}
	o.key("history")
	separator := "["
	for _, sample := range samples {
		encoded, err := json.Marshal(savedSample(sample))
		if err != nil {
			o.err = err
			return
		}
		o.out.Put(separator, "\n  ", o.indent, string(encoded))
		separator = ","
	}
	o.out.Put("\n", o.indent, "]")
}
