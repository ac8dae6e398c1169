package script

import (
	"bufio"
	"encoding/gob"
	"io"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// The editor sends a task. From then on the script sends requests, and waits for the reply
// to each. Both ends are the same program, so none of this is a format that must last.

type task struct {
	File   File
	Folder string
	Args   map[string]string
	Memory int64
}

type requestKind uint8

const (
	printed requestKind = iota // it has no reply
	ended                      // nor has this; its Text is the error, if any
	doing
	looking
	lookingAtCells // cells follow the reply
	opening        // and this one
	loading
	putting // a first reply asks for the cells, and a second answers
	erasing
	identifying
)

type request struct {
	Kind requestKind
	Text string

	// Of a pattern that is to be sent, under the board's rule.
	Bytes, Generation int64
	Ants              []board.Ant
}

type reply struct {
	Failure string

	World     outline
	Cursor    board.Point
	Selection board.Rect
	Selected  bool
	File      File
	JSON      string
}

// An outline is a world without its cells.
type outline struct {
	Rule       int           // counted in the order in which they were first sent
	NewRule    *ruleSpelling // only that first time, since a table can be long
	Grid       string
	Generation int64
	Ants       []board.Ant
}

type ruleSpelling struct {
	Name, Table string
	Delay       int
}

// A wire is one end of the pipes between the two processes. Once it has failed it keeps the
// error, sends nothing, and receives zero values.
type wire struct {
	in      *bufio.Reader
	out     *bufio.Writer
	decoder *gob.Decoder
	encoder *gob.Encoder
	err     error

	sentRules  map[rule.Rule]int
	heardRules []rule.Rule
}

func newWire(in io.Reader, out io.Writer) *wire {
	const pipeBytes = 64 << 10
	w := &wire{in: bufio.NewReaderSize(in, pipeBytes), out: bufio.NewWriterSize(out, pipeBytes), sentRules: map[rule.Rule]int{}}
	w.decoder, w.encoder = gob.NewDecoder(w.in), gob.NewEncoder(w.out)
	return w
}

func (w *wire) note(err error) {
	if w.err == nil {
		w.err = err
	}
}

type message interface{ task | request | reply }

func send[M message](w *wire, m M) {
	if w.err == nil {
		w.note(w.encoder.Encode(m))
		w.note(w.out.Flush())
	}
}

func receive[M message](w *wire) (m M) {
	if w.err == nil {
		w.note(w.decoder.Decode(&m))
	}
	return m
}

func (w *wire) describe(world sim.World) outline {
	o := outline{Grid: world.Grid.String(), Generation: world.Generation, Ants: world.Ants}
	r := world.Rule
	number, sent := w.sentRules[r]
	if !sent {
		number = len(w.sentRules)
		w.sentRules[r] = number
		o.NewRule = &ruleSpelling{r.String(), r.TableText(), r.Delay()}
	}
	o.Rule = number
	return o
}

// worldOf is the inverse of describe. A table is compiled within so much memory.
func (w *wire) worldOf(o outline, memory int64) (sim.World, error) {
	if o.NewRule != nil {
		r, err := o.NewRule.parse(memory)
		if err != nil {
			return sim.World{}, err
		}
		w.heardRules = append(w.heardRules, r)
	}
	grid, err := rule.ParseGrid(o.Grid)
	return sim.World{Rule: w.heardRules[o.Rule], Grid: grid, Generation: o.Generation, Ants: o.Ants}, err
}

func (s ruleSpelling) parse(memory int64) (rule.Rule, error) {
	if s.Table != "" {
		return rule.ParseTable(s.Name, s.Table, memory)
	}
	r, err := rule.Parse(s.Name)
	if err != nil {
		return r, err
	}
	return r.WithDelay(s.Delay)
}
