package term

import (
	"cmp"
	"strings"

	"github.com/rivo/uniseg"
)

// Profile is what a person's environment says about their terminal.
type Profile struct {
	Term      string // as in TERM; any name will do
	TrueColor bool
	NoColor   bool // attributes only
	ASCII     bool // no byte above 127 is sent
	GNUScreen bool // inside GNU screen, as far as the environment tells

	windowsConsole bool
}

// ProfileOf reads a profile from an environment, ours or a remote client's.
func ProfileOf(getenv func(string) string) Profile {
	colorTerm := strings.ToLower(getenv("COLORTERM"))
	name := getenv("TERM")
	inTmux := getenv("TMUX") != "" || strings.HasPrefix(name, "tmux")
	inScreen := getenv("STY") != "" || strings.HasPrefix(name, "screen") && !inTmux
	locale := cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"))
	return Profile{
		Term:      name,
		GNUScreen: inScreen,
		TrueColor: colorTerm == "truecolor" || colorTerm == "24bit" || colorTerm == "24-bit",
		NoColor:   getenv("NO_COLOR") != "",
		ASCII:     !isUTF8(locale, getenv("TMUX") != "" || getenv("STY") != ""),
	}
}

// isUTF8 gives the benefit of the doubt to a locale that names no charset,
// because SSH clients often send none and nearly every terminal is UTF-8. But
// screen and tmux take such a locale for ASCII, and show nothing else. That holds
// only for those on this side of SSH, whose locale this is.
func isUTF8(locale string, multiplexed bool) bool {
	locale, _, _ = strings.Cut(locale, "@")
	_, charset, named := strings.Cut(locale, ".")
	if !named {
		return !multiplexed && locale != "C" && locale != "POSIX"
	}
	return strings.EqualFold(charset, "UTF-8") || strings.EqualFold(charset, "UTF8")
}

// IgnoreEnvironment keeps a server's own environment from affecting its
// clients. Call it once, before the first screen opens.
//
// A Screen takes locale, colours and size from its Profile and its Tty alone.
// What remains is RUNEWIDTH_EASTASIAN, which tcell applies to the whole process
// as it loads.
func IgnoreEnvironment() {
	uniseg.EastAsianAmbiguousWidth = 1
}
