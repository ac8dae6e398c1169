package nested

import (
	"bytes"
	"math"
	"slices"

	"vie/formats/internal/format/values"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/rule"
)

// keys are what an object says of a board in it. Another program may mean anything
// by these names, so a value that makes no sense is passed over, with a warning
// where the board would run differently.
type keys struct {
	byMeaning map[string]value
	outer     *keys
}

// meaningOfKey returns the key of a save, or "width", "side" or "shape", that another program's key stands for.
func meaningOfKey(key []byte) string {
	if text.StartsWith(key, "cell") { // cellSize is in pixels
		return ""
	}
	name := values.Stem(key)
	switch name {
	case "name", "author", "rule", "grid", "generation", "width", "shape":
		return name
	case "birthdelay":
		return "birth_delay"
	case "title", "nom":
		return "name"
	case "rules", "rulestring":
		return "rule"
	case "gen":
		return "generation"
	case "w", "cols", "columns", "largeur", "colonnes":
		return "width"
	case "size", "taille", "dimensions":
		return "side"
	}
	return ""
}

func keysOf(object value, outer *keys) *keys {
	byMeaning := map[string]value{}
	for item := range object.items() {
		meaning := meaningOfKey(item.key)
		if meaning != "" {
			byMeaning[meaning] = item
		}
	}
	if len(byMeaning) == 0 {
		return outer
	}
	return &keys{byMeaning, outer}
}

// get returns the nearest value that has a meaning.
func (k *keys) get(meaning string) (value, bool) {
	for ; k != nil; k = k.outer {
		v, found := k.byMeaning[meaning]
		if found {
			return v, true
		}
	}
	return value{}, false
}

func (k *keys) number(meaning string) (int64, bool) {
	v, found := k.get(meaning)
	if !found || v.isList() {
		return 0, false
	}
	return values.Number(v.cell())
}

func (k *keys) text(meaning string) (value, bool) {
	v, found := k.get(meaning)
	return v, found && v.isString() && len(v.cell()) > 0
}

// longestSize is more text than a size takes. A width is looked up for every list.
const longestSize = 200

// width returns the width of the board, or 0.
func (k *keys) width() int64 {
	width, found := k.number("width")
	if found {
		return width
	}
	shape, found := k.get("shape")
	if found {
		return numberAt(shape, 1) // NumPy's is the height first
	}
	side, found := k.get("side")
	switch {
	case found && side.isObject() && len(side.spelled) <= longestSize:
		return keysOf(side, nil).width()
	case found && side.isList():
		return numberAt(side, 0)
	}
	width, _ = k.number("side")
	return width
}

// numberAt returns one of the two numbers in a short list, or 0.
func numberAt(list value, index int) int64 {
	if !list.isList() || len(list.spelled) > longestSize {
		return 0
	}
	items := slices.Collect(list.items())
	if len(items) != 2 {
		return 0
	}
	n, _ := values.Number(items[index].cell())
	return n
}

// apply gives a file its name, rule, grid and generation.
func (k *keys) apply(f *reading.File, boardAt int) error {
	name, found := k.text("name")
	if found {
		f.Pattern.Info.Name = string(name.content())
	}
	author, found := k.text("author")
	if found {
		f.Pattern.Info.Author = string(author.content())
	}
	generation, found := k.number("generation")
	if found && -sim.MaxGeneration <= generation && generation <= sim.MaxGeneration {
		f.Pattern.World.Generation = generation
	}
	if err := k.applyRule(f); err != nil {
		return err
	}
	grid, found := k.text("grid")
	if !found || grid.at == boardAt {
		return nil
	}
	spelled := string(text.Start(grid.content()))
	if _, err := rule.ParseGrid(spelled); err != nil {
		f.Warnf(grid.at, `"grid" is passed over: %s`, text.OneLine(err.Error()))
		return nil
	}
	return f.SetGrid(spelled, grid.at)
}

func (k *keys) applyRule(f *reading.File) error {
	spelled, found := k.get("rule")
	if found && len(spelled.cell()) > 0 {
		_, err := rule.Parse(string(text.Start(spelled.content())))
		// B9/S23 is a rule that is wrong, where "classic" may be no rule at all.
		isRule := spelled.isString() && (err == nil || bytes.ContainsAny(spelled.spelled, "0123456789"))
		if isRule {
			if err := f.SetRule(text.Line{At: spelled.at, Text: spelled.content()}); err != nil {
				return err
			}
		} else if f.Options.Rule == nil {
			f.Warnf(spelled.at, "%q is no rule that vie knows, so the pattern is read as Life; --rule sets another", text.Excerpt(spelled.content()))
		}
	}
	delay, _ := k.get("birth_delay")
	generations, _ := k.number("birth_delay")
	return f.SetDelay(int(min(max(generations, math.MinInt32), math.MaxInt32)), delay.at)
}
