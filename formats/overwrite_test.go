package formats_test

import (
	"testing"

	"vie/formats"
)

func TestWhatOverwritingWouldLoseIsKnown(t *testing.T) {
	for _, c := range []struct {
		text    string
		options formats.Options
		format  formats.Format
		want    string
	}{
		{text: "#N a\n#C b\nx = 1, y = 1\no!\nIt dies.", format: formats.RLE},
		{text: "x = 1, y = 1\no", format: formats.RLE},
		{text: encode(t, version1Saves()["whole"], formats.JSON), format: formats.JSON},
		{text: encode(t, version1Saves()["delay"], formats.RLE), format: formats.RLE},
		{text: "x = 1, y = 1\no!\nx = 2, y = 1\n2o!", format: formats.RLE, want: "its other patterns"},
		{text: "Try this:\nx = 1, y = 1\no!", format: formats.RLE, want: "the text around the pattern"},
		{text: "x = 6, y = 1, rule = B3/S23:T4,4\n6o!", format: formats.RLE, want: "2 cells outside the grid"},
		{text: "x = 3, y = 1, rule = Frob\nABC!", options: withRule("Life"), format: formats.RLE, want: "the states of 2 cells"},
		{text: "#O H\xe9l\xe8ne\nx = 1, y = 1\no!", format: formats.RLE, want: "some characters"},
		{text: "[M2]\n#FRAMES 2\n*$\n.*$\n", format: formats.Macrocell, want: "its timeline"},
		{text: `{"format": "vie", "version": 1, "mine": 1, "cells": []}`, format: formats.JSON, want: "keys that vie does not know"},
		{text: `[[0, 1, 0]]`, format: formats.JSON, want: "its format, a matrix"},
		{text: "#Life 1.05\n#P\n*", format: formats.Life106, want: "its format, Life 1.05"},
	} {
		_, report := decode(t, c.text, c.options)
		wantSaid(t, report.LostByOverwriting(c.format), c.want)
	}
}
