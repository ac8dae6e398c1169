package term

import (
	"strings"
	"testing"
)

func TestProfileOf(t *testing.T) {
	for settings, want := range map[string]Profile{
		"":                                 {},
		"TERM=foot COLORTERM=24bit":        {Term: "foot", TrueColor: true},
		"NO_COLOR=1 COLORTERM=yes":         {NoColor: true},
		"TERM=screen-256color TMUX=/tmp/t": {Term: "screen-256color", ASCII: true},
		"TERM=tmux LANG=C.UTF-8":           {Term: "tmux"},
		"TERM=xterm STY=1.pts LANG=en_GB":  {Term: "xterm", GNUScreen: true, ASCII: true},
		"TERM=screen LANG=C.UTF-8":         {Term: "screen", GNUScreen: true},
		"TERM=tmux-256color":               {Term: "tmux-256color"},
		"LANG=C":                           {ASCII: true},
		"LANG=C.UTF-8":                     {},
		"LANG=de_DE.utf8@euro":             {},
		"LANG=de_DE.ISO-8859-1":            {ASCII: true},
		"LANG=C LC_CTYPE=UTF-8":            {},
		"LC_ALL=POSIX LC_CTYPE=en.UTF-8":   {ASCII: true},
	} {
		env := map[string]string{}
		for setting := range strings.FieldsSeq(settings) {
			name, value, _ := strings.Cut(setting, "=")
			env[name] = value
		}
		got := ProfileOf(func(name string) string { return env[name] })
		if got != want {
			t.Errorf("%q gives %+v", settings, got)
		}
	}
}

func TestAnyTermNameHasFeatures(t *testing.T) {
	for name, want := range map[string]int{
		"": 8, "dumb": 0, "vt52": 0, "vte-256color": 256, "wezterm": 256, "screen.xterm-256color": 256,
		"tmux-direct": trueColours, "xterm-mono": 0, "xterm-88color": 16, "linux": 8, "-.-": 256,
	} {
		got := featuresOf(Profile{Term: name}).colours
		if got != want {
			t.Errorf("TERM=%s has %d colours, want %d", name, got, want)
		}
	}
}

func TestGNUScreenIsSentNoTrueColour(t *testing.T) {
	inScreen := Profile{Term: "screen.xterm-256color", TrueColor: true, GNUScreen: true}
	got := featuresOf(inScreen).colours
	if got != 256 {
		t.Errorf("%d colours", got)
	}
}

func TestNoEntryNeedsPaddingOrParameters(t *testing.T) {
	for name := range entries {
		d := featuresOf(Profile{Term: name})
		s := d.enterFullScreen() + d.leaveFullScreen()
		if strings.Contains(s, "$<") || strings.Contains(s, "%") {
			t.Errorf("TERM=%s would be sent %q", name, s)
		}
	}
}
