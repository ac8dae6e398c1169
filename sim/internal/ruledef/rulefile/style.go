package rulefile

import (
	"strconv"
	"strings"
	"unicode"
)

// readStyle takes the names and colours. A line that makes no sense is passed over,
// since the rule runs the same without it.
func (d *Definition) readStyle(all []section) {
	const grey, red, yellow = 0x303030, 0xff0000, 0xffff00
	d.Names, d.Colours = make([]string, d.Tree.States), make([]uint32, d.Tree.States)
	d.Colours[0] = grey
	d.spread(red, yellow)
	for _, s := range all {
		colours, names := s.is("@COLORS"), s.is("@NAMES")
		for _, l := range s.lines {
			if colours {
				d.readColour(l.text)
			} else if names {
				d.readName(l.text)
			}
		}
	}
}

func (d *Definition) readColour(text string) {
	var numbers []uint32
	for _, word := range entries(text) {
		n, err := strconv.ParseUint(word, 10, 8)
		if err != nil {
			break
		}
		numbers = append(numbers, uint32(n))
	}
	rgb := func(parts []uint32) uint32 { return parts[0]<<16 | parts[1]<<8 | parts[2] }
	switch {
	case len(numbers) >= 6:
		d.spread(rgb(numbers), rgb(numbers[3:]))
	case len(numbers) >= 4 && int(numbers[0]) < len(d.Colours):
		d.Colours[numbers[0]] = rgb(numbers[1:])
	}
}

// spread colours the states from 1 to the last along a gradient.
func (d *Definition) spread(first, last uint32) {
	steps := uint32(max(1, len(d.Colours)-2))
	for i := range uint32(len(d.Colours) - 1) {
		var colour uint32
		for shift := 0; shift < 24; shift += 8 {
			colour |= (first>>shift&0xff*(steps-i) + last>>shift&0xff*i) / steps << shift
		}
		d.Colours[i+1] = colour
	}
}

func (d *Definition) readName(text string) {
	const longest = 60
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	if len(words) == 0 {
		return
	}
	state, err := strconv.ParseUint(words[0], 10, 8)
	if err != nil || int(state) >= len(d.Names) {
		return
	}
	name := []rune(strings.Join(words[1:], " "))
	d.Names[state] = string(name[:min(len(name), longest)])
}
