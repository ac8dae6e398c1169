package values

import (
	"strings"
	"unicode"
)

// A Role is what a named value says of a cell.
type Role uint8

// The roles.
const (
	Other Role = iota
	X
	Y
	State
	Dead // the opposite of State
	Generation
)

// RoleOf returns the role of a key or a column by its name, in English or French. A
// name that may also mean something else, as r may be a radius, is not sure.
func RoleOf(name []byte) (role Role, isSure bool) {
	switch Stem(name) {
	case "x":
		return X, true
	case "y":
		return Y, true
	case "col", "column", "colonne", "c", "j":
		return X, false
	case "row", "line", "ligne", "r", "i":
		return Y, false
	case "alive", "live", "living", "vivant", "vivante":
		return State, true
	case "state", "value", "val", "status", "active", "on", "etat", "tat", "valeur":
		return State, false
	case "dead", "mort", "morte":
		return Dead, true
	case "generation", "gnration", "gen", "step", "frame":
		return Generation, true
	}
	return Other, false
}

// What programmers put before and after the word that matters in a name.
var (
	namePrefixes = []string{"is", "est", "position", "pos", "coord", "cell", "current", "grid", "board", "num", "nb"}
	nameSuffixes = []string{"position", "pos", "coordinate", "coord", "index", "idx", "count"}
)

// Stem returns the word that matters in a name: x in posX, _x and x_coord. It leaves
// out accented letters, which depend on the encoding: état is tat.
func Stem(name []byte) string {
	const longest = 32
	lowerLetter := func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}
	stem := strings.Map(lowerLetter, string(name[:min(len(name), longest)]))
	for _, prefix := range namePrefixes {
		if len(stem) > len(prefix) && strings.HasPrefix(stem, prefix) {
			return stem[len(prefix):]
		}
	}
	for _, suffix := range nameSuffixes {
		if len(stem) > len(suffix) && strings.HasSuffix(stem, suffix) {
			return stem[:len(stem)-len(suffix)]
		}
	}
	return stem
}
