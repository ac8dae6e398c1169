// Package save reads and writes vie's own JSON save, as docs/vie.schema.json
// describes it. It knows nothing of other programs' JSON.
package save

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/input/source"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/lazy"
	"vie/sim/rule"
)

var (
	formatKey  = lazy.Regexp(`(?i:"format")\s*:\s*"vie"$`)
	versionKey = lazy.Regexp(`"version"\s*:\s*(\d{1,9})`)
)

const (
	// Opening is the start of every save that vie has written.
	Opening = "{\n  \"format\": \"vie\","
	// HeadBytes is how much of such a save is held. That only gives errors their line numbers.
	HeadBytes = 1 << 20
)

// IsSave reports whether some JSON says that it is a save.
func IsSave(data []byte) bool {
	for searched := 0; ; {
		index := bytes.Index(data[searched:], []byte(`"vie"`))
		if index < 0 {
			return false
		}
		end := searched + index + len(`"vie"`)
		const longestKey = 100 // with its spaces
		if formatKey().Match(data[max(0, end-longestKey):end]) {
			return true
		}
		searched = end
	}
}

// otherKeys are all that is not the board.
type otherKeys struct {
	titleKeys
	ruleKeys
	tableKeys
	stateKeys
	History list[savedSample] `json:"history"`
}

type reader struct {
	scanner
	file   *reading.File
	keys   otherKeys
	board  savedBoard
	origin *savedOrigin
}

// Read reads a save that opens at start.
func Read(f *reading.File, start int) error {
	r := reader{file: f, board: savedBoard{keyAt: map[string]int{}, memory: f.Options.Memory}}
	r.scanner = scanner{in: bufio.NewReaderSize(f.Text.Reader(start), 64<<10), at: start, maxHeld: source.HeldLimit(f.Options.Memory)}
	err := r.eachKey(r.member)
	version := r.keys.Version
	if err != nil && version == 0 {
		version = firstVersion(f.Text.Head.Bytes)
	}
	if version > saveVersion {
		return f.Errorf(reading.Nowhere, "a newer vie wrote this save: it has version %d, and this vie reads version %d", version, saveVersion)
	}
	if err == nil {
		err = r.skipRest()
	}
	if err != nil {
		return r.wordError(err)
	}
	return r.restore()
}

// firstVersion finds the version of a save that could not be read as far as that key.
func firstVersion(data []byte) (version int) {
	match := versionKey().FindSubmatch(data)
	if match != nil {
		version, _ = strconv.Atoi(string(match[1]))
	}
	return version
}

// member takes the value of one key of the save.
func (r *reader) member(key string, at int) error {
	key = strings.ToLower(key)
	switch key {
	case "format", "version", "name", "author", "comments", "rule", "rule_table", "grid", "birth_delay", "speed", "fate", "view", "history":
		r.board.keyAt[key] = at
		return decodeKey(r, key, at, &r.keys)
	case "origin":
		return r.readOrigin(at)
	}
	return r.boardMember(&r.board, key, at)
}

// boardMember takes the value of a key that the save and its origin both have.
func (r *reader) boardMember(b *savedBoard, key string, at int) error {
	next, err := r.peek()
	if err != nil {
		return err
	}
	isNull := next == 'n'
	key = strings.ToLower(key)
	switch key {
	case "cells", "states", "macrocell":
		if !isNull {
			b.keyAt[key] = at
			return r.readCells(b, key)
		}
	case "generation", "births", "deaths", "ants":
		b.keyAt[key] = at
	case "population", "nascent", "dying", "dead", "bounds", "state_counts": // for other programs
	default:
		r.file.Drop("keys that vie does not know")
	}
	return decodeKey(r, key, at, &b.boardKeys)
}

// decodeKey gives the next value to the field of keys that has this key, if any has.
func decodeKey[T otherKeys | boardKeys | modeKeys](r *reader, key string, keyAt int, keys *T) error {
	value, at, err := r.value()
	if err != nil {
		return err
	}
	quotedKey, _ := json.Marshal(key) // a string always marshals
	opening := "{" + string(quotedKey) + ":"
	err = json.Unmarshal(slices.Concat([]byte(opening), value, []byte("}")), keys)
	syntax, is := errors.AsType[*json.SyntaxError](err)
	if is {
		return syntaxError{at + max(0, int(syntax.Offset)-len(opening)-1), text.OneLine(err.Error())}
	}
	kind, is := errors.AsType[*json.UnmarshalTypeError](err)
	if is {
		field := cmp.Or(kind.Field[strings.LastIndex(kind.Field, ".")+1:], key)
		err = fmt.Errorf("%q cannot be the %s that the JSON has there", field, text.Excerpt([]byte(kind.Value)))
	}
	if err != nil {
		return keyError{keyAt, err}
	}
	return nil
}

// skipRest warns of anything after the save. Reading to the end checks a gzip file.
func (r *reader) skipRest() error {
	_, err := r.peek()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	if err == nil {
		rest, _ := r.in.ReadSlice('\n')
		r.file.Skip(text.Line{At: r.at, Text: bytes.TrimSpace(rest)})
	}
	return err
}

func (r *reader) wordError(err error) error {
	f := r.file
	if errors.Is(err, io.ErrUnexpectedEOF) {
		at := reading.Nowhere
		if f.Text.IsWhole() {
			at = f.Text.Head.At + len(bytes.TrimRight(f.Text.Head.Bytes, "\n"))
		}
		return f.Errorf(at, "the JSON is cut short")
	}
	syntax, is := errors.AsType[syntaxError](err)
	if is {
		return f.Errorf(syntax.at, "%w", syntax)
	}
	wrong, is := errors.AsType[keyError](err)
	if is {
		return f.Errorf(wrong.at, "%w", wrong.cause)
	}
	return f.BoardError(err)
}

// restore gives the file all that has been read.
func (r *reader) restore() error {
	f, keys, keyAt := r.file, r.keys, r.board.keyAt
	if keys.Format != saveFormat || keys.Version != saveVersion {
		return r.wordError(r.board.errorf("version", `a vie save must have "format": "vie" and "version": %d`, saveVersion))
	}
	if err := r.restoreRule(); err != nil {
		return err
	}
	if err := f.SetDelay(keys.BirthDelay, keyAt["birth_delay"]); err != nil {
		return err
	}
	if keys.Grid != "" {
		if err := f.SetGrid(keys.Grid, keyAt["grid"]); err != nil {
			return err
		}
	}
	w, err := r.board.world(f.Pattern.World)
	if err != nil {
		return r.wordError(err)
	}
	if len(w.Ants) > 0 && w.Rule.Family() != rule.Ant && f.Options.Rule == nil {
		return f.Errorf(keyAt["ants"], "the rule %s has no ants", w.Rule)
	}
	if f.Numbering == reading.GollyStates {
		f.Numbering = reading.SavedStates
	}
	f.AntsListed = r.board.Ants != nil
	f.See(r.board.topState, r.board.statesAt())
	f.Pattern.World = w
	f.Pattern.Info = sim.Info{Name: keys.Name, Author: keys.Author, Comments: keys.Comments}
	keys.restore(&f.Pattern)
	for _, sample := range keys.History {
		f.Pattern.History = append(f.Pattern.History, sim.Sample(sample))
	}
	r.restoreOrigin()
	return nil
}

func (r *reader) restoreRule() error {
	f, keyAt := r.file, r.board.keyAt
	if err := f.NameRule(text.Line{At: keyAt["rule"], Text: []byte(r.keys.Rule)}); err != nil {
		return err
	}
	return f.FindSavedRule(r.keys.Table, keyAt["rule_table"])
}
