package term

import (
	"encoding/base64"
	"errors"
	"strings"
	"testing"
	"time"
)

func TestClipboardIsSetWhereThatIsHarmless(t *testing.T) {
	for name, want := range map[string]error{
		"xterm": nil, "foot": nil, "tmux-256color": nil, "wezterm": nil, "linux": ErrNoClipboard, "vt100": ErrNoClipboard,
	} {
		run(t, Profile{Term: name}, 10, 2, func(r rig) {
			err := r.Copy("3o!")
			r.Fini()
			copied := r.far.Clipboard() == "3o!"
			if !errors.Is(err, want) || copied != (want == nil) {
				t.Errorf("TERM=%s copied %q, with %v", name, r.far.Clipboard(), err)
			}
		})
	}
}

func TestLongCopiesComeWithAWarning(t *testing.T) {
	run(t, xterm, 10, 2, func(r rig) {
		long := strings.Repeat("o", moshClipboard+1)
		err := r.Copy(long)
		if !errors.Is(err, ErrCopyMayBeCut) {
			t.Errorf("got %v", err)
		}
		if err := r.Copy(strings.Repeat("b", maxClipboard+1)); !errors.Is(err, ErrCopyTooLarge) {
			t.Errorf("got %v", err)
		}
		r.Fini()
		if r.far.Clipboard() != long {
			t.Error("the clipboard lacks the copy that could be sent")
		}
	})
}

func TestLongCopyReachesATmuxThatCallsItselfScreen(t *testing.T) {
	run(t, Profile{Term: "screen-256color"}, 10, 2, func(r rig) {
		if !strings.Contains(r.far.Raw(), askIdentity) {
			t.Fatal("the terminal was not asked what it is")
		}
		r.far.Send("\x1b[>84;0;0c")
		time.Sleep(time.Second)
		text := strings.Repeat("2bo$", 500)
		r.SetClipboard([]byte(text))
		r.Fini()
		if r.far.Clipboard() != text {
			t.Errorf("copied %q", r.far.Clipboard())
		}
	})
}

func TestLongCopyGoesThroughGNUScreenInShortStrings(t *testing.T) {
	run(t, Profile{Term: "screen"}, 10, 2, func(r rig) {
		r.far.Send("\x1b[>83;40900;0c")
		data := []byte(strings.Repeat("2bo$", 500))
		r.SetClipboard(data)
		r.Fini()
		var passedOn strings.Builder
		for _, wrapped := range strings.Split(r.far.Raw(), "\x1bP")[1:] {
			inner, _, _ := strings.Cut(wrapped, "\x1b\\")
			if len(inner) > gnuScreenString {
				t.Fatalf("screen would print some of %q", inner)
			}
			passedOn.WriteString(inner)
		}
		if passedOn.String() != "\x1b]52;c;"+base64.StdEncoding.EncodeToString(data)+"\a" {
			t.Errorf("passed on %q", passedOn.String())
		}
	})
}
