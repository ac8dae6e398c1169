package formats_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"vie/formats"
)

// Convert a pattern that was copied from a forum.
func Example() {
	const post = "Look at this one:\n[code]x = 3, y = 3, rule = b36/s23\nbo$2bo$3o![/code]"
	p, report, err := formats.Decode(context.Background(), strings.NewReader(post), formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Format, p.World.Rule)
	lost, err := formats.Encode(context.Background(), os.Stdout, p, formats.Plaintext, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lost[0])
	// Output:
	// rle B36/S23
	// .O.
	// ..O
	// OOO
	// plaintext cannot hold the rule B36/S23
}
