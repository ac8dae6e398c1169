package formats

import (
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

// readInput returns all of r, unpacked if it is gzip.
func readInput(r io.Reader, limit int64) (data []byte, zipped bool, err error) {
	data, err = readAll(r, limit)
	if err != nil || !bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return data, false, err
	}
	packed, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = readAll(packed, limit)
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

func readAll(r io.Reader, limit int64) (data []byte, err error) {
	limited := io.LimitReader(r, min(limit, math.MaxInt64-1)+1)
	if size := min(knownSize(r), limit); size > 0 {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buffer.ReadFrom(limited)
		data = buffer.Bytes()
	} else {
		data, err = io.ReadAll(limited)
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%w of %s", errTooLong, byteSize(limit))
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
