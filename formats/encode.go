package formats

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"vie/sim/board"
	"vie/sim/rule"
)

// Encode writes p in a format, and returns a sentence for each thing about the
// world that the format cannot hold. It refuses a pattern that would be absurdly
// large in that format before it writes anything. JSON and Macrocell hold any board.
func Encode(w io.Writer, p Pattern, f Format) (lost []string, err error) {
	write, known := map[Format]func(*bufio.Writer, Pattern) ([]string, error){
		RLE: writeRLE, JSON: writeJSON, Plaintext: writePlaintext,
		Life106: writeLife106, Macrocell: writeMacrocell, RuleTable: writeRuleFile,
	}[f]
	if !known {
		return nil, fmt.Errorf("vie does not write the format %q; use rle, json, cells, lif, mc or rule", f)
	}
	if p.World.Rule == (rule.Rule{}) {
		return nil, errors.New("the world has no rule; start from sim.NewWorld")
	}
	p.Info = safeInfo(p.Info)
	out := bufio.NewWriterSize(w, 64<<10)
	if lost, err = write(out, p); err != nil {
		return nil, err
	}
	return lost, out.Flush()
}

// put and putBytes drop errors, since a bufio.Writer keeps its first for Flush.
func put(out *bufio.Writer, texts ...string) {
	for _, text := range texts {
		_, _ = out.WriteString(text)
	}
}

func putBytes(out *bufio.Writer, text []byte) { _, _ = out.Write(text) }

func tooLarge(b board.Board, format string) error {
	r, _ := b.Bounds()
	return fmt.Errorf("%s across %dx%d are too much for %s; write macrocell (.mc) instead",
		counted(b.Occupied(), "cell"), r.Width(), r.Height(), format)
}

// fitsAsRuns reports whether a board's runs make a file that can be read back.
// It visits each distinct node once.
func fitsAsRuns(b board.Board) bool {
	// A leaf costs time and memory even where one run passes through it.
	const leafBytes, edgeBytes = 32, 1.5
	memo := map[board.Hash]float64{}
	var size func(n *board.Node) float64
	size = func(n *board.Node) float64 {
		total, known := memo[n.Hash()]
		switch {
		case n == nil || known:
			return total
		case n.Level() == board.LeafLevel:
			return leafBytes + edgeBytes*float64(edges(n.Layers()))
		}
		for _, kid := range n.Children() {
			total += size(kid)
		}
		memo[n.Hash()] = total
		return total
	}
	return size(b.Root()) <= maxFileBytes
}

// edges counts the cells of a leaf that differ from the one on their left.
func edges(layers []board.Layer) (count int) {
	for y := range board.LeafSize {
		var differs uint32
		for i := range layers {
			differs |= layers[i][y] ^ layers[i][y]<<1
		}
		count += bits.OnesCount32(differs)
	}
	return count
}
