package pixels

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/charmbracelet/x/ansi"
)

const (
	// AskKitty makes a terminal that has the protocol answer KittyAnswer.
	AskKitty    = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
	KittyAnswer = "\x1b_Gi=31;OK"
	// KittyEraseAll removes every picture. Clearing the text does not.
	KittyEraseAll = "\x1b_Ga=d,d=A,q=2\x1b\\"

	kittyChunk = 4096
)

// A Kitty writes pictures that the terminal keeps, each by a number of its own.
type Kitty struct {
	buffer *png.EncoderBuffer
	file   bytes.Buffer
}

// Get and Put let one compressor serve for every picture.
func (k *Kitty) Get() *png.EncoderBuffer  { return k.buffer }
func (k *Kitty) Put(b *png.EncoderBuffer) { k.buffer = b }

// Append replaces the picture that has a number. The new one lies over so many
// columns of one row.
func (k *Kitty) Append(out []byte, id int, picture *image.Paletted, columns int) []byte {
	k.file.Reset()
	encoder := png.Encoder{BufferPool: k}
	_ = encoder.Encode(&k.file, compact(picture, picture.Rect)) // it fails only for a picture with no area
	data := base64.StdEncoding.AppendEncode(nil, k.file.Bytes())

	options := []string{fmt.Sprintf("a=T,f=100,i=%d,c=%d,r=1,C=1", id, columns)}
	left := len(data)
	for chunk := range slices.Chunk(data, kittyChunk) {
		left -= len(chunk)
		if len(data) > kittyChunk {
			options = append(options, fmt.Sprint("m=", min(left, 1)))
		}
		out = append(out, ansi.KittyGraphics(chunk, append(options, "q=2")...)...)
		options = nil
	}
	return out
}

// AppendErase removes the picture that has a number.
func (*Kitty) AppendErase(out []byte, id int) []byte {
	return append(out, ansi.KittyGraphics(nil, fmt.Sprintf("a=d,d=I,i=%d,q=2", id))...)
}
