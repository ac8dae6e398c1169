package hrot

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"vie/sim/lazy"
)

// maxSpelling is the longest rule that Golly reads.
const maxSpelling = 2000

const number = `(\d{1,9})`

var (
	start = lazy.Regexp(`(?i)^(r\d+,|\d+,\d+,\d+,)`)
	// Kellie Evans's notation has the range, the births and the survivals.
	evansNotation = lazy.Regexp(`^` + strings.Repeat(number+`,`, 4) + number + `$`)
	// MCell's notation has an M, and one span in each list. HROT has any lists.
	listNotation = lazy.Regexp(`^R` + number + `(?:,C` + number + `)?(?:,M([01]))?,S([-.,\d]*?),B([-.,\d]*?)(?:,N(.+))?$`)
	listItem     = lazy.Regexp(`^` + number + `(?:(?:-|\.\.)` + number + `)?$`)
)

// Is reports whether a text starts as one of these rules does.
func Is(text string) bool { return start().MatchString(text) }

// Parse reads a rule, with no spaces, in any of the three notations.
func Parse(text string) (*Rule, error) {
	text = evansNotation().ReplaceAllString(strings.ToUpper(text), "R$1,C0,M1,S$4..$5,B$2..$3,NM")
	m := listNotation().FindStringSubmatch(text)
	if m == nil {
		return nil, errors.New("it is not spelled like R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45")
	}
	size, _ := strconv.Atoi(m[1])
	states, _ := strconv.Atoi(m[2])
	middle, shape := m[3], cmp.Or(m[6], "M")
	switch {
	case size < 1 || size > maxReach:
		return nil, fmt.Errorf("the range is from 1 to %d", maxReach)
	case states > 256:
		return nil, errors.New("a rule has at most 256 states")
	}
	r := &Rule{Reach: size, States: max(2, states)}
	if err := r.shape(shape); err != nil {
		return nil, err
	}
	r.measure()
	// The lists leave out a live centre unless M1 says otherwise, and then it counts 1.
	// Weights give the centre its own place, and a Gaussian's adds to that.
	centre, most := 1, r.Counts.High
	if shape[0] == 'W' || shape == "G" {
		centre = 0
	}
	if middle == "1" && shape[0] != 'W' {
		centre--
	}
	most -= centre
	if middle == "1" && shape[0] == 'W' {
		most++
	}
	survivals, err := parseList(m[4], most)
	if err != nil {
		return nil, err
	}
	births, err := parseList(m[5], most)
	if err != nil {
		return nil, err
	}
	r.births, r.survivals = births.moved(0, r.Counts), survivals.moved(centre, r.Counts)
	if r.States > 2 && r.FillsSpace() {
		return nil, errors.New("a rule with dying states cannot have B0")
	}
	if states <= 2 {
		states = 0
	}
	r.spelling, err = spell(fmt.Sprintf("R%d,C%d", size, states), middle, survivals, births, shape)
	if len(r.spelling) > maxSpelling {
		return nil, fmt.Errorf("a rule has at most %d characters", maxSpelling)
	}
	return r, err
}

func parseList(text string, most int) (Spans, error) {
	var spans []Span
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		m := listItem().FindStringSubmatch(item)
		if m == nil {
			return nil, fmt.Errorf("%.20q is not a count, nor a span of counts", item)
		}
		low, _ := strconv.Atoi(m[1])
		high, _ := strconv.Atoi(cmp.Or(m[2], m[1]))
		switch {
		case low > high:
			return nil, fmt.Errorf("the span %s runs backwards", item)
		case high > most:
			return nil, fmt.Errorf("a cell counts at most %d in this neighbourhood, not %d", most, high)
		}
		spans = append(spans, Span{low, high})
	}
	return merged(spans), nil
}

func spell(head, middle string, survivals, births Spans, shape string) (string, error) {
	switch {
	case middle != "" && len(survivals) == 1 && len(births) == 1:
		s, b := survivals[0], births[0]
		return fmt.Sprintf("%s,M%s,S%d..%d,B%d..%d,N%s", head, middle, s.Low, s.High, b.Low, b.High, shape), nil
	case middle == "1":
		return "", errors.New("with M1, S and B each take one span, such as 34..58; without it they take lists")
	case shape == "M":
		return fmt.Sprintf("%s,S%s,B%s", head, survivals, births), nil
	}
	return fmt.Sprintf("%s,S%s,B%s,N%s", head, survivals, births, shape), nil
}
