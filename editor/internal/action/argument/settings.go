package argument

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"vie/sim/lazy"
)

// An argument with several parts, as a form makes, is typed as words: some bare, and
// some as name=value. A value with spaces goes in double quotes.

// Setters store the value of each name=value word.
type Setters map[string]func(value string) error

var (
	WordPattern    = lazy.Regexp(`(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|\S)+`)
	settingPattern = lazy.Regexp(`^([a-z]+)=(.*)$`)
)

// Parse reads the words of a line. It gives those with no name to bare, which may be nil.
func (s Setters) Parse(text string, bare func(word string) error) error {
	for _, word := range WordPattern().FindAllString(text, -1) {
		if err := s.parseWord(word, bare); err != nil {
			return err
		}
	}
	return nil
}

func (s Setters) parseWord(word string, bare func(string) error) error {
	parts := settingPattern().FindStringSubmatch(word)
	if parts == nil && bare != nil {
		return bare(word)
	}
	if parts == nil || s[parts[1]] == nil {
		return fmt.Errorf("%q is not one of %s=", word, strings.Join(slices.Sorted(maps.Keys(s)), "=, "))
	}
	name, value := parts[1], parts[2]
	unquoted, err := strconv.Unquote(value)
	if err == nil {
		value = unquoted
	}
	return s[name](value)
}

// SetText stores a value where nil means that none was given.
func SetText(to **string) func(string) error {
	return func(value string) error {
		*to = &value
		return nil
	}
}

// A Spelling collects the words of such an argument.
type Spelling []string

func (s *Spelling) Add(word string) { *s = append(*s, word) }

// AddText adds name="value", unless there is no value.
func (s *Spelling) AddText(name string, value *string) {
	if value != nil {
		s.Add(name + "=" + strconv.Quote(*value))
	}
}

// AddNumber adds name=value, unless the value is 0.
func (s *Spelling) AddNumber(name string, value int64) {
	if value != 0 {
		s.Add(fmt.Sprint(name, "=", value))
	}
}

func (s Spelling) String() string { return strings.Join(s, " ") }
