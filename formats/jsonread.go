package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"vie/sim"
	"vie/sim/board"
)

var jsonStart = regexp.MustCompile(`^(?:\{\s*(?:["'}]|$)|\[\s*(?:\[\s*(?:[-\d\]]|true|false|$)|$))`)

func opensJSON(line []byte) bool {
	return (line[0] == '{' || line[0] == '[') && jsonStart.Match(head(line))
}

// A document is every key that a JSON object is searched for.
type document struct {
	saveHead
	Ants      list[Ant]         `json:"ants"`
	History   list[savedSample] `json:"history"`
	Cells     json.RawMessage   `json:"cells"`
	States    json.RawMessage   `json:"states"`
	Macrocell *string           `json:"macrocell"`
	Data      json.RawMessage   `json:"data"`
}

// A list is a JSON array of at most maxListed items.
type list[T string | Ant | savedSample] []T

func (l *list[T]) UnmarshalJSON(text []byte) error {
	if text[0] != '[' || len(text) < maxListed {
		return json.Unmarshal(text, (*[]T)(l))
	}
	items := json.NewDecoder(bytes.NewReader(text))
	_, err := items.Token()
	for *l = nil; err == nil && items.More(); {
		if len(*l) == maxListed {
			return fmt.Errorf("a list has more than %d items", maxListed)
		}
		*l = append(*l, *new(T))
		err = items.Decode(&(*l)[len(*l)-1])
	}
	return err
}

func (d *decoder) readJSON(start int) error {
	var doc document
	var err error
	values := json.NewDecoder(bytes.NewReader(d.text[start:]))
	if d.text[start] == '[' {
		err = values.Decode(&doc.Data)
	} else {
		err = values.Decode(&doc)
	}
	switch {
	case doc.Format == saveFormat && doc.Version > saveVersion:
		return d.errorf(nowhere, "a newer vie wrote this save: it has version %d, and this vie reads version %d", doc.Version, saveVersion)
	case err != nil:
		return d.jsonError(err, start)
	}
	for l := range filledLines(d.text, start+int(values.InputOffset())) {
		d.warnOfSkipped(l)
		break
	}
	switch {
	case doc.Format == saveFormat:
		return d.readSave(doc)
	case doc.Data != nil:
		return d.readMatrix(doc)
	}
	return d.errorf(nowhere, `no pattern found: the JSON has neither "format": "vie" nor a matrix under "data"`)
}

func (d *decoder) jsonError(err error, start int) error {
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return d.errorf(start+int(syntax.Offset)-1, "the JSON is malformed: %s", oneLine(err.Error()))
	}
	if kind, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		key := kind.Field[strings.LastIndex(kind.Field, ".")+1:]
		return d.errorf(d.keyAt(key), "%q cannot be the %s that the JSON has there", key, excerpt([]byte(kind.Value)))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return d.errorf(len(bytes.TrimRight(d.text, "\n")), "the JSON is cut short")
	}
	return d.errorf(nowhere, "%w", err)
}

// keyAt returns the offset of a key, for a message about its value.
func (d *decoder) keyAt(key string) int { return bytes.Index(d.text, []byte(`"`+key+`"`)) }

func (d *decoder) readSave(doc document) error {
	if doc.Version != saveVersion {
		return d.errorf(d.keyAt("version"), `a vie save must have "version": %d`, saveVersion)
	}
	if doc.Generation < -sim.MaxGeneration || doc.Generation > sim.MaxGeneration {
		return d.errorf(d.keyAt("generation"), "generation %d: it must be within ±2^62", doc.Generation)
	}
	if err := d.jsonRule(doc); err != nil {
		return err
	}
	if err := d.savedAnts(doc.Ants); err != nil {
		return err
	}
	if d.dialect == native {
		d.dialect = saved
	}
	d.antsListed = doc.Ants != nil
	w := &d.pattern.World
	w.Generation, w.Births, w.Deaths = doc.Generation, doc.Births, doc.Deaths
	doc.restore(&d.pattern)
	for _, sample := range doc.History {
		d.pattern.History = append(d.pattern.History, sim.Sample(sample))
	}
	switch {
	case doc.Macrocell != nil && (doc.Cells != nil || doc.States != nil):
		return d.errorf(d.keyAt("macrocell"), `a save holds "cells" or "macrocell", not both`)
	case doc.Macrocell != nil:
		return d.savedTree(*doc.Macrocell)
	case doc.Cells == nil:
		return d.errorf(nowhere, `the save has no "cells"`)
	}
	return d.savedCells(doc)
}

