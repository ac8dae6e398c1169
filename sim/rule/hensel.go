package rule

import (
	"slices"
	"strings"
)

// Hensel notation gives a letter to each arrangement of neighbours, up to
// rotation and reflection. Five to seven neighbours take the letter of the
// arrangement of their dead neighbours.
const henselLetters = "ceaiknjqrytwz"

// arrangements returns one Block for each letter of a count of neighbours, in
// the order of henselLetters. Counts 0 and 8 have one arrangement, and no letter.
func arrangements(count int) []Block {
	switch count {
	case 0:
		return []Block{0}
	case 1:
		return []Block{0b000_000_001, 0b000_000_010}
	case 2:
		return []Block{0b000_000_101, 0b000_001_010, 0b000_000_011, 0b000_101_000, 0b000_100_001, 0b001_000_100}
	case 3:
		return []Block{
			0b001_000_101, 0b000_101_010, 0b000_001_011, 0b000_000_111, 0b001_100_010,
			0b000_001_101, 0b000_001_110, 0b001_000_110, 0b000_101_001, 0b001_100_001,
		}
	case 4:
		return []Block{
			0b101_000_101, 0b010_101_010, 0b000_001_111, 0b000_101_101, 0b001_100_011,
			0b001_000_111, 0b001_101_010, 0b001_100_110, 0b000_101_011, 0b001_100_101,
			0b001_101_001, 0b001_001_110, 0b001_101_100,
		}
	}
	blocks := arrangements(8 - count)
	for i := range blocks {
		blocks[i] ^= Block(moore)
	}
	return blocks
}

// images returns b in its eight orientations.
func images(b Block) [8]Block {
	var all [8]Block
	for i := range all {
		for bit := range 9 {
			x, y := bit%3, bit/3
			if i&1 != 0 {
				x = 2 - x
			}
			if i&2 != 0 {
				y = 2 - y
			}
			if i&4 != 0 {
				x, y = y, x
			}
			all[i] |= b >> bit & 1 << (3*y + x)
		}
	}
	return all
}

// henselList spells the births (self is 0) or the survivals (self is centre) of
// t in their shortest form. It fails if t tells two orientations apart.
func henselList(t Table, self Block) (string, bool) {
	var list strings.Builder
	for count := range 9 {
		var with, without []byte
		for i, b := range arrangements(count) {
			lives := t.Lives(b | self)
			for _, image := range images(b) {
				if t.Lives(image|self) != lives {
					return "", false
				}
			}
			if lives {
				with = append(with, henselLetters[i])
			} else {
				without = append(without, henselLetters[i])
			}
		}
		if len(with) == 0 {
			continue
		}
		slices.Sort(with)
		slices.Sort(without)
		list.WriteByte(byte('0' + count))
		switch {
		case len(without) == 0:
		case len(with) <= len(without)+1:
			list.Write(with)
		default:
			list.WriteByte('-')
			list.Write(without)
		}
	}
	return list.String(), true
}
