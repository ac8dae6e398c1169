package picture

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"math/bits"
	"slices"
	"time"
)

// A gifWriter writes an endless animation a frame at a time. Package image/gif
// needs all the frames at once, which for a long film is gigabytes.
type gifWriter struct {
	out     io.Writer
	pending []byte
	delay   int // in hundredths of a second
	bits    int // of a pixel
}

func appendWords(data []byte, words ...int) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint16(data, uint16(word))
	}
	return data
}

// newGIF starts an animation whose frames have the size and colours of m.
func newGIF(out io.Writer, m *image.Paletted, delay time.Duration) *gifWriter {
	const (
		hasColourTable = 0x80 | 7<<4 // of 8 bits a channel
		loopForEver    = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
		shortestDelay  = 2 // browsers slow a shorter one down to 10
	)
	paletteBits := max(2, bits.Len(uint(len(m.Palette)-1))) // the format allows no fewer
	header := appendWords([]byte("GIF89a"), m.Rect.Dx(), m.Rect.Dy())
	header = append(header, hasColourTable|byte(paletteBits-1), background, 0)
	for i := range 1 << paletteBits {
		r, g, b, _ := m.Palette[min(i, len(m.Palette)-1)].RGBA()
		header = append(header, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	hundredths := min(max(delay/(10*time.Millisecond), shortestDelay), math.MaxUint16)
	return &gifWriter{out, append(header, loopForEver...), int(hundredths), paletteBits}
}

func (g *gifWriter) frame(m *image.Paletted) error {
	const (
		graphicControl  = "\x21\xf9\x04\x04"
		imageDescriptor = 0x2c
		longestBlock    = 255
	)
	var packed bytes.Buffer
	packer := lzw.NewWriter(&packed, lzw.LSB, g.bits)
	if _, err := packer.Write(m.Pix); err != nil {
		return errors.Join(err, packer.Close())
	}
	if err := packer.Close(); err != nil {
		return err
	}
	data := append(appendWords(append(g.pending, graphicControl...), g.delay), 0, 0)
	data = append(appendWords(append(data, imageDescriptor), 0, 0, m.Rect.Dx(), m.Rect.Dy()), 0, byte(g.bits))
	for block := range slices.Chunk(packed.Bytes(), longestBlock) {
		data = append(append(data, byte(len(block))), block...)
	}
	_, err := g.out.Write(append(data, 0))
	g.pending = data[:0]
	return err
}

func (g *gifWriter) close() error {
	const trailer = 0x3b
	_, err := g.out.Write([]byte{trailer})
	return err
}
