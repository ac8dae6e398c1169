package rulefile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"vie/sim/internal/ruledef/tree"
)

// A tableReader holds a @TABLE section while it is read.
type tableReader struct {
	states      int
	hood        neighbourhood
	symmetry    symmetry
	variables   map[string][]uint8
	transitions []transition
}

// A transition is one line of a table.
type transition struct {
	line
	inputs []tree.Set
	output uint8
	bound  []binding // by name, which settles the order of overlapping cases
}

// A binding is a variable that stands more than once in a line, and so has the same
// value in each of those places. The place after the inputs is the output.
type binding struct {
	name   string
	values []uint8
	places []int
}

func readTable(s section, memory int64) (*tree.Tree, error) {
	r := tableReader{variables: map[string][]uint8{}}
	for _, l := range s.lines {
		if err := r.read(l); err != nil {
			return nil, err
		}
	}
	if err := r.checkSettings(s.heading); err != nil {
		return nil, err
	}
	table := tree.NewTable(r.states, r.hood.cells, memory)
	var total float64
	for _, t := range r.transitions {
		total += t.cases() * float64(r.symmetry.images())
		if !table.HasRoomFor(total) {
			return nil, &Error{t.number, tree.ErrTooLarge}
		}
	}
	for _, t := range r.transitions {
		r.expand(table, t, len(t.bound))
	}
	return table.Tree()
}

func (r *tableReader) read(l line) (err error) {
	key, value, isSetting := strings.Cut(l.text, ":")
	key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
	switch {
	case !isSetting:
		return r.readBody(l)
	case len(r.variables)+len(r.transitions) > 0:
		return l.errorf("a setting must come before the first variable or transition")
	case key == "n_states":
		r.states, err = stateCount(l, value)
	case key == "neighborhood" || key == "neighbourhood":
		r.symmetry = symmetry{}
		r.hood, err = choose(l, value, neighbourhoods, neighbourhood.String)
	case key == "symmetries" && r.hood.name == "":
		return l.errorf("neighborhood must come before symmetries")
	case key == "symmetries":
		r.symmetry, err = choose(l, value, r.hood.symmetries, symmetry.String)
	default:
		return l.errorf("%.40q is not one of n_states, neighborhood, symmetries", key)
	}
	return err
}

func stateCount(l line, text string) (int, error) {
	states, err := strconv.Atoi(text)
	if err != nil || states < 2 || states > 256 {
		return 0, l.errorf("a rule has 2 to 256 states, not %.40q", text)
	}
	return states, nil
}

func (r *tableReader) checkSettings(l line) error {
	if r.states == 0 || r.symmetry.name == "" {
		return l.errorf("a table must start with n_states, neighborhood and symmetries")
	}
	return nil
}

// entries splits a line at commas and spaces.
func entries(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func (r *tableReader) readBody(l line) error {
	if err := r.checkSettings(l); err != nil {
		return err
	}
	words, wanted := entries(l.text), len(r.hood.cells)+1
	if len(words) > 0 && strings.EqualFold(words[0], "var") {
		return r.readVariable(l)
	}
	if len(words) > 0 && len(words) < wanted && r.states <= 10 && strings.Trim(words[0], "0123456789") == "" && len(words[0]) > 2 {
		words = strings.Split(words[0], "")
	}
	if len(words) < wanted {
		return l.errorf("a %s transition has %d entries, and this has %d", r.hood, wanted, len(words))
	}
	return r.readTransition(l, words[:wanted])
}

func (r *tableReader) readVariable(l line) error {
	words := entries(strings.NewReplacer("=", " ", "{", " ", "}", " ").Replace(l.text))
	if len(words) < 3 {
		return l.errorf("a variable is written like var a={0,1,2}")
	}
	var values []uint8
	var present [256]bool
	for _, word := range words[2:] {
		more, err := r.values(l, word)
		if err != nil {
			return err
		}
		for _, state := range more {
			if !present[state] {
				values = append(values, state)
			}
			present[state] = true
		}
	}
	r.variables[words[1]] = values
	return nil
}

// values returns the states that an entry stands for.
func (r *tableReader) values(l line, word string) ([]uint8, error) {
	values, ok := r.variables[word]
	if ok {
		return values, nil
	}
	state, err := strconv.Atoi(strings.TrimRight(word, ";."))
	switch {
	case err != nil:
		return nil, l.errorf("%.40q is neither a state nor a variable", word)
	case state < 0 || state >= r.states:
		return nil, l.errorf("there is no state %d: n_states is %d", state, r.states)
	}
	return []uint8{uint8(state)}, nil
}

func (r *tableReader) readTransition(l line, words []string) error {
	t := transition{line: l}
	for place, word := range words {
		values, err := r.values(l, word)
		if err != nil {
			return err
		}
		places := placesOf(word, words)
		switch {
		case len(values) > 1 && len(places) > 1 && places[0] == place:
			t.bound = append(t.bound, binding{word, values, places})
		case len(values) > 1 && len(places) == 1 && place == len(words)-1:
			return l.errorf("the new state %.40q is a variable that is not among the inputs", word)
		}
		if place < len(words)-1 {
			t.inputs = append(t.inputs, tree.SetOf(values...))
		} else {
			t.output = values[0]
		}
	}
	slices.SortFunc(t.bound, func(a, b binding) int { return strings.Compare(a.name, b.name) })
	r.transitions = append(r.transitions, t)
	return nil
}

func placesOf(word string, words []string) (places []int) {
	for place, other := range words {
		if other == word {
			places = append(places, place)
		}
	}
	return places
}

// cases returns in how many ways the bound variables can be given values.
func (t transition) cases() float64 {
	product := 1.0
	for _, b := range t.bound {
		product *= float64(len(b.values))
	}
	return product
}

// expand adds t for each value of its first so many bound variables. The first of
// them varies fastest.
func (r *tableReader) expand(table *tree.Table, t transition, unset int) {
	if !table.HasRoomFor(1) {
		return
	}
	if unset == 0 {
		r.symmetry.add(table, t.inputs, t.output)
		return
	}
	b := t.bound[unset-1]
	for _, value := range b.values {
		for _, place := range b.places {
			if place < len(t.inputs) {
				t.inputs[place] = tree.SetOf(value)
			} else {
				t.output = value
			}
		}
		r.expand(table, t, unset-1)
	}
}
