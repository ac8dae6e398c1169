package workspace

import (
	"strings"

	"vie/editor/internal/words"
)

// A Tone is how much a message matters.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Warning
	Failure
)

// Status is the answer to the last thing that happened.
type Status struct {
	Text   string
	Tone   Tone
	Serial uint64 // rises with each message
}

func (s *Status) set(tone Tone, text string) { *s = Status{text, tone, s.Serial + 1} }

// Say reports what was done, with any warnings after it.
func (s *Status) Say(done string, warnings ...string) {
	if len(warnings) == 0 {
		s.set(Plain, done)
		return
	}
	for _, warning := range warnings {
		done += ". " + words.Sentence(strings.TrimSuffix(warning, "."))
	}
	s.set(Warning, done)
}

// Warn reports something that the person should not miss.
func (s *Status) Warn(text string) { s.set(Warning, text) }

// Fail reports an error, if there is one.
func (s *Status) Fail(err error) {
	if err != nil {
		s.set(Failure, words.Sentence(err.Error()))
	}
}
