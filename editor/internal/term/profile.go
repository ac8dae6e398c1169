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
}

// ProfileOf reads a profile from an environment, ours or a remote client's.
func ProfileOf(getenv func(string) string) Profile {
	colorTerm := strings.ToLower(getenv("COLORTERM"))
	return Profile{
		Term:      getenv("TERM"),
		TrueColor: colorTerm == "truecolor" || colorTerm == "24bit" || colorTerm == "24-bit",
		NoColor:   getenv("NO_COLOR") != "",
		ASCII:     !isUTF8(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"))),
	}
}

// isUTF8 gives the benefit of the doubt to a locale that names no charset,
// because SSH clients often send none and nearly every terminal is UTF-8.
func isUTF8(locale string) bool {
	locale, _, _ = strings.Cut(locale, "@")
	_, charset, named := strings.Cut(locale, ".")
	if !named {
		return locale != "C" && locale != "POSIX"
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
