package literal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

// A document is a text with its literals in JSON, on the same lines, and nothing else.
type document struct {
	json     []byte
	groups   []group
	comments []text.Line
	prose    []text.Line
	bytes    int // of the text that the literals take

	fault   error
	faultAt int
}

// A group is some literals that follow one another, as a list of them would have them.
type group struct {
	from, to int // in the JSON
	first    text.Line
	name     string // that the program gives it
	count    int
	hasTuple bool
}

var (
	declaration = lazy.Regexp(`^(?:[-*] +|(?:[\w<>,*.:\[\] ]*? )??([\w.]+(?: \d+)?)(?:\[\w*\])*(?:: *[\w\[\], ]+)? *[=:] *)`)
	dataStart   = lazy.Regexp(`^[\w.]*[\[({]\s*(?:$|[-\d\[({"'\]/#]|(?i:true|false|null|none)\b|[\w.]+\s*[:=(\[])`)
	boxes       = lazy.Regexp(`^\[.\] ?\[.\]`) // [1][0][1] is no series of lists
)

// literalIn returns the index in a line at which a literal starts, after any name for it.
func literalIn(line []byte) (index int, name string, found bool) {
	const enough = 120
	start := line[:min(len(line), enough)]
	switch {
	case !bytes.ContainsAny(start, "[({"), start[0] == '[' && boxes().Match(start):
		return 0, "", false
	case len(start) > 1 && isOpening(start[0]) && text.IsDigit(start[1]):
		return 0, "", true
	}
	match := declaration().FindSubmatch(start)
	if match != nil && dataStart().Match(start[len(match[0]):]) {
		return len(match[0]), string(match[1]), true
	}
	return 0, "", dataStart().Match(start)
}

// documentOf finds the literals in a text. Once ctx is done, what it finds is incomplete.
func documentOf(ctx context.Context, block text.Block) document {
	first, _ := block.FirstLine()
	if len(first.Text) > 0 && isOpening(first.Text[0]) && json.Valid(block.Bytes) {
		return document{json: block.Bytes, groups: []group{{to: len(block.Bytes), first: first, count: 1}}, bytes: len(block.Bytes)}
	}
	r := lineReader{block: block, translator: translator{in: block.Bytes}}
	for r.at < len(r.in) && r.fault == nil && ctx.Err() == nil {
		r.line()
	}
	r.closeGroup()
	r.json = r.out
	return r.document
}

// A lineReader goes through the lines outside the literals.
type lineReader struct {
	document
	translator
	block text.Block
	open  group
	isRow bool // the last literal is in square brackets, and is no pair
}

// line takes a line, and all the further lines of a literal that starts in it.
func (r *lineReader) line() {
	line := r.block.LineAt(r.block.At + r.at)
	switch {
	case len(line.Text) == 0:
		if r.isRow { // a blank line parts two matrices, and not two points
			r.closeGroup()
		}
	case text.IsComment(line.Text) || bytes.HasPrefix(line.Text, []byte("//")):
		r.comments = append(r.comments, line)
	default:
		line = r.literals(line)
	}
	r.at, r.out = line.End()+1-r.block.At, append(r.out, '\n')
}

// literals takes those that start in a line, and returns what is left of the last one's line.
func (r *lineReader) literals(line text.Line) (rest text.Line) {
	index, name, found := literalIn(line.Text)
	if !found || name != "" {
		r.closeGroup()
	}
	r.at = text.SkipSpace(r.in, r.at) + index
	for end := line.End() - r.block.At; found; {
		start, before, written := r.at, r.open, len(r.out)
		if r.open.count == 0 {
			r.open, r.hasTuple = group{from: written, first: line, name: name}, false
			r.out = append(r.out, ' ')
		} else {
			r.out = append(r.out, ',')
		}
		if r.fault = r.literal(); r.fault != nil {
			r.faultAt, r.bytes = r.block.At+min(r.at, len(r.in)-1), r.bytes+r.at-start
			return line
		}
		spelled := r.in[start:r.at]
		if r.at > end {
			end = r.block.LineAt(r.block.At+r.at).End() - r.block.At
		}
		after := bytes.TrimLeft(r.in[r.at:end], ",; \t")
		_, _, found = literalIn(after)
		isDone := len(after) == 0 || commentLength(after) > 0
		switch {
		case !isDone && isClosing(after[0]):
			r.at = end - len(after)
			r.fault, r.faultAt = r.unexpected(), r.block.At+r.at
			return line
		case !isDone && !found && !bytes.ContainsAny(spelled[1:], "[({\n"): // as in "(1, 2) is a cell"
			r.open, r.out = before, r.out[:written]
			r.closeGroup()
			r.prose = append(r.prose, line)
			return r.block.LineAt(r.block.At + start)
		}
		r.open.count, r.open.to, r.open.hasTuple = r.open.count+1, len(r.out), r.hasTuple
		r.bytes, r.at = r.bytes+len(spelled), end-len(after)
		r.isRow = spelled[0] == '[' && bytes.Count(r.out[written+1:], []byte(",")) > 1
		if isDone {
			return r.block.LineAt(r.block.At + r.at)
		}
	}
	r.closeGroup()
	rest = r.block.LineAt(r.block.At + r.at)
	r.prose = append(r.prose, rest)
	return rest
}

// closeGroup makes one list of several literals, or of a tuple that is a point.
func (r *lineReader) closeGroup() {
	g := r.open
	r.open = group{}
	if g.count == 0 || len(r.groups) == reading.MaxChoices {
		return
	}
	spelled := r.out[g.from:g.to]
	if g.count > 1 || g.hasTuple && bytes.Count(spelled, []byte("[")) == 1 && bytes.Count(spelled, []byte(",")) == 1 {
		r.out[g.from] = '['
		r.out = append(r.out, ']')
		g.to = len(r.out)
	}
	r.groups = append(r.groups, g)
	// What the translator lets through, such as a wrong escape, is left to encoding/json.
	if spelled = r.out[g.from:g.to]; !json.Valid(spelled) && r.fault == nil {
		r.fault, r.faultAt = errors.New("it is not JSON"), g.first.At
		if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(spelled, new(json.RawMessage))); ok {
			r.fault = fault
		}
	}
}
