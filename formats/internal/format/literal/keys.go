package literal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/golly"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/rule"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func containsAny(letters, parts string) bool {
	return slices.ContainsFunc(strings.Fields(parts), func(part string) bool { return strings.Contains(letters, part) })
}

// isBoardKey reports whether a key is one under which programs keep a board.
func isBoardKey(key string) bool {
	letters := matrix.Letters(key)
	return containsAny(letters, "data grid gril cell board live living vivant pattern matri world state point coord rle frames generations rows") &&
		!containsAny(letters, "colo size")
}

func isDeadKey(key string) bool { return containsAny(matrix.Letters(key), "dead mort") }

// A setting is what a key beside a board can say of it.
type setting uint8

const (
	noSetting setting = iota
	nameKey
	authorKey
	generationKey
	delayKey
	widthKey
	heightKey
	sideKey // one number, or the width and the height
	ruleKey
	birthKey
	survivalKey
	edgesKey
	settings
)

var settingsByStem = func() map[string]setting {
	byStem := map[string]setting{}
	for s, stems := range [settings]string{
		nameKey: "name title nom", authorKey: "author", generationKey: "generation gen", delayKey: "birthdelay",
		widthKey: "width w cols columns largeur colonnes", heightKey: "height h rows hauteur lignes",
		sideKey: "size taille dimensions", birthKey: "birth born", survivalKey: "survive survival stay",
	} {
		for stem := range strings.FieldsSeq(stems) {
			byStem[stem] = setting(s)
		}
	}
	return byStem
}()

// settingOf returns what a member says, given the key of the object that it is in.
func settingOf(member value, outerKey string) setting {
	letters := matrix.Letters(member.name())
	inRule := strings.Contains(matrix.Letters(outerKey), "rule")
	isNumbers := member.isList() && len(member.spelled) < 200 && (member.count() == 0 || member.all(value.isScalar))
	known := settingsByStem[matrix.Stem(letters)]
	switch {
	case member.isNull() || member.isObject() || strings.HasPrefix(letters, "cell"): // cellSize is in pixels
	case (isNumbers || inRule && member.isScalar()) && (known == birthKey || inRule && letters == "b" || strings.HasPrefix(letters, "birthrule")):
		return birthKey
	case (isNumbers || inRule && member.isScalar()) && (known == survivalKey || inRule && letters == "s" || strings.HasPrefix(letters, "surviv")):
		return survivalKey
	case containsAny(letters, "rule rgle") && !strings.Contains(letters, "ruler") && member.text() != "":
		return ruleKey
	case member.isScalar() && containsAny(letters, "torus toro toric wrap periodic topolog boundar edges border"),
		member.isString() && letters == "grid" && shapeOfString(member.text()) == noBoard:
		return edgesKey
	case known == birthKey || known == survivalKey:
	case member.isScalar() || isNumbers && member.count() == 2 && known == sideKey:
		return known
	}
	return noSetting
}

// A scope is the settings of an object, with those of the objects in it that hold no board.
type scope struct {
	values [settings]*value
	rival  *value // a rule that differs from the one that is taken
	outer  *scope
}

func (s *scope) set(key setting, v value) {
	if held := s.values[key]; held == nil {
		s.values[key] = &v
	} else if key == ruleKey && held.text() != v.text() {
		s.rival = &v
	}
}

// adopt takes the settings of a part that holds no board, from the first kind on.
func (s *scope) adopt(part *scope, first setting) {
	for key := first; key < settings; key++ {
		if part.values[key] != nil {
			s.set(key, *part.values[key])
		}
	}
	s.rival = cmp.Or(s.rival, part.rival)
}

// get returns the nearest value of a setting, or nil.
func (s *scope) get(key setting) *value {
	for ; s != nil; s = s.outer {
		if s.values[key] != nil {
			return s.values[key]
		}
	}
	return nil
}

func (s *scope) number(key setting) int64 {
	v := s.get(key)
	if v == nil {
		return 0
	}
	n, isWhole := matrix.Number(v.cell())
	if !isWhole {
		return 0
	}
	return n
}

// size returns the width and the height that the keys give. Either may be 0.
func (s *scope) size() golly.Size {
	size := golly.Size{Width: s.number(sideKey), Height: s.number(sideKey)}
	if v := s.get(sideKey); v != nil && v.isList() {
		sides := slices.Collect(cellsOf(*v))
		size.Width, _ = matrix.Number(sides[0])
		size.Height, _ = matrix.Number(sides[1])
	}
	return golly.Size{Width: max(0, cmp.Or(s.number(widthKey), size.Width)), Height: max(0, cmp.Or(s.number(heightKey), size.Height))}
}

