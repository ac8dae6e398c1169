package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"vie/sim"
	"vie/sim/simtest"
)

func load(t *testing.T, text string) (Config, error) {
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestTheManualsExampleIsRead(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(simtest.Root(t), "docs", "settings.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```toml")
	example, _, _ = strings.Cut(example, "```")
	c, err := load(t, example)
	if err != nil || c.Theme != "dark" || c.NewBoard.Rule != simtest.Rule("B36S23-Delay1") || c.NewBoard.Grid != simtest.Grid("T64,48") ||
		c.Speed != sim.Speed(30) || c.Density != 0.4 || !c.PauseOnSettle || !filepath.IsAbs(c.Library[0]) {
		t.Fatalf("%+v, %v", c, err)
	}
	got := [][]string{c.Bindings[0].Keys, c.Bindings[1].Keys}
	if !reflect.DeepEqual(got, [][]string{{"Enter", "p"}, {"F5"}}) {
		t.Errorf("bound %v", got)
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\ntheme = dark":                         "config.toml:2: ",
		"# theme = 1\n\ntheme = 'pink'":          `config.toml:3: no theme "pink"`,
		"\n\nascii = 'yes'":                      "config.toml:3: ",
		"[defaults]\n\nrule = 'B9/S'":            `config.toml:3: rule "B9/S"`,
		"[defaults]\nspeed = 'warp'":             `config.toml:2: "warp" is not a speed`,
		"[defaults]\ndensity = 7.0":              `config.toml:2: "7" is not a density`,
		"[defaults]\nrule='/2/3'\nbirth_delay=1": "config.toml:3: birth delay needs",
		"\ncolour = 'red'":                       `config.toml:2: there is no setting "colour"`,
		"theme='dark'\n[defaults]\ntheme='dark'": "config.toml:3: there is no setting",
		"[keys]\nrun = 3":                        "config.toml:2: give a key in quotes",
	} {
		c, err := load(t, text)
		if err == nil || !strings.HasPrefix(err.Error(), want) || !reflect.DeepEqual(c, Default()) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
