//go:build unix

package main

import "fmt"

// sweep returns workloads that search for cliffs: runs that are slow because of a
// size, a density, a grid or a rule that the benchmark happens not to have.
func sweep() []workload {
	var all []workload
	add := func(group, name, flags string, generations int64, golly settings) {
		all = append(all, workload{name: name, group: group, flags: flags, generations: generations, golly: golly})
	}

	for _, side := range []int64{64, 256, 1024, 4096, 4097, 20000} {
		for _, shape := range []string{"T%[1]d,%[1]d", "P%[1]d,%[1]d", "K%[1]d*,%[1]d", "C%[1]d,%[1]d", "S%[1]d", "T%[1]d,0", "P%[1]d,0"} {
			grid := fmt.Sprintf(shape, side)
			add("sweep-grids", "gun-"+grid, "gosper-glider-gun --grid "+grid, max(12000, 5*side/2), quickLife)
		}
	}

	for _, side := range []int64{100, 500, 2000, 6000} {
		for _, density := range []float64{0.02, 0.08, 0.4} {
			for _, shape := range []string{"T%[1]d,%[1]d", "P%[1]d,%[1]d", "K%[1]d*,%[1]d"} {
				grid := fmt.Sprintf(shape, side)
				flags := fmt.Sprintf("%s--density %v --grid %s", soup, density, grid)
				add("sweep-densities", fmt.Sprintf("soup-%v-%s", density, grid), flags, 6_000_000/side, quickLife)
			}
		}
	}

	generations := settings{algorithm: "Generations", megabytes: 500}
	for _, r := range []struct {
		name, rule string
		golly      settings
	}{
		{"life", "B3/S23", quickLife},
		{"highlife", "B36/S23", quickLife},
		{"day-and-night", "B3678/S34678", quickLife},
		{"34", "B34/S34", quickLife},
		{"maze", "B3/S12345", quickLife},
		{"coral", "B3/S45678", quickLife},
		{"diamoeba", "B35678/S5678", quickLife},
		{"replicator", "B1357/S1357", quickLife},
		{"b0", "B013/S01", quickLife},
		{"tlife", "B3/S2-i34q", quickLife},
		{"letters", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", quickLife},
		{"hexagonal", "B2/S34H", quickLife},
		{"von-neumann", "B2/S013V", quickLife},
		{"star-wars", "345/2/4", generations},
	} {
		for _, c := range []struct {
			name, flags string
			generations int64
		}{
			{"plane-64", "--size 64x64", 2000},
			{"plane-1000", "--size 1000x1000", 1000},
			{"torus-3000", "--size 200x200 --grid torus:3000x3000", 1500},
		} {
			length := c.generations
			if r.golly != quickLife {
				length /= 4
			}
			add("sweep-rules", r.name+"-"+c.name, soup+c.flags+" --rule "+r.rule, length, r.golly)
		}
	}
	return append(all, sweepOfStates()...)
}

// sweepOfStates puts marks, tables and Larger than Life on grids with edges. Golly steps
// those one generation at a time, so the runs are short.
func sweepOfStates() []workload {
	super, loader := settings{algorithm: "Super", megabytes: 500}, settings{algorithm: "RuleLoader", megabytes: 500}
	const history = "--rule LifeHistory "
	var all []workload
	for _, w := range []workload{
		{name: "history-gun", flags: history + "gosper-glider-gun", generations: 4000, golly: super},
		{name: "history-soup", flags: history + soup + "--size 200x200", generations: 500, golly: super},
		{name: "wireworld", file: "WireWorld/primes.mc", generations: 1000, golly: loader},
		{name: "loops", file: "Loops/Langtons-Loops.rle", generations: 2500, golly: loader},
		{name: "gas", file: "Other-Rules/HPP-demo.rle", generations: 30, golly: loader},
		{name: "turmite", file: "Turmites/ComputerArt.rle", generations: 20000, golly: loader},
		{name: "bosco", flags: soup + "--size 200x200 --density 0.5 --rule R5,C0,M1,S34..58,B34..45,NM", generations: 500, golly: largerThanLife(500)},
	} {
		for _, grid := range []string{"T1024,1024", "P1024,1024", "T4096,4096"} {
			onGrid := w
			onGrid.name, onGrid.group, onGrid.flags = w.name+"-"+grid, "sweep-states", w.flags+" --grid "+grid
			all = append(all, onGrid)
		}
	}
	return all
}