// jsonRule takes the rule, grid and birth delay, any of which may be missing.
func (d *decoder) jsonRule(doc document) error {
	if err := d.setRule(line{at: d.keyAt("rule"), text: []byte(doc.Rule)}); err != nil {
		return err
	}
	if w := &d.pattern.World; doc.BirthDelay != 0 {
		delayed, err := w.Rule.WithDelay(doc.BirthDelay)
		if err != nil {
			return d.errorf(d.keyAt("birth_delay"), "%w", err)
		}
		w.Rule = delayed
	}
	if doc.Grid == "" {
		return nil
	}
	return d.setGrid(doc.Grid, d.keyAt("grid"))
}

func (d *decoder) savedAnts(ants []Ant) error {
	w := &d.pattern.World
	for i, ant := range ants {
		at, heading := board.Point{X: ant.X, Y: ant.Y}, strings.Index("NESW", strings.ToUpper(ant.Heading))
		switch {
		case len(ant.Heading) != 1 || heading < 0:
			return d.errorf(d.keyAt("ants"), "ant %d: the heading must be N, E, S or W", i+1)
		case !board.Plane().Contains(at):
			return d.errorf(d.keyAt("ants"), "ant %d: %w", i+1, board.ErrRange)
		case !w.Rule.IsAnt() && d.options.Rule == nil:
			return d.errorf(d.keyAt("ants"), "the rule %s has no ants", w.Rule)
		}
		w.Ants = append(w.Ants, board.Ant{At: at, Heading: board.Heading(heading)})
	}
	return nil
}

func (d *decoder) savedTree(text string) error {
	inner := newDecoder(Options{Name: `"macrocell"`, Memory: d.options.Memory})
	inner.text = []byte(text)
	if err := inner.readMacrocell(0); err != nil {
		return d.errorf(d.keyAt("macrocell"), "%w", err)
	}
	for _, warning := range inner.report.Warnings {
		d.warnf(nowhere, "%s", warning)
	}
	d.see(inner.top, d.keyAt("macrocell"))
	return d.keep(inner.pattern.World.Board, nil)
}

func (d *decoder) savedCells(doc document) error {
	cells, at := d.builder(), d.keyAt("cells")
	err := eachRow(doc.Cells, 2, func(_ int, cell []int64) error {
		if len(cell) != 2 {
			return errors.New("a live cell is [x, y]")
		}
		cells.Set(board.Point{X: cell[0], Y: cell[1]}, 1)
		return nil
	})
	if err != nil {
		return d.errorf(at, `"cells": %w`, err)
	}
	living, err := cells.Board()
	if err != nil || doc.States == nil {
		return d.keep(living, err)
	}
	others, err := d.savedStates(doc.States)
	if err != nil {
		return err
	}
	if !living.And(others).IsEmpty() {
		return d.errorf(at, `a cell is listed both in "cells" and in "states"`)
	}
	return d.keep(living.Or(others), nil)
}

func (d *decoder) savedStates(rows json.RawMessage) (board.Board, error) {
	cells, at, listed := d.builder(), d.keyAt("states"), int64(0)
	err := eachRow(rows, 3, func(_ int, cell []int64) error {
		if len(cell) != 3 || cell[2] < 2 || cell[2] > 255 {
			return errors.New("a cell is [x, y, state], with a state from 2 to 255")
		}
		d.see(uint8(cell[2]), at)
		cells.Set(board.Point{X: cell[0], Y: cell[1]}, uint8(cell[2]))
		listed++
		return nil
	})
	b, tooLarge := cells.Board()
	if err == nil && tooLarge == nil && b.Occupied().Int64() != listed {
		err = errors.New("a cell is listed twice")
	}
	if err != nil {
		err = d.errorf(at, `"states": %w`, err)
	}
	return b, cmp.Or(err, d.keep(b, tooLarge))
}
