package script

import (
	"fmt"
	"strings"
	"sync"
)

const (
	maxLines     = 5000
	maxLineBytes = 2000
)

// Output keeps the last lines that a script has printed. Any goroutine may use it.
type Output struct {
	mu      sync.Mutex
	lines   []string
	dropped int
}

// Add takes what one print gave.
func (o *Output) Add(text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for line := range strings.SplitSeq(text, "\n") {
		o.lines = append(o.lines, strings.Clone(shortened(line))) // or it would keep all the text
		if len(o.lines) > maxLines {
			o.lines = o.lines[1:]
			o.dropped++
		}
	}
}

func shortened(line string) string {
	if len(line) > maxLineBytes {
		return strings.ToValidUTF8(line[:maxLineBytes], "") + "…"
	}
	return line
}

// Last returns the latest line, or "".
func (o *Output) Last() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.lines) == 0 {
		return ""
	}
	return o.lines[len(o.lines)-1]
}

// Lines returns the lines, after one that counts any that were dropped.
func (o *Output) Lines() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	var lines []string
	if o.dropped > 0 {
		lines = []string{fmt.Sprintf("(%d earlier lines are not kept)", o.dropped)}
	}
	return append(lines, o.lines...)
}
