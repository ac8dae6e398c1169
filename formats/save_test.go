package formats_test

import (
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

// version1Saves spells out what each file in testdata/v1 holds. Those files stand
// for the saves that people have: never write them again.
func version1Saves() map[string]formats.Pattern {
	n := board.CountOf
	on := func(rule, grid string, cells board.Board) formats.Pattern {
		return formats.Pattern{World: sim.World{Rule: simtest.Rule(rule), Grid: simtest.Grid(grid), Board: cells}}
	}
	glider := simtest.Board(".O. ..O OOO")
	square := board.Solid(board.Span(at(-1024, -1023), at(1023, 1024)), 1)

	ants := on("ant:LRRL", "", simtest.Board("O2 3."))
	ants.World.Ants = []board.Ant{{At: at(5, -2), Heading: board.West}, {At: at(1, 0), Heading: board.South}, {At: at(1, 0), Heading: board.East}}
	b0 := on("B03/S23", "", glider)
	b0.World.Generation = 7
	far := on("Life", "", board.Board{}.Set(at(-board.Limit, board.Limit), 1).Set(at(board.Limit, -board.Limit), 1))
	far.World.Generation, far.Speed = sim.MaxGeneration, sim.FlatOut

	whole := on("Life", "", glider)
	whole.World.Generation, whole.World.Births, whole.World.Deaths = 8, n(2), n(3)
	whole.Info = sim.Info{Name: `Planeur "n° 1"`, Author: "Hélène", Comments: []string{"One <line>.", "", "Another."}}
	whole.Speed = 0.25
	whole.Fate = sim.Fate{Outcome: sim.Cycle, Since: 3, Rough: true, Period: 4, Drift: at(1, -1)}
	whole.History = []sim.Sample{
		{Generation: 0, Population: board.Centred(1<<40, 1<<40).Area()},
		{Generation: 8, Population: n(5), Births: n(2), Deaths: n(3), Nascent: n(7), Dying: n(9)},
	}
	whole.View = &formats.View{
		Cursor: at(3, -4), Centre: at(-50, 60), Zoom: 5, Overlays: []string{"grid", "age"},
		Fill: formats.Fill{Density: 0.51, Width: 64, Height: 32, Seed: math.MaxUint64},
	}
	labelled := on("Life", "", simtest.Board("OOO"))
	labelled.Info.Comments, labelled.Speed = []string{`[[ LABEL 2 0 16 "a row" ]]`}, 10
	labelled.View = &formats.View{Cursor: at(2, 0), Centre: at(1, 0), Zoom: -1, Overlays: []string{"hide-labels"}, Fill: formats.Fill{Density: 0.51}}
	ran := func(from, to formats.Pattern) formats.Pattern {
		to.Origin, to.World.Generation = &from.World, 140
		return to
	}
	midRun := on("B3S23-Delay2", "", simtest.Board("O23"))
	midRun.World.Generation, midRun.World.Births, midRun.World.Deaths = 5, n(2), n(3)
	table := formats.Pattern{World: sim.World{Rule: drift(), Board: simtest.Board("O.2")}}

	return map[string]formats.Pattern{
		"empty":            on("Life", "", board.Board{}),
		"plain":            on("Life", "", glider),
		"isotropic":        on("B3/S2-i34q", "", glider),
		"hexagonal":        on("B2/S34H", "", glider),
		"map":              on("MAPAgYKGA", "", glider),
		"delay":            on("B3S234-Delay3", "", simtest.Board("O23 4.O")),
		"generations":      on("345/2/4", "", simtest.Board("O23 3.O")),
		"b0":               b0,
		"ants":             ants,
		"ants-gone":        on("ant:RL", "bounded:8x8", glider),
		"torus":            on("Life", "torus:24x18", glider),
		"bounded":          on("Life", "bounded:7x9", glider),
		"tube":             on("Life", "T0,68", glider),
		"shifted-torus":    on("Life", "T30+7,20", glider),
		"klein":            on("Life", "K40*,20", glider),
		"cross-surface":    on("Life", "C40,20", glider),
		"sphere":           on("Life", "S30", glider),
		"far":              far,
		"macrocell":        on("Life", "", square.Set(at(3, 4), 0)),
		"macrocell-states": on("B3S23-Delay2", "", square.Set(at(3, 4), 3)),
		"labelled":         labelled,
		"whole":            whole,
		"history":          on("LifeHistory", "", simtest.Board("O23 456")),
		"super":            on("B36/S23Super", "torus:24x18", simtest.Board("O78 9.6")),
		"wireworld":        on("WireWorld", "", simtest.Board(".2O. 3..3 .33.")),
		"table":            table,
		"larger":           on("R5,C0,M1,S34..58,B34..45,NM-Delay2", "bounded:40x30", simtest.Board("O23")),
		"hrot":             on("R2,C4,S0,4-7,B3,N+", "", simtest.Board("O23")),
		"origin":           ran(on("Life", "", simtest.Board("......O. OO...... .O...OOO")), on("Life", "", board.Board{})),
		"origin-ants":      ran(ants, on("ant:LRRL", "", glider)),
		"origin-macrocell": ran(on("Life", "", square), on("Life", "", glider)),
		"origin-rule":      ran(midRun, on("B36/S23", "torus:24x18", glider)),
		"origin-table":     ran(table, on("Life", "", glider)),
	}
}

func samePattern(a, b formats.Pattern) bool {
	if a.Origin != nil && b.Origin != nil && samePattern(formats.Pattern{World: *a.Origin}, formats.Pattern{World: *b.Origin}) {
		a.Origin = b.Origin
	}
	sameCells := a.World.SameCells(b.World)
	a.World.Board, a.World.Ants = b.World.Board, b.World.Ants
	return sameCells && reflect.DeepEqual(a, b)
}

func TestVersion1SavesOpenWhole(t *testing.T) {
	saves := version1Saves()
	files, err := os.ReadDir("testdata/v1")
	if err != nil || len(files) != len(saves) {
		t.Fatalf("%d files for %d saves, with the error %v", len(files), len(saves), err)
	}
	for name, want := range saves {
		got, report := decode(t, readFile(t, "testdata/v1/"+name+".vie.json"), formats.Options{})
		if !samePattern(got, want) || len(report.Warnings) > 0 {
			t.Errorf("%s opens as\n%+v, with %q; want\n%+v", name, got, report.Warnings, want)
		}
		again, _ := decode(t, encode(t, want, formats.JSON), formats.Options{})
		if !samePattern(again, want) {
			t.Errorf("%s is saved as\n%+v, want\n%+v", name, again, want)
		}
	}
}

// strictSchema returns a check against the schema, which also refuses any key that
// the schema leaves out.
func strictSchema(t *testing.T) func(text string) error {
	t.Helper()
	text := strings.ReplaceAll(readFile(t, "../docs/vie.schema.json"), `"properties":`, `"additionalProperties": false, "properties":`)
	source, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("vie.schema.json", source) != nil {
		t.Fatal("the schema cannot be read:", err)
	}
	schema := compiler.MustCompile("vie.schema.json")
	return func(text string) error {
		save, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		return schema.Validate(save)
	}
}

func TestSavesFollowTheSchema(t *testing.T) {
	validate := strictSchema(t)
	for name, p := range version1Saves() {
		for _, text := range []string{encode(t, p, formats.JSON), readFile(t, "testdata/v1/"+name+".vie.json")} {
			if err := validate(text); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	if validate(`{"format": "vie", "version": 1, "cells": [[1]]}`) == nil {
		t.Error("the schema takes a cell without a y")
	}
}

func TestAnySettingsCanBeSaved(t *testing.T) {
	validate := strictSchema(t)
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), -1}))
	simtest.Check(t, func(t *rapid.T) {
		p := pattern("OOO")
		p.Info.Name, p.Speed = rapid.String().Draw(t, "name"), sim.Speed(number.Draw(t, "speed"))
		p.View = &formats.View{
			Cursor: at(rapid.Int64().Draw(t, "x"), 0), Zoom: rapid.Int().Draw(t, "zoom"),
			Fill: formats.Fill{Density: number.Draw(t, "density"), Width: rapid.Int64().Draw(t, "width")},
		}
		var out strings.Builder
		if _, err := formats.Encode(t.Context(), &out, p, formats.JSON, 0); err != nil {
			t.Fatal(err)
		}
		if err := validate(out.String()); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAnotherRuleForgetsTheFate(t *testing.T) {
	p, _ := decode(t, readFile(t, "testdata/v1/whole.vie.json"), withRule("B2/S"))
	if p.Fate != (sim.Fate{}) {
		t.Errorf("the fate is %+v", p.Fate)
	}
}
