package rule

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// String returns the rule's canonical spelling, which is Golly's but for ants.
// It leaves out the birth delay.
func (r Rule) String() string {
	switch r.family {
	case Ant:
		return "ant:" + r.turns
	case Tabled:
		return r.definition.Name
	case Larger:
		return r.larger.String()
	case Marked:
		return r.markedString()
	}
	birth, survival, ok := r.lists()
	suffix := map[neighbourhood]string{hexagonal: "H", vonNeumann: "V"}[r.hood]
	switch {
	case ok && r.IsGenerations():
		return fmt.Sprintf("%s/%s/%d%s", survival, birth, r.States(), suffix)
	case ok:
		return "B" + birth + "/S" + survival + suffix
	case r.IsGenerations():
		return fmt.Sprintf("%s/%d", r.mapString(), r.States())
	}
	n := 0
	for above := range Block(8) {
		if r.table.Lives(above << 6) {
			n |= 1 << above
		}
	}
	if n%2 == 0 && r.hood == moore && r.table == wolframTable(n) {
		return fmt.Sprint("W", n)
	}
	return r.mapString()
}

// GollyName returns the name under which Golly runs r. For an ant or a birth
// delay that is the name of a rule table. Parse reads it back, delay included.
func (r Rule) GollyName() string {
	name := r.String()
	switch {
	case r.turns == "RL":
		return "Langtons-Ant"
	case r.family == Ant:
		return "LangtonsAnt_" + r.turns
	case r.delay == 0:
		return name
	case strings.HasPrefix(name, "MAP"):
		return fmt.Sprint(strings.NewReplacer("/", "_", "+", "-").Replace(name), "-Delay", r.delay)
	default:
		return fmt.Sprint(strings.ReplaceAll(name, "/", ""), "-Delay", r.delay)
	}
}

// lists returns the lists of B/S notation, if that can spell r.
func (r Rule) lists() (birth, survival string, ok bool) {
	birth, ok = r.list(0)
	survival, alsoOK := r.list(centre)
	return birth, survival, ok && alsoOK
}

func (r Rule) list(self Block) (string, bool) {
	var lives, dies [9]bool
	for b := range fullBlock + 1 {
		n := r.hood.count(b)
		if b&centre == self {
			lives[n] = lives[n] || r.table.Lives(b)
			dies[n] = dies[n] || !r.table.Lives(b)
		}
	}
	var digits []byte
	for n := range lives {
		switch {
		case lives[n] && dies[n] && r.hood == moore:
			return henselList(r.table, self)
		case lives[n] && dies[n]:
			return "", false
		case lives[n]:
			digits = append(digits, byte('0'+n))
		}
	}
	return string(digits), true
}

func (r Rule) mapString() string {
	packed := make([]byte, 2<<r.hood.size()/8)
	for b := range fullBlock + 1 {
		i := r.mapIndex(b)
		if r.table.Lives(b) {
			packed[i/8] |= 0x80 >> (i % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(packed)
}

// mapIndex returns the place of b in a MAP string, which skips the cells outside the
// neighbourhood. For a hexagonal rule of two states, and only there, Golly reads the
// south row first.
func (r Rule) mapIndex(b Block) int {
	order := [...]int{8, 7, 6, 5, 4, 3, 2, 1, 0}
	if r.hood == hexagonal && !r.IsGenerations() {
		order = [...]int{2, 1, 0, 5, 4, 3, 8, 7, 6}
	}
	index := 0
	for _, bit := range order {
		if (Block(r.hood)|centre)>>bit&1 != 0 {
			index = index<<1 | int(b>>bit&1)
		}
	}
	return index
}
