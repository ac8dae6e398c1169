package formats_test

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"vie/formats"
	"vie/formats/tables"
	"vie/sim"
	"vie/sim/simtest"
)

func stateCounts(w sim.World) string {
	counts := formats.Figures(w).StateCounts
	var items []string
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		items = append(items, fmt.Sprint(state, ":", counts[state]))
	}
	return strings.Join(items, " ")
}

func TestGollysPatternsWithMoreStatesGiveItsCountOfEach(t *testing.T) {
	t.Parallel()
	root := simtest.Golly(t, "Patterns")
	finder := &tables.Finder{Folders: []tables.Folder{{Name: "Rules", Files: os.DirFS(simtest.Golly(t, "Rules"))}}}
	for i, row := range table(t, "corpus/golly-3.3-states.tsv") {
		name, ruleName, first, last, states := row[0], row[1], row[3], row[4], row[5]
		if testing.Short() && (i%4 != 0 || strings.HasPrefix(ruleName, "R500") || len(first) > 5) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, _, err := formats.Decode(t.Context(), strings.NewReader(readFile(t, path.Join(root, name))), formats.Options{Name: name, Tables: finder})
			if err != nil {
				t.Fatal(err)
			}
			later := advance(t, p.World, 100)
			if p.World.Board.Occupied().String() != first || later.Board.Occupied().String() != last {
				t.Errorf("%v and then %v cells, want %s and %s", p.World.Board.Occupied(), later.Board.Occupied(), first, last)
			}
			if strings.Contains(states, ":") && stateCounts(later) != states {
				t.Errorf("the states are %s, want %s", stateCounts(later), states)
			}
		})
	}
}
