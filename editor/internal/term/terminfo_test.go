package term

import (
	"cmp"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"vie/sim/simtest"
)

var commonTerminals = strings.Fields(`xterm xterm-256color xterm-color xterm-xfree86 rxvt rxvt-unicode rxvt-unicode-256color
	screen screen-256color screen.xterm-256color tmux-256color linux vt100 vt220 konsole konsole-256color gnome vte-256color
	putty st-256color alacritty kitty iTerm2.app nsterm mintty ms-terminal vscode mlterm terminator Eterm cygwin`)

// meanings names the keys that vie or its text fields use, by their capabilities.
var meanings = map[string]string{
	"kcuu1": "Up", "kcud1": "Down", "kcub1": "Left", "kcuf1": "Right",
	"khome": "Home", "kend": "End", "kpp": "PgUp", "knp": "PgDn", "kich1": "Insert", "kdch1": "Delete",
	"kbs": "Backspace", "kcbt": "Backtab", "kent": "Enter", "kf1": "F1", "kf2": "F2", "kf3": "F3", "kf4": "F4",
	"kLFT": "Shift+Left", "kRIT": "Shift+Right", "kUP": "Shift+Up", "kDN": "Shift+Down",
	"kLFT3": "Alt+Left", "kRIT3": "Alt+Right",
	"kLFT5": "Ctrl+Left", "kRIT5": "Ctrl+Right", "kUP5": "Ctrl+Up", "kDN5": "Ctrl+Down",
	"kHOM": "Shift+Home", "kEND": "Shift+End", "kDC": "Shift+Delete",
	"kpADD": "+", "kpSUB": "-", "kpMUL": "*", "kpDIV": "/", "kpZRO": "0",
}

// otherMeanings lists where a terminal sends what is another key everywhere else.
var otherMeanings = map[string]string{
	"nsterm kLFT3": "Alt+Rune[b]", "nsterm kRIT3": "Alt+Rune[f]",
	// Only in application mode, which the Screen turns off.
	"putty kpDIV": "F2", "putty kpMUL": "F3", "putty kpSUB": "F4", "putty kpADD": ",",
}

var (
	keyCapability = regexp.MustCompile(`(?m)^\t(k\w+)=(.*),$`)
	unescaper     = strings.NewReplacer(`\E`, "\x1b", `\r`, "\r", `\s`, " ", `\^`, "^", `\,`, ",", `\177`, "\x7f",
		"^?", "\x7f", "^H", "\b", "^I", "\t", "^Z", "\x1a")
)

func keysOf(t *testing.T, name string) map[string][]byte {
	entry, err := exec.Command(simtest.Program(t, "infocmp"), "-1", "-x", name).Output()
	if err != nil {
		t.Fatal(err)
	}
	keys := make(map[string][]byte)
	for _, found := range keyCapability.FindAllStringSubmatch(string(entry), -1) {
		keys[found[1]] = []byte(unescaper.Replace(found[2]))
	}
	delete(keys, "kmous") // only the start of a report
	if len(keys) < 10 {
		t.Fatalf("found only %d keys in\n%s", len(keys), entry)
	}
	return keys
}

func TestEveryKeyOfEveryCommonTerminalIsTakenWhole(t *testing.T) {
	simtest.SystemFile(t, "/usr/share/terminfo/p/putty") // Debian's ncurses-term
	for _, name := range commonTerminals {
		t.Run(name, func(t *testing.T) {
			for capability, sequence := range keysOf(t, name) {
				events := decodeAll(sequence, []byte("世"))
				key, next := events[:len(events)-1], events[len(events)-1]
				isKeypad := strings.HasPrefix(string(sequence), ss3) && strings.ContainsAny(strings.Join(key, ""), "0123456789+-*/.,=")
				want := cmp.Or(otherMeanings[name+" "+capability], meanings[capability])
				switch {
				case next != "世" || len(key) > 1:
					t.Errorf("%s, %q, then 世, gives %q", capability, sequence, events)
				case want != "" && !slices.Equal(key, []string{want}):
					t.Errorf("%s, %q, gives %q, want %s", capability, sequence, key, want)
				case len(key) == 1 && len(key[0]) == 1 && !isKeypad:
					t.Errorf("%s, %q, runs as %q", capability, sequence, key)
				}
			}
		})
	}
}
