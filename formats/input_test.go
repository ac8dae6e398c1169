package formats

import (
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"testing"

	"vie/sim"
)

func TestASaveMayPassTheLimitOfOtherFiles(t *testing.T) {
	var save, packed bytes.Buffer
	if _, err := Encode(&save, Pattern{World: sim.NewWorld()}, JSON); err != nil {
		t.Fatal(err)
	}
	zipper := gzip.NewWriter(&packed)
	if _, err := zipper.Write(save.Bytes()); err != nil || zipper.Close() != nil {
		t.Fatal(err)
	}
	size := int64(save.Len())
	for _, input := range [][]byte{save.Bytes(), packed.Bytes()} {
		if data, _, err := readInput(bytes.NewReader(input), inputLimits{size - 2, size}); err != nil || !bytes.Equal(data, save.Bytes()) {
			t.Errorf("a save within its limit gives %d bytes of %d, and %v", len(data), size, err)
		}
		if _, _, err := readInput(bytes.NewReader(input), inputLimits{size - 2, size - 1}); !errors.Is(err, errTooLong) || !strings.Contains(err.Error(), "--memory") {
			t.Errorf("a save past its limit gives %v", err)
		}
	}
	if _, _, err := readInput(strings.NewReader(strings.Repeat("o", int(size))), inputLimits{size - 1, size}); !errors.Is(err, errTooLong) {
		t.Errorf("another file of that length gives %v", err)
	}
	if got, want := (Options{Memory: 1 << 31}).inputLimits(), (inputLimits{256 << 20, 1 << 31}); got != want {
		t.Errorf("the default limits are %v, want %v", got, want)
	}
}
