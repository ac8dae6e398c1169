package action

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An argument with several parts, as a form makes, is typed as words: some bare, and
// some as name=value. A value with spaces goes in double quotes.

// setters store the value of each name=value word.
type setters map[string]func(value string) error

var (
	wordPattern    = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|\S)+`)
	settingPattern = regexp.MustCompile(`^([a-z]+)=(.*)$`)
)

// parse reads the words of a line. It gives those with no name to bare, which may be nil.
func (s setters) parse(text string, bare func(word string) error) error {
	for _, word := range wordPattern.FindAllString(text, -1) {
		if err := s.parseWord(word, bare); err != nil {
			return err
		}
	}
	return nil
}

func (s setters) parseWord(word string, bare func(string) error) error {
	parts := settingPattern.FindStringSubmatch(word)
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

// setText stores a value where nil means that none was given.
func setText(to **string) func(string) error {
	return func(value string) error {
		*to = &value
		return nil
	}
}

// A spelling collects the words of such an argument.
type spelling []string

func (s *spelling) add(word string) { *s = append(*s, word) }

// addText adds name="value", unless there is no value.
func (s *spelling) addText(name string, value *string) {
	if value != nil {
		s.add(name + "=" + strconv.Quote(*value))
	}
}

// addNumber adds name=value, unless the value is 0.
func (s *spelling) addNumber(name string, value int64) {
	if value != 0 {
		s.add(fmt.Sprint(name, "=", value))
	}
}

func (s spelling) String() string { return strings.Join(s, " ") }
