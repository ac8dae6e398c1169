package rule

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"vie/sim/internal/ruledef/hrot"
	"vie/sim/internal/ruledef/rulefile"
	"vie/sim/lazy"
)

// ErrUnsupported is wrapped by the error for a rule of a family that vie does
// not run, such as Investigator, and for a name that only a table could define.
var ErrUnsupported = errors.New("vie does not run it")

// Parse reads a rule in any of its spellings, or the name of a preset or of a
// built-in table. For any other name the error wraps a MissingError.
func Parse(text string) (Rule, error) {
	r, err := parse(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return Rule{}, fmt.Errorf("rule %q: %w", strings.TrimSpace(text), err)
	}
	return r, nil
}

// Split separates a rule from the grid suffix that may follow it after a colon.
func Split(text string) (rule, grid string) {
	text = strings.TrimSpace(text)
	skip := 0
	if strings.HasPrefix(strings.ToLower(text), "ant:") {
		skip = len("ant:")
	}
	rule, grid, _ = strings.Cut(text[skip:], ":")
	return text[:skip] + rule, grid
}

var (
	delayName   = lazy.Regexp(`(?i)^(.+)-delay(\d{1,9})$`)
	wolframName = lazy.Regexp(`^w(\d{1,9})$`)
)

func parse(text string) (Rule, error) {
	lower := strings.ToLower(text)
	m := delayName().FindStringSubmatch(text)
	if m != nil {
		r, err := parse(m[1])
		if err != nil {
			return r, err
		}
		delay, _ := strconv.Atoi(m[2])
		return r.WithDelay(delay)
	}
	r, marked, err := parseMarked(text)
	if marked {
		return r, err
	}
	for _, prefix := range []string{"ant:", "langtonsant_"} {
		turns, ok := strings.CutPrefix(lower, prefix)
		if ok {
			return parseAnt(strings.ToUpper(turns))
		}
	}
	m = wolframName().FindStringSubmatch(lower)
	if m != nil {
		n, _ := strconv.Atoi(m[1])
		if n > 254 || n%2 != 0 {
			return Rule{}, errors.New("a Wolfram rule is an even number from 0 to 254")
		}
		return Rule{hood: moore, table: wolframTable(n)}, nil
	}
	if spelling, found := fromCatagolue(lower); found {
		return parseLarger(spelling)
	}
	switch {
	case text == "":
		return Rule{}, errors.New("it is empty; Life is B3/S23")
	case len(text) > 3 && strings.EqualFold(text[:3], "map"):
		return parseMap(text[3:])
	case hrot.Is(text):
		return parseLarger(text)
	}
	d := rulefile.Builtin(text)
	if d != nil {
		return tableRule(d), nil
	}
	r, ok := ruleNamed(lower)
	if ok {
		return r, nil
	}
	r, err = parseLists(lower)
	if err == nil {
		return r, nil
	}
	for _, family := range otherFamilies {
		if family.shape().MatchString(lower) {
			return Rule{}, fmt.Errorf("it is %s, and %w", family.name, ErrUnsupported)
		}
	}
	if errors.Is(err, errNoLists) && !strings.Contains(text, "/") {
		return Rule{}, &MissingError{text}
	}
	return Rule{}, err
}

var errNoLists = errors.New("it is not spelled like B3/S23 or 345/2/4")

// otherFamilies are those that other programs run, so that each is refused by name.
var otherFamilies = []struct {
	name  string
	shape func() *regexp.Regexp
}{
	{"a Margolus rule", lazy.Regexp(`^m(s,d)?\d+([,;]\d+){15}$`)},
	{"a partitioned rule", lazy.Regexp(`^2pca4,`)},
	{"a three-dimensional rule", lazy.Regexp(`^3d[\d,.]*/`)},
	{"an alternating rule", lazy.Regexp(`/.*\|.*/`)},
	{"a triangular rule", lazy.Regexp(`^b[\dxyz]*/s[\dxyz]*l[eviobr]?$`)},
	{"a BSFKL rule", lazy.Regexp(`^b\d*[/_]?s\d*[/_]?f\d*[/_]?k\d*[/_]?l\d*$`)},
	{"an isotropic hexagonal rule", lazy.Regexp(`^b.*\d-?[omp].*h$`)},
}

func parseAnt(turns string) (Rule, error) {
	if len(turns) < 2 || len(turns) > 16 || strings.Trim(turns, "LRUN") != "" {
		return Rule{}, errors.New("an ant has 2 to 16 turns, each L, R, U or N")
	}
	return Rule{family: Ant, turns: turns}, nil
}

// wolframTable grows an elementary automaton downward, one row a generation.
func wolframTable(n int) Table {
	return tabulate(func(b Block) bool { return b&centre != 0 || n>>(b>>6)&1 != 0 })
}

