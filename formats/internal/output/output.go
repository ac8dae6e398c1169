// Package output holds what the writers of the formats share: the output, its
// limits, and the words for what a format cannot hold. It knows no format.
package output

import (
	"bufio"
	"context"
	"io"
	"strings"

	"vie/sim"
)

// An Output is a file while it is written. It keeps its first error for Flush, so
// a writer checks none. It only asks Stopped in a loop that may be long.
type Output struct {
	// Memory is the limit under which the file must open again, or 0 for any.
	Memory int64

	ctx    context.Context
	buffer *bufio.Writer
	err    error
}

// NewOutput returns an Output that stops once ctx is done.
func NewOutput(ctx context.Context, w io.Writer, memory int64) *Output {
	return &Output{Memory: memory, ctx: ctx, buffer: bufio.NewWriterSize(w, 64<<10)}
}

// Put writes strings.
func (o *Output) Put(texts ...string) {
	for _, text := range texts {
		o.PutBytes(append(o.Scratch(), text...))
	}
}

// PutBytes writes bytes.
func (o *Output) PutBytes(text []byte) {
	if o.err == nil {
		_, o.err = o.buffer.Write(text)
	}
}

// Scratch returns an empty slice to append to and hand to PutBytes, which spares a copy.
func (o *Output) Scratch() []byte { return o.buffer.AvailableBuffer() }

// Context returns the one whose end stops the writing.
func (o *Output) Context() context.Context { return o.ctx }

// Stopped reports whether writing has failed or been cancelled.
func (o *Output) Stopped() bool {
	if o.err == nil {
		o.err = o.ctx.Err()
	}
	return o.err != nil
}

// Flush writes what is left, and returns the first error.
func (o *Output) Flush() error {
	if o.Stopped() {
		return o.err
	}
	return o.buffer.Flush()
}

// PutInfo writes the name, author and comments, each line after its prefix.
func (o *Output) PutInfo(info sim.Info, namePrefix, authorPrefix, commentPrefix string) {
	// Golly breaks a line of over 20,000 bytes, and reads the rest as cells.
	const longest = 4000
	put := func(prefix, text string) {
		for rest := []rune(text); ; prefix = commentPrefix {
			n := min(len(rest), longest)
			o.Put(strings.TrimRight(prefix+string(rest[:n]), " "), "\n")
			rest = rest[n:]
			if len(rest) == 0 {
				return
			}
		}
	}
	if info.Name != "" {
		put(namePrefix, info.Name)
	}
	if info.Author != "" {
		put(authorPrefix, info.Author)
	}
	for _, comment := range info.Comments {
		put(commentPrefix, comment)
	}
}