// apply gives a file its name, generation and rule. Another program may mean anything by
// these keys, so a value that makes no sense is passed over, with a warning where the board
// might run differently.
func (s *scope) apply(f *reading.File) error {
	for key, field := range map[setting]*string{nameKey: &f.Pattern.Info.Name, authorKey: &f.Pattern.Info.Author} {
		if v := s.get(key); v != nil && v.isString() {
			*field = v.text()
		}
	}
	if n := s.number(generationKey); s.get(generationKey) != nil && -sim.MaxGeneration <= n && n <= sim.MaxGeneration {
		f.Pattern.World.Generation = n
	}
	if err := s.applyRule(f); err != nil {
		return err
	}
	if v := s.get(delayKey); v != nil {
		return f.SetDelay(int(min(max(s.number(delayKey), math.MinInt32), math.MaxInt32)), v.at)
	}
	return nil
}

func (s *scope) applyRule(f *reading.File) error {
	spelled, birth, survival := s.get(ruleKey), s.get(birthKey), s.get(survivalKey)
	passOver := func(v *value) {
		if v != nil && f.Options.Rule == nil {
			f.Warnf(v.at, "%q is passed over, and the rule is %s; --rule sets another", text.Excerpt([]byte(v.name()+": "+v.text())), f.Pattern.World.Rule)
		}
	}
	var name string
	if spelled != nil && spelled.isString() {
		name = string(text.Start([]byte(spelled.text())))
	}
	// B9/S23 is a rule that is wrong, where "classic" may be no rule at all.
	_, unknown := f.Options.Tables.Parse(name)
	var err error
	switch {
	case unknown == nil || strings.ContainsAny(name, "0123456789"):
		err = f.SetRule(text.Line{At: spelled.at, Text: []byte(name)})
	case areCounts(birth) && areCounts(survival):
		err = f.SetRule(text.Line{At: birth.at, Text: []byte("B" + counts(*birth) + "/S" + counts(*survival))})
	default:
		passOver(cmp.Or(spelled, birth, survival))
	}
	for ; s != nil; s = s.outer {
		passOver(s.rival)
	}
	return err
}

// counts spells some counts of neighbours as a rule has them.
func counts(v value) string {
	if !v.isList() {
		return v.text()
	}
	return strings.Join(slices.Collect(cellsOf(v)), "")
}

// areCounts tells a list of counts from one with a 0 or 1 for each count.
func areCounts(v *value) bool {
	return v != nil && strings.Count(counts(*v), "0") <= 1 && strings.Trim(counts(*v), "012345678") == ""
}

var (
	joinedEdges = setOf("torus toroidal toric wrap wrapped wrapping wraparound periodic circular")
	fixedEdges  = setOf("bounded dead fixed finite closed")
)

// applyEdges gives a file its grid. The size is the matrix's own, or else that of the keys.
func (s *scope) applyEdges(f *reading.File) error {
	v := s.get(edgesKey)
	if v == nil {
		return nil
	}
	word, size := matrix.Letters(v.text()), s.size()
	if f.Size != nil {
		size = *f.Size
	}
	saysIfJoined := containsAny(matrix.Letters(v.name()), "torus toro toric wrap periodic")
	topology := ""
	switch _, err := rule.ParseGrid(string(text.Start([]byte(v.text())))); {
	case saysIfJoined && matrix.MeansDead(word):
		return nil
	case saysIfJoined && matrix.MeansAlive(word) || joinedEdges[word]:
		topology = "torus"
	case fixedEdges[word]:
		topology = "bounded"
	case v.isString() && err == nil:
		return f.SetGrid(v.text(), v.at)
	}
	if topology == "" || size.Width == 0 || size.Height == 0 {
		if f.Options.Grid == nil {
			f.Warnf(v.at, "%q is passed over, since it gives no grid with a size; --grid sets one", text.Excerpt([]byte(v.name()+": "+v.text())))
		}
		return nil
	}
	if f.Format == string(reading.Coordinates) {
		f.Size = &size // they count from the grid's corner
	}
	return f.SetGrid(fmt.Sprintf("%s:%dx%d", topology, size.Width, size.Height), v.at)
}
