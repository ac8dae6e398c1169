package formats

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"

	"vie/sim/board"
)

// maxSavedCells is the most cells that a save lists one by one.
const maxSavedCells = 1_000_000

// writeJSON streams the long lists itself: encoding/json would first need them
// as slices, and would indent each number onto a line of its own.
func writeJSON(out *bufio.Writer, p Pattern) ([]string, error) {
	head, err := json.MarshalIndent(headOf(p), "", "  ")
	if err != nil {
		return nil, fmt.Errorf("writing the save: %w", err)
	}
	putBytes(out, bytes.TrimSuffix(head, []byte("\n}")))
	if b := p.World.Board; b.Occupied().Int64() > maxSavedCells {
		writeSavedTree(out, b)
	} else {
		living := b.Living()
		writeSavedCells(out, "cells", living)
		if b.Alive() != b.Occupied() {
			writeSavedCells(out, "states", b.Minus(living))
		}
	}
	if len(p.History) > 0 {
		separator := ",\n  \"history\": [\n    "
		for _, sample := range p.History {
			text, err := json.Marshal(savedSample(sample))
			if err != nil {
				return nil, fmt.Errorf("writing the save: %w", err)
			}
			put(out, separator, string(text))
			separator = ",\n    "
		}
		put(out, "\n  ]")
	}
	put(out, "\n}\n")
	return nil, nil
}

// writeSavedCells lists [x,y] for a live cell, and [x,y,state] for another.
func writeSavedCells(out *bufio.Writer, key string, cells board.Board) {
	const perLine = 8
	put(out, ",\n  \"", key, "\": [")
	written := 0
	for at, state := range cells.Cells() {
		text := out.AvailableBuffer()
		if written > 0 {
			text = append(text, ',')
		}
		if written%perLine == 0 {
			text = append(text, "\n    "...)
		}
		if text = appendPair(append(text, '['), at, ','); state > 1 {
			text = strconv.AppendUint(append(text, ','), uint64(state), 10)
		}
		putBytes(out, append(text, ']'))
		written++
	}
	if written > 0 {
		put(out, "\n  ")
	}
	put(out, "]")
}

func writeSavedTree(out *bufio.Writer, b board.Board) {
	nodes := macroNodes(b, b.Alive() == b.Occupied())
	put(out, ",\n  \"macrocell\": \"", macroHeader(nodes), `\n`)
	for _, n := range nodes {
		putBytes(out, append(n.appendTo(out.AvailableBuffer()), `\n`...))
	}
	put(out, `"`)
}