func parseMap(text string) (Rule, error) {
	for _, hood := range []neighbourhood{moore, hexagonal, vonNeumann} {
		length := base64.RawStdEncoding.EncodedLen(2 << hood.size() / 8)
		if len(text) < length {
			continue
		}
		rest := strings.TrimPrefix(text[length:], "==")
		states, isGenerations := strings.CutPrefix(rest, "/")
		if rest != "" && (!isGenerations || len(states) > 3) {
			continue
		}
		packed, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("_", "/", "-", "+").Replace(text[:length]))
		if err != nil {
			return Rule{}, errors.New("what follows MAP is not base64")
		}
		r := Rule{hood: hood, table: Table{uint64(packed[0] >> 7)}} // B0 alone, for withStates
		if isGenerations {
			r, err = r.withStates(states)
		}
		r.table = tabulate(func(b Block) bool {
			i := r.mapIndex(b)
			return packed[i/8]&(0x80>>(i%8)) != 0
		})
		return r, err
	}
	return Rule{}, errors.New("MAP takes 86, 22 or 6 base64 characters")
}

func (r Rule) withStates(text string) (Rule, error) {
	states, err := strconv.Atoi(text)
	switch {
	case err != nil || states < 2 || states > 256:
		return r, errors.New("a Generations rule has 2 to 256 states")
	case states > 2 && r.table.Lives(0):
		return r, errors.New("a Generations rule cannot have B0")
	}
	r.decay = states - 2
	return r, nil
}

const list = `((?:\d-?[a-z]*?)*)`

// Each spelling names the places of the births, survivals and states among its
// groups. The last group is the neighbourhood's letter.
var spellings = []struct {
	shape                   func() *regexp.Regexp
	birth, survival, states int
}{
	{lazy.Regexp(`^b` + list + `(?:[/_]?s|[/_])` + list + `(?:[/_][cg]?(\d+))?([hv]?)$`), 1, 2, 3},
	{lazy.Regexp(`^s` + list + `(?:[/_]?b|[/_])` + list + `(?:[/_][cg]?(\d+))?([hv]?)$`), 2, 1, 3},
	{lazy.Regexp(`^` + list + `[/_]b?` + list + `(?:[/_][cg]?(\d+))?([hv]?)$`), 2, 1, 3},
	{lazy.Regexp(`^` + list + `[/_]s` + list + `(?:[/_][cg]?(\d+))?([hv]?)$`), 1, 2, 3},
	{lazy.Regexp(`^g(\d+)[/_]?b` + list + `[/_]?s` + list + `([hv]?)$`), 2, 3, 1},
	{lazy.Regexp(`^b` + list + `()()([hv]?)$`), 1, 2, 3},
	{lazy.Regexp(`^s` + list + `()()([hv]?)$`), 2, 1, 3},
}

func parseLists(text string) (Rule, error) {
	for _, spelling := range spellings {
		m := spelling.shape().FindStringSubmatch(text)
		if m == nil {
			continue
		}
		r := Rule{hood: map[string]neighbourhood{"": moore, "h": hexagonal, "v": vonNeumann}[m[4]]}
		births, err := r.hood.parseList(m[spelling.birth])
		if err != nil {
			return r, err
		}
		survivals, err := r.hood.parseList(m[spelling.survival])
		if err != nil {
			return r, err
		}
		r.table = tabulate(func(b Block) bool {
			if b&centre != 0 {
				return survivals.Lives(b &^ centre)
			}
			return births.Lives(b)
		})
		states := m[spelling.states]
		if states != "" {
			return r.withStates(states)
		}
		return r, nil
	}
	return Rule{}, errNoLists
}

var listItem = lazy.Regexp(`(\d)(-?)([a-z]*)`)

// parseList returns the arrangements of neighbours that a list such as 2-a3 names.
func (n neighbourhood) parseList(text string) (Table, error) {
	var named [fullBlock + 1]bool
	for _, m := range listItem().FindAllStringSubmatch(text, -1) {
		count, except, letters := int(m[1][0]-'0'), m[2] != "", m[3]
		switch {
		case count > n.size():
			return Table{}, fmt.Errorf("a cell has at most %d neighbours, not %d", n.size(), count)
		case letters == "":
			for b := range fullBlock + 1 {
				named[b] = named[b] || n.count(b) == count
			}
			continue
		case n != moore:
			return Table{}, fmt.Errorf("it has Hensel letters outside the Moore neighbourhood, and %w", ErrUnsupported)
		}
		blocks := arrangements(count)
		known := henselLetters[:len(blocks)]
		wrong := strings.Trim(letters, known)
		if wrong != "" || len(blocks) == 1 {
			return Table{}, fmt.Errorf("%d neighbours have no arrangement %q", count, (wrong + letters)[:1])
		}
		for i, b := range blocks {
			if strings.Contains(letters, known[i:i+1]) != except {
				for _, image := range images(b) {
					named[image] = true
				}
			}
		}
	}
	return tabulate(func(b Block) bool { return named[b] }), nil
}
