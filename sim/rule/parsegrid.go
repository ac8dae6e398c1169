package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"vie/sim/lazy"
)

// topologyLetters holds Golly's letter for each Topology, by its value.
const topologyLetters = " TPKCS"

var gridShape = lazy.Regexp(`^([TPKCS])(\d+)(\*?)([+-]\d+)?(?:[,X](\d+)(\*?)([+-]\d+)?)?$`)

// ParseGrid reads infinite, torus:WxH, bounded:WxH, or one of Golly's suffixes.
// The empty string is the infinite plane.
func ParseGrid(text string) (Grid, error) {
	g, err := parseGrid(strings.ToUpper(strings.Join(strings.Fields(text), "")))
	if err != nil {
		return Grid{}, fmt.Errorf("grid %q: %w", strings.TrimSpace(text), err)
	}
	return g, nil
}

func parseGrid(text string) (Grid, error) {
	text = strings.TrimPrefix(text, ":")
	if text == "" || text == "INFINITE" {
		return Grid{}, nil
	}
	suffix := strings.NewReplacer("TORUS:", "T", "TOROIDAL:", "T", "BOUNDED:", "P", "×", "X").Replace(text)
	m := gridShape().FindStringSubmatch(suffix)
	if m == nil {
		return Grid{}, errors.New("write infinite, torus:WxH, bounded:WxH, or a Golly suffix such as K40*,20")
	}
	if m[5] == "" {
		m[5] = m[2]
	}
	// A number that is too long parses as the largest, and so fails the checks.
	number := func(s string) int64 { n, _ := strconv.ParseInt(s, 10, 64); return n }
	g := Grid{
		topology: Topology(strings.Index(topologyLetters, m[1])),
		width:    number(m[2]), height: number(m[5]),
		shiftX: number(m[4]), shiftY: number(m[7]),
		twistX: m[3] != "",
	}
	if strings.Contains(text, ":") && (g.width == 0 || g.height == 0) {
		return g, errors.New("a side is at least 1; a tube is spelled T0,68")
	}
	if strings.Contains(text, ":") && strings.Contains(text, ",0") { // torus:1,024 is not 1x24
		return g, errors.New("write the sides without a comma for the thousands, as in torus:1024x768")
	}
	if err := g.check(m[6] != ""); err != nil {
		return g, err
	}
	return g.canonical(), nil
}

func (g Grid) check(twistY bool) error {
	endless, shifted := g.width == 0 || g.height == 0, g.shiftX != 0 || g.shiftY != 0
	switch {
	case g.width > MaxSide || g.height > MaxSide:
		return errors.New("a side is at most 2,000,000,000")
	case (g.twistX || twistY) && g.topology != Klein, g.twistX && twistY:
		return errors.New("only a Klein bottle takes a *, and on one side")
	case endless && g.topology != Torus && g.topology != Bounded:
		return errors.New("only a torus or a bounded grid can have an endless side")
	case g.topology == Sphere && g.width != g.height:
		return errors.New("a sphere's sides are equal")
	case shifted && (endless || g.topology != Torus && g.topology != Klein):
		return errors.New("only a finite torus or a Klein bottle takes a shift")
	case g.shiftX != 0 && g.shiftY != 0:
		return errors.New("only one side can be shifted")
	case g.topology == Klein && shifted && g.twistX != (g.shiftX != 0):
		return errors.New("a Klein bottle's shift goes on its twisted side")
	}
	return nil
}

func (g Grid) canonical() Grid {
	if g.width == 0 && g.height == 0 {
		return Grid{}
	}
	reduce := func(shift, size int64) int64 {
		switch {
		case shift == 0 || shift%size == 0:
			return 0
		case g.topology == Klein: // every shift is the same as 1, or as 0 on an odd side
			return 1 - size%2
		}
		return shift % size
	}
	g.shiftX, g.shiftY = reduce(g.shiftX, g.width), reduce(g.shiftY, g.height)
	return g
}
