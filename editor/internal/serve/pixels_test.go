package serve

import (
	"image"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

func TestTheClientsRequestsGiveTheSizeOfACharacter(t *testing.T) {
	type window struct{ Columns, Rows, Width, Height uint32 }
	size, name := gossh.Marshal(window{80, 24, 724, 460}), gossh.Marshal(struct{ Name string }{"xterm"})
	for _, c := range []struct {
		kind    string
		payload []byte
		want    image.Point
	}{
		{"pty-req", append(append(name, size...), 0, 0, 0, 0), image.Pt(9, 19)},
		{"window-change", size, image.Pt(9, 19)},
		{"window-change", gossh.Marshal(window{0, 0, 724, 460}), image.Point{}},
		{"window-change", size[:9], image.Point{}},
		{"env", size, image.Point{}},
	} {
		if got, _ := characterSizeIn(&gossh.Request{Type: c.kind, Payload: c.payload}); got != c.want {
			t.Errorf("%s %v gives %v", c.kind, c.payload, got)
		}
	}
}
