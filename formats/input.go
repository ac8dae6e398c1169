package formats

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"

	"github.com/dustin/go-humanize"
)

// maxFileBytes is the most that Decode reads by default, and so the most that is
// worth writing in a format that spells out every cell.
const maxFileBytes = 256 << 20

var errTooLong = errors.New("the input is larger than the limit")

// saveStart is how every save that vie writes begins.
const saveStart = "{\n  \"format\": \"vie\","

// inputLimits are in bytes. A save has its own, since whatever was saved must open.
type inputLimits struct{ file, save int64 }

func (o Options) inputLimits() inputLimits {
	if o.MaxBytes > 0 {
		return inputLimits{o.MaxBytes, o.MaxBytes}
	}
	return inputLimits{maxFileBytes, max(maxFileBytes, o.Memory)}
}

// readInput returns all of r, unpacked if it is gzip.
func readInput(r io.Reader, limits inputLimits) (data []byte, zipped bool, err error) {
	data, err = readAll(r, limits)
	if err != nil || !bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return data, false, err
	}
	packed, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = readAll(packed, limits)
	}
	switch {
	case errors.Is(err, errTooLong):
		err = fmt.Errorf("unpacked, %w", err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the gzip file is cut short")
	case err != nil:
		err = fmt.Errorf("the gzip file is damaged: %w", err)
	}
	return data, true, err
}

func readAll(r io.Reader, limits inputLimits) (data []byte, err error) {
	size, limit, advice := knownSize(r), limits.file, ""
	peeker := bufio.NewReader(r)
	start, err := peeker.Peek(len(saveStart))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(start) == saveStart && limits.save > limit {
		limit, advice = limits.save, "; --memory raises it"
	}
	limited := io.LimitReader(peeker, min(limit, math.MaxInt64-1)+1)
	if err != nil { // a terminal would wait again after its end of input
		limited = bytes.NewReader(start)
	}
	if size = min(size, limit); size > 0 {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buffer.ReadFrom(limited)
		data = buffer.Bytes()
	} else {
		data, err = io.ReadAll(limited)
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%w of %s%s", errTooLong, byteSize(limit), advice)
	}
	return data, err
}

// knownSize returns how long r says it is, which spares a buffer its growing.
func knownSize(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(r.Len())
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

func byteSize(n int64) string { return humanize.IBytes(uint64(n)) }
