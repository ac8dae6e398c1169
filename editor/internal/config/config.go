// Package config reads the optional settings file. It knows nothing of the
// editor, which checks the key bindings itself.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/adrg/xdg"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/rule"
)

// DefaultDensity is the share of cells that a random fill brings to life.
const DefaultDensity = 0.51

// A Config is a person's settings.
type Config struct {
	Theme         string
	ASCII         bool
	Graphics      string
	Library       []string  // folders and zip archives of patterns
	NewBoard      sim.World // the rule and grid of an empty editor
	RuleChosen    bool      // whether the person named that rule
	Speed         sim.Speed
	Density       float64
	PauseOnSettle bool
	Bindings      []Binding
}

// A Binding gives an action its keys.
type Binding struct {
	Action string // its name, and any argument
	Keys   []string
	Where  string // the file and line, for errors
}

// Default returns the settings that apply without a file.
func Default() Config { return Config{NewBoard: sim.NewWorld(), Density: DefaultDensity} }

// Themes returns the names of the editor's themes, the default first.
func Themes() []string { return []string{"terminal", "dark", "light"} }

// CheckTheme fails unless a name is one of Themes, or empty for the default.
func CheckTheme(name string) error {
	if name != "" && !slices.Contains(Themes(), name) {
		return fmt.Errorf("no theme %q; there are %s", name, strings.Join(Themes(), ", "))
	}
	return nil
}

// GraphicsKinds returns the ways to draw the far zooms in pixels, the default first.
func GraphicsKinds() []string { return []string{"auto", "kitty", "sixel", "off"} }

// CheckGraphics fails unless a name is one of GraphicsKinds, or empty for the default.
func CheckGraphics(name string) error {
	if name != "" && !slices.Contains(GraphicsKinds(), name) {
		return fmt.Errorf("no graphics %q; there are %s", name, strings.Join(GraphicsKinds(), ", "))
	}
	return nil
}

// Path returns where the file is looked for.
func Path() string { return filepath.Join(xdg.ConfigHome, "vie", "config.toml") }

// PatternsFolder returns where the person's own patterns are kept.
func PatternsFolder() string { return filepath.Join(xdg.DataHome, "vie", "patterns") }

// ScriptsFolder returns where scripts are found by name.
func ScriptsFolder() string { return filepath.Join(xdg.DataHome, "vie", "scripts") }

// RecoveryFolder returns where unsaved work is kept.
func RecoveryFolder() string { return filepath.Join(xdg.StateHome, "vie") }

type file struct {
	Theme    string
	ASCII    bool
	Graphics string
	Library  []string
	Defaults struct {
		Rule, Grid    string
		BirthDelay    int `toml:"birth_delay"`
		Speed         toml.Primitive
		Density       float64
		PauseOnSettle bool `toml:"pause_on_settle"`
	}
	Keys map[string]toml.Primitive
}

// Load reads a file, which need not exist. With an error it returns the defaults.
func Load(path string) (Config, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	} else if err != nil {
		return Default(), err
	}
	r := reader{name: filepath.Base(path), text: strings.TrimPrefix(string(text), "\ufeff")}
	c := r.read(filepath.Dir(path))
	if r.err != nil {
		return Default(), r.err
	}
	return c, nil
}

type reader struct {
	name, text string
	from       int // where to start looking for a key
	meta       toml.MetaData
	err        error // the first mistake
}

func (r *reader) read(folder string) Config {
	c := Default()
	var f file
	f.Defaults.Rule, f.Defaults.Density = "Life", c.Density
	var err error
	r.meta, err = toml.Decode(r.text, &f)
	if err != nil {
		// The library's errors all name a line, but only some as a field.
		where := regexp.MustCompile(`^toml: line (\d+)(?: \(last key "[^"]*"\))?`)
		r.err = errors.New(where.ReplaceAllString(err.Error(), r.name+":$1"))
		return c
	}
	c.Theme, c.ASCII, c.Density, c.PauseOnSettle = f.Theme, f.ASCII, f.Defaults.Density, f.Defaults.PauseOnSettle
	r.check("theme", CheckTheme(f.Theme))
	c.Graphics, c.RuleChosen = f.Graphics, r.meta.IsDefined("defaults", "rule")
	r.check("graphics", CheckGraphics(f.Graphics))
	_, err = words.ParseDensity(fmt.Sprint(c.Density))
	r.check("density", err)
	name, suffix := rule.Split(f.Defaults.Rule)
	c.NewBoard.Grid, err = rule.ParseGrid(cmp.Or(f.Defaults.Grid, suffix))
	r.check("grid", err)
	start, err := rule.Parse(name)
	r.check("rule", err)
	if err == nil {
		start, err = start.WithDelay(f.Defaults.BirthDelay)
		r.check("birth_delay", err)
		c.NewBoard = c.NewBoard.WithRule(start)
	}
	if r.meta.IsDefined("defaults", "speed") {
		c.Speed, err = r.speed(f.Defaults.Speed)
		r.check("speed", err)
	}
	for _, path := range f.Library {
		rest, inHome := strings.CutPrefix(path, "~/")
		if inHome {
			path = filepath.Join(xdg.Home, rest)
		} else if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		c.Library = append(c.Library, path)
	}
	for _, action := range slices.Sorted(maps.Keys(f.Keys)) {
		c.Bindings = append(c.Bindings, r.binding(action, f.Keys[action]))
	}
	for _, key := range r.meta.Undecoded() {
		if len(key) > 1 { // its name may be a right one, in the wrong table
			r.from = max(0, strings.Index(r.text, "["+key[0]))
		}
		r.check(key[len(key)-1], fmt.Errorf("there is no setting %q", key.String()))
	}
	return c
}

func (r *reader) speed(value toml.Primitive) (sim.Speed, error) {
	var text string
	var number float64
	if r.meta.PrimitiveDecode(value, &number) == nil {
		text = fmt.Sprint(number)
	} else if err := r.meta.PrimitiveDecode(value, &text); err != nil {
		return 0, errors.New(`a speed is a number or "max"`)
	}
	return words.ParseSpeed(text)
}

func (r *reader) binding(action string, value toml.Primitive) Binding {
	b := Binding{Action: action, Where: r.where(action)}
	var key string
	if r.meta.PrimitiveDecode(value, &key) == nil {
		b.Keys = []string{key}
	} else if r.meta.PrimitiveDecode(value, &b.Keys) != nil {
		r.check(action, errors.New("give a key in quotes, or a list of them"))
	}
	return b
}

func (r *reader) check(key string, err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("%s: %w", r.where(key), err)
	}
}

// where finds the line that sets a key or opens a table.
func (r *reader) where(key string) string {
	setting := regexp.MustCompile(`(?im)^[^#\n]*?(^|[\s.{,\["'])` + regexp.QuoteMeta(key) + `["']?\s*[=\]]`)
	at := setting.FindStringIndex(r.text[r.from:])
	if at != nil {
		return fmt.Sprintf("%s:%d", r.name, 1+strings.Count(r.text[:r.from+at[1]], "\n"))
	}
	return r.name
}
