package literal

import (
	"bytes"
	"encoding/json"
	"iter"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/text"
)

// A value is a part of some JSON that encoding/json has passed. It is walked where it lies,
// since a tree of Go values would take forty times the memory of the text.
type value struct {
	at        int
	spelled   []byte
	quotedKey []byte // if the value is a member of an object
}

func (v value) isList() bool   { return v.spelled[0] == '[' }
func (v value) isObject() bool { return v.spelled[0] == '{' }
func (v value) isString() bool { return v.spelled[0] == '"' }
func (v value) isNull() bool   { return v.spelled[0] == 'n' }
func (v value) isScalar() bool { return !v.isList() && !v.isObject() }

// name returns the key of a member.
func (v value) name() string {
	if v.quotedKey == nil {
		return ""
	}
	return value{spelled: v.quotedKey}.text()
}

// text returns the content of a string, or the spelling of any other value.
func (v value) text() string {
	switch {
	case !v.isString():
		return string(v.spelled)
	case bytes.IndexByte(v.spelled, '\\') < 0:
		return string(v.spelled[1 : len(v.spelled)-1])
	}
	var content string
	_ = json.Unmarshal(v.spelled, &content) // it has been passed
	return content
}

// cell returns a value as a table would have it. An object gives its state.
func (v value) cell() string {
	switch {
	case v.isNull():
		return ""
	case !v.isObject():
		return matrix.Trim(v.text())
	}
	names, members := v.members()
	if at := matrix.ColumnsOf(names)[matrix.State]; at >= 0 && members[at].isScalar() {
		return members[at].cell()
	}
	return "false" // programs leave out what is false
}

// members returns the first members of an object.
func (v value) members() (names []string, members []value) {
	const most = 64
	for member := range v.items() {
		if len(names) >= most {
			break
		}
		names, members = append(names, member.name()), append(members, member)
	}
	return names, members
}

// items yields those of a list, or the members of an object.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		data := v.spelled
		for at := text.SkipSpace(data, 1); !v.isScalar() && at < len(data)-1; {
			var key []byte
			if v.isObject() {
				key = data[at : at+length(data[at:])]
				at = text.SkipSpace(data, text.SkipSpace(data, at+len(key))+len(":"))
			}
			end := at + length(data[at:])
			if !yield(value{v.at + at, data[at:end], key}) {
				return
			}
			at = text.SkipSpace(data, text.SkipSpace(data, end)+len(","))
		}
	}
}

// length returns that of the value with which some JSON starts.
func length(data []byte) int {
	depth := 0
	for at := 0; at < len(data); at++ {
		switch data[at] {
		case '"':
			for at++; data[at] != '"'; at++ {
				if data[at] == '\\' {
					at++
				}
			}
			if depth == 0 {
				return at + 1
			}
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth <= 0 {
				return at + 1 + depth
			}
		case ',', ' ', '\n', '\t', '\r':
			if depth == 0 {
				return at
			}
		}
	}
	return len(data)
}

// all reports whether there are items, and each passes a test.
func (v value) all(passes func(value) bool) bool {
	found := false
	for item := range v.items() {
		if found = passes(item); !found {
			break
		}
	}
	return found
}

func (v value) count() (n int64) {
	for range v.items() {
		n++
	}
	return n
}
