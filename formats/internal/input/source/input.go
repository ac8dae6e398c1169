package source

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"vie/formats/internal/text"
)

// maxHeldBytes is the most text that is held at once, however much memory there is.
const maxHeldBytes = 256 << 20

// HeldLimit returns how many bytes of text may be held at once under a memory
// limit: one line, or all of a file whose format cannot be read in blocks.
func HeldLimit(memory int64) int64 { return min(max(memory/2, HeadBytes), maxHeldBytes) }

// InputLimit returns how many bytes of text are read under a memory limit. That is
// more than any file that vie writes for a board which fits in the memory.
func InputLimit(memory int64) int64 {
	const bytesOfTextForOneOfBoard = 16
	return max(1<<30, bytesOfTextForOneOfBoard*min(memory, math.MaxInt64/bytesOfTextForOneOfBoard))
}

// An Input is the bytes of a file, unpacked if it is gzip.
type Input struct {
	*bufio.Reader
	Gzip bool
}

// Open starts on a file. Reading fails past limit bytes, and once ctx is done.
func Open(ctx context.Context, r io.Reader, limit int64) (Input, error) {
	in := Input{Reader: bufio.NewReader(&limitedReader{ctx: ctx, reader: r, limit: limit})}
	if !in.StartsWith("\x1f\x8b") {
		return in, nil
	}
	unpacker, err := gzip.NewReader(in)
	if err != nil {
		return Input{Gzip: true}, gzipError(err)
	}
	unpacked := &limitedReader{ctx: ctx, reader: gzipReader{unpacker}, limit: limit, prefix: "unpacked, "}
	return Input{Reader: bufio.NewReader(unpacked), Gzip: true}, nil
}

// StartsWith reports whether these are the first bytes.
func (in Input) StartsWith(signature string) bool {
	start, _ := in.Peek(len(signature)) // a limitedReader repeats its error
	return string(start) == signature
}

// OtherKind names a file that is known by its start to hold no pattern.
func (in Input) OtherKind() (kind string, isOther bool) {
	for _, other := range []struct{ signature, kind string }{
		{"\x89PNG", "a PNG picture"},
		{"GIF87a", "a GIF picture"},
		{"GIF89a", "a GIF picture"},
		{"\xff\xd8\xff", "a JPEG picture"},
		{"<svg", "an SVG picture"},
		{"P4\n", "a PBM picture in binary"},
		{"%PDF-", "a PDF document"},
		{"\x80\x04\x95", "a Python pickle"},
		{"\x80\x05\x95", "a Python pickle"},
		{"\x93NUMPY", "a NumPy array in binary"},
		{"\xd0\xcf\x11\xe0", "a spreadsheet or a document in its program's own format"},
	} {
		if in.StartsWith(other.signature) {
			return other.kind, true
		}
	}
	return "", false
}

// A limitedReader stays ended once it has ended, where a terminal would wait for
// more.
type limitedReader struct {
	ctx         context.Context
	reader      io.Reader
	read, limit int64
	prefix      string // of the error
	err         error
}

func (l *limitedReader) Read(p []byte) (n int, err error) {
	if l.err == nil {
		l.err = l.ctx.Err()
	}
	if l.err != nil {
		return 0, l.err
	}
	n, l.err = l.reader.Read(p)
	l.read += int64(n)
	if l.read > l.limit {
		l.err = fmt.Errorf("%sthe input is larger than the limit of %s", l.prefix, text.ByteSize(l.limit))
		return 0, l.err
	}
	return n, l.err
}

// A gzipReader words the errors of a damaged file.
type gzipReader struct{ unpacker *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.unpacker.Read(p)
	return n, gzipError(err)
}

func gzipError(err error) error {
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the gzip file is cut short")
	case isCorrupt, errors.Is(err, gzip.ErrHeader), errors.Is(err, gzip.ErrChecksum):
		return fmt.Errorf("the gzip file is damaged: %w", err)
	}
	return err
}
