package source

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"vie/formats/internal/text"
)

// UTF8 returns the input as UTF-8, which it is taken to be unless it starts with
// the byte order mark of UTF-16.
func (in Input) UTF8() io.Reader { return transform.NewReader(in, unicode.BOMOverride(transform.Nop)) }

// isBinary reports whether data starts as no text does. Zero bytes alone are no
// sign: they pad some files, and are half of UTF-16 that has no byte order mark.
func isBinary(data []byte) bool {
	start := data[:min(len(data), 4096)]
	zeros, controls := 0, 0
	for _, c := range start {
		switch {
		case c == 0:
			zeros++
		case c < '\a' || '\r' < c && c < '\x1a':
			controls++
		}
	}
	return zeros > 0 && (controls > len(start)/100 || zeros == len(start))
}

// plain returns whole lines with \n ends and ordinary spaces, and with U+FFFD for
// each byte that is not UTF-8. It may overwrite data. ASCII is not copied.
func plain(data []byte) []byte {
	if !isASCII(data) {
		data = visibleText(data)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		data = slices.DeleteFunc(data, func(c byte) bool { return c == 0 })
	}
	data = bytes.TrimRight(data, "\x1a") // the end mark of DOS
	return withUnixLineEnds(data)
}

func isASCII(data []byte) bool {
	var all uint64
	for ; len(data) >= 16; data = data[16:] {
		all |= binary.LittleEndian.Uint64(data) | binary.LittleEndian.Uint64(data[8:])
	}
	for _, c := range data {
		all |= uint64(c)
	}
	return all&0x8080808080808080 == 0
}

func visibleText(data []byte) []byte {
	const noBreakSpace = 0xa0 // in nearly every encoding of one byte
	visible := make([]byte, 0, len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if data[0] == noBreakSpace {
			r = ' '
		}
		r = text.Visible(r)
		if r >= 0 {
			visible = utf8.AppendRune(visible, r)
		}
		data = data[size:]
	}
	return visible
}

// withUnixLineEnds takes \r\r\n, which is \r\n converted twice, as one line end.
func withUnixLineEnds(data []byte) []byte {
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	out := data[:0]
	for {
		before, after, found := bytes.Cut(data, []byte("\r"))
		out = append(out, before...)
		if !found {
			return out
		}
		data = after
		if !bytes.HasPrefix(data, []byte("\n")) && !bytes.HasPrefix(data, []byte("\r\n")) {
			out = append(out, '\n')
		}
	}
}
