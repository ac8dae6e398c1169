package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"image/gif"
	"log"
	"strings"

	"vie/formats"
	"vie/formats/picture"
)

// A spaceship loops over one period, with the camera following it.
func ExampleWrite() {
	glider, _, err := formats.Decode(context.Background(), strings.NewReader("bo$2bo$3o!"), formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := picture.Write(context.Background(), &file, "glider.gif", glider, picture.Options{}); err != nil {
		log.Fatal(err)
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(animation.Image), "frames")
	// Output: 4 frames
}
