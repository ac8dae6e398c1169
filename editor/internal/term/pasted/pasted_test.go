package pasted

import (
	"fmt"
	"strings"
	"testing"

	"vie/editor/internal/term"
)

func TestPatternsAreToldFromTyping(t *testing.T) {
	for want, inputs := range map[term.Match][]string{
		term.Complete: {"#C a", "#N Glider", "#Life 1.06", "[M2]", "!Name: a", "x=12,y=3", "x = 3, y = 1\r3o!"},
		term.Partial:  {"#", "#Li", "[", "x", "x = 12"},
		term.Mismatch: {"xx", "x = y", ":#Life", "#x", "hjkl", "x" + strings.Repeat(" ", 100)},
	} {
		for _, input := range inputs {
			got := StartsPattern([]byte(input))
			if got != want {
				t.Errorf("%q gives %d, want %d", input, got, want)
			}
		}
	}
}

func TestABurstThatReadsAsAPatternIsAPaste(t *testing.T) {
	for _, input := range []string{
		"bo$2bo$3o!", "3o!", "2o$2o", "24bo$22bobo$12b2o6b2o12b", ".A$2.C$3A!", "\r\n  x = 3, y = 1\r3o!", " #N Glider",
		".O.\r..O\rOOO", "....\r.**.\r", "0 1 0\r0 0 1", "010\r\n001", "-1 2\r0 3", "[[0, 1], [1, 1]]", `{"format": "vie"`,
		"@RULE Drift\r", "#MCell 4.20\r", "! a small ship\r.O.", "???\r?o.", "...\r.??",
	} {
		if got := StartsPattern([]byte(input)); got != term.Complete {
			t.Errorf("%q gives %v", input, got)
		}
	}
}

func TestABurstThatReadsAsAPathOrAnAddressIsAPaste(t *testing.T) {
	for _, place := range []string{
		"~/cs101/glider.rle", "~/cs101", "/home/ada/gun.rle", "/srv/class/week1", "./gun", "../my guns/a", "glider.rle", "GUN.RLE",
		"cs101/my gun.cells", "cs101/glider", `/Users/ada/my\ gun.rle`, `C:\Users\ada\gun.rle`, `\\server\share`, "ada@school:gun.mc.gz",
		"file:///home/ada/gun.rle", "https://example.org/wiki/Glider", "www.example.org", "example.org/wiki?x=1", "xq4_153",
	} {
		for _, spelling := range []string{"%s", "%s ", " %s", "%s\r", "%s\r\n", "%s\x1b[0n", "%s\r%[1]s\r"} {
			input := fmt.Sprintf(spelling, place)
			if got := StartsPattern([]byte(input)); got != term.OneLine {
				t.Errorf("%q gives %v", input, got)
			}
		}
	}
	for _, dropped := range []string{`'/home/ada/my gun' `, `"C:\Users\ada\my gun.rle"`, `& 'C:\my gun.rle'`} {
		if got := StartsPattern([]byte(dropped)); got != term.OneLine {
			t.Errorf("%q gives %v", dropped, got)
		}
	}
}

func TestKeysThatASlowLinkHasJoinedStayKeys(t *testing.T) {
	for _, input := range []string{
		"/", "'", " ", "\r", "....", "l.l.", " l l ", "bb", "bo", "10l", "0.", "oglider\r", "/glider\r", "s\r", "..\r",
		":e ~/cs101/glider.rle\r", "ll :w mine.rle\r", ":rule B3/S23\r", "e\x15part.rle\r", "#:goto 100\rq",
	} {
		if got := StartsPattern([]byte(input)); got >= term.Complete {
			t.Errorf("%q gives %v", input, got)
		}
	}
}
