package formats_test

import (
	"strings"
	"testing"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// afterRunning returns a world at a later generation, with itself as the origin.
func afterRunning(t *testing.T, origin sim.World, generations int64) formats.Pattern {
	t.Helper()
	return formats.Pattern{World: advance(t, origin, generations), Origin: &origin}
}

func TestASaveKeepsTheBoardAsItWasBeforeItRan(t *testing.T) {
	validate := strictSchema(t)
	ant := sim.World{Rule: simtest.Rule("ant:RLR"), Board: simtest.Board("O2"), Generation: 5, Ants: []board.Ant{{At: at(3, 1), Heading: board.West}}}
	huge := sim.NewWorld()
	huge.Board = board.Solid(board.Centred(2000, 2000), 1)
	for name, origin := range map[string]sim.World{
		"a pattern that dies": pattern("......O. OO...... .O...OOO").World,
		"an ant":              ant,
		"a tree":              huge,
	} {
		p := afterRunning(t, origin, 140)
		text := encode(t, p, formats.JSON)
		got, report := decode(t, text, formats.Options{})
		if got.Origin == nil || !sameWorld(*got.Origin, origin) || !sameWorld(got.World, p.World) || len(report.Warnings) > 0 {
			t.Errorf("%s comes back as %+v, with %q", name, got, report.Warnings)
		}
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnOriginThatLeadsNowhereIsNotSaved(t *testing.T) {
	p := pattern("OOO")
	p.Origin = new(p.World)
	text := encode(t, p, formats.JSON)
	if strings.Contains(text, "origin") {
		t.Errorf("the save is\n%s", text)
	}
}

func TestAnOriginKeepsTheRuleAndGridThatItHad(t *testing.T) {
	validate := strictSchema(t)
	delayed, _ := rule.Life().WithDelay(2)
	const blinking = "@RULE Blinking\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n"
	table, err := rule.ParseTable("Blinking", blinking, 1<<26)
	if err != nil {
		t.Fatal(err)
	}
	for _, first := range []rule.Rule{rule.Life(), delayed, table, simtest.Rule("WireWorld"), simtest.Rule("ant:RL")} {
		origin := pattern("OOOOOOOOO").World.WithRule(first)
		p := afterRunning(t, origin, 1)
		small, _ := rule.ParseGrid("torus:4x4")
		p.World, _ = p.World.WithRule(simtest.Rule("B2/S")).WithGrid(small)
		text := encode(t, p, formats.JSON)
		got, report := decode(t, text, formats.Options{})
		if got.Origin == nil || !sameWorld(*got.Origin, origin) || !sameWorld(got.World, p.World) || len(report.Warnings) > 0 {
			t.Errorf("%s comes back as %+v, with %q", first, got, report.Warnings)
		}
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", first, err)
		}
	}
}

func TestAWrongOriginDoesNotCostTheBoard(t *testing.T) {
	for origin, want := range map[string]string{
		`{"generation": 10, "cells": []}`:                     "later",
		`{"generation": 0, "cells": [], "states": [[0,0,2]]}`: "does not suit",
		`{"generation": 0, "cells": [], "rule": "B9/S"}`:      "neighbours",
		`{"generation": 0}`:                                   `no "cells"`,
	} {
		p, report := decode(t, `{"format": "vie", "version": 1, "generation": 9, "cells": [[0,0]], "origin": `+origin+"}", formats.Options{})
		wantPicture(t, p.World.Board, "O")
		wantSaid(t, report.Warnings, want)
		wantSaid(t, report.LostByOverwriting(formats.JSON), "before it ran")
		if p.Origin != nil {
			t.Errorf("%s is kept", origin)
		}
	}
}

func TestABoardOpensWithoutAnOriginThatDoesNotFit(t *testing.T) {
	p := pattern("O")
	p.World.Generation, p.Origin = 1, new(soup(t, 300))
	got, report := decode(t, encode(t, p, formats.JSON), formats.Options{Memory: 1 << 13})
	wantPicture(t, got.World.Board, "O")
	wantSaid(t, report.Warnings, "--memory raises it")
}
