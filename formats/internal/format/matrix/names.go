package matrix

import (
	"slices"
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
	Generation
	roles
)

// namesOfRoles has the stems of each role's names, the surest first: r is the row, unless
// there is a y beside it.
var namesOfRoles = [roles][]string{
	X:          strings.Fields("x col column colonne columna coluna colonna spalte kolom kolumna sloupec c j"),
	Y:          strings.Fields("y row line ligne fila linha riga zeile reihe rij wiersz r i"),
	State:      strings.Fields("alive live living vivant vivante viva vivo lebt lebendig state etat tat estado stato zustand status value valeur valor val active on"),
	Generation: strings.Fields("generation gnration gen iteration step frame tick"),
}

// Columns has, for each role, the index of the name that plays it, or -1.
type Columns [roles]int

// ColumnsOf finds the roles among the names of some columns, or the keys of an object.
func ColumnsOf(names []string) Columns {
	const mostNames = 64
	var stems []string
	for _, name := range names[:min(len(names), mostNames)] {
		stems = append(stems, Stem(name))
	}
	var columns Columns
	for role, known := range namesOfRoles {
		columns[role] = -1
		for _, name := range known {
			if columns[role] < 0 {
				columns[role] = slices.Index(stems, name)
			}
		}
	}
	return columns
}

// HasPlace reports whether both coordinates are named.
func (c Columns) HasPlace() bool { return c[X] >= 0 && c[Y] >= 0 }

// What programmers put before and after the word that matters in a name.
var (
	namePrefixes = strings.Fields("is position pos coord cell current grid board num nb")
	nameSuffixes = strings.Fields("position pos coordinate coord index idx count")
)

// Letters returns the letters and digits of a name, in lower case. It leaves out accented
// letters, which depend on the encoding: état is tat.
func Letters(name string) string {
	const longest = 40
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name[:min(len(name), longest)])
}

// Stem returns the word that matters in a name: x in posX, _x and x_coord.
func Stem(name string) string {
	stem := Letters(name)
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
