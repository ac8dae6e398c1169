package formats

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// plainText returns data as UTF-8 with \n line ends and ordinary spaces. It may
// overwrite data. ASCII with such line ends, the usual case, is not copied.
func plainText(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, errors.New("this is a zip archive; unpack it and open a pattern from it")
	}
	if order := utf16Order(data); order != nil {
		data = fromUTF16(data, order)
	}
	data = bytes.TrimRight(data, "\x00\x1a") // padding, and the end mark of DOS
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("no pattern found: this is not text")
	}
	if !isASCII(data) {
		data = fromMixedBytes(data)
	}
	return withUnixLineEnds(data), nil
}

// utf16Order returns the byte order of UTF-16, or nil for other data. Without a
// byte order mark, the zero halves of the first letters show it.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 4:
		return nil
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0 && data[3] == 0:
		return binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[1] != 0 && data[0] == 0 && data[2] == 0:
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	text := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); pair != utf8.RuneError {
				r, data = pair, data[2:]
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text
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

// fromMixedBytes reads UTF-8 where it is valid, and the other bytes as Windows-1252,
// which includes Latin-1. It drops what a web page puts in unseen.
func fromMixedBytes(data []byte) []byte {
	text := make([]byte, 0, len(data))
	for len(data) > 0 {
		r, size := rune(data[0]), 1
		if r >= utf8.RuneSelf {
			if r, size = utf8.DecodeRune(data); size == 1 {
				r = charmap.Windows1252.DecodeByte(data[0])
			}
			r = visible(r)
		}
		if data = data[size:]; r >= 0 {
			text = utf8.AppendRune(text, r)
		}
	}
	return text
}

// visible maps the exotic spaces and line ends to plain ones, and the characters
// without width to -1.
func visible(r rune) rune {
	switch {
	case r == '\ufeff', r == '\u200b', r == '\u2060', r == '\u00ad', unicode.Is(unicode.Bidi_Control, r):
		return -1
	case r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.Is(unicode.Zs, r):
		return ' '
	}
	return r
}

// withUnixLineEnds takes \r\r\n, which is \r\n converted twice, as one line end.
func withUnixLineEnds(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	out := text[:0]
	for {
		before, after, found := bytes.Cut(text, []byte("\r"))
		if out = append(out, before...); !found {
			return out
		}
		text = after
		if !bytes.HasPrefix(text, []byte("\n")) && !bytes.HasPrefix(text, []byte("\r\n")) {
			out = append(out, '\n')
		}
	}
}
