//go:build unix

// Command compare times vie against the bgolly that $BGOLLY names, and prints the
// table of docs/performance.md. Its arguments pick workloads by name or by group,
// where * stands for any text. With none it runs all but the groups called sweep-*.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// A comparison is the programs to time, and the folders that they need.
type comparison struct {
	vie, earlier, golly string
	gollyData           string // holds Patterns and Rules
	corpus              string
	scratch             string
	runs                int
}

func main() {
	if err := compare(); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func compare() error {
	c := comparison{golly: cmp.Or(os.Getenv("BGOLLY"), "bgolly")}
	tags := flag.String("tags", "", "build tags for vie, such as purego")
	list := flag.Bool("list", false, "print each workload's group and name, and run none")
	flag.IntVar(&c.runs, "runs", 5, "how many runs to take the median of")
	flag.StringVar(&c.gollyData, "data", "/usr/share/golly", "the folder with Golly's Patterns and Rules")
	flag.StringVar(&c.corpus, "corpus", "../shared/corpus", "the folder with the files of the group "+streams)
	flag.StringVar(&c.earlier, "earlier", "", "an earlier vie, to time beside this one")
	flag.Parse()
	if *list {
		for _, w := range slices.Concat(workloads(), sweep()) {
			fmt.Printf("%-16s %s\n", w.group, w.name)
		}
		fmt.Printf("%-16s %s\n", "soups", "soups")
		return nil
	}
	if c.runs < 1 {
		return fmt.Errorf("-runs %d: it must be at least 1", c.runs)
	}
	chosen, withSoups, err := choose(flag.Args())
	if err != nil {
		return err
	}

	c.scratch, err = os.MkdirTemp("", "vie-compare")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(c.scratch) }()
	c.vie = filepath.Join(c.scratch, "vie")
	if _, err := run("go", "build", "-tags", *tags, "-o", c.vie, "vie"); err != nil {
		return err
	}
	if err := c.table(chosen); err != nil {
		return err
	}
	if withSoups {
		return c.soups()
	}
	return nil
}

// choose returns the workloads that the arguments name, and whether soups is one.
func choose(patterns []string) (chosen []workload, withSoups bool, err error) {
	if len(patterns) == 0 {
		return workloads(), true, nil
	}
	all := slices.Concat(workloads(), sweep())
	for _, pattern := range patterns {
		if pattern == "soups" {
			withSoups = true
			continue
		}
		before := len(chosen)
		for _, w := range all {
			// A malformed pattern matches nothing, which is reported below.
			byName, _ := path.Match(pattern, w.name)
			byGroup, _ := path.Match(pattern, w.group)
			if byName || byGroup {
				chosen = append(chosen, w)
			}
		}
		if len(chosen) == before {
			return nil, false, fmt.Errorf("no workload or group is called %q; -list prints them", pattern)
		}
	}
	return chosen, withSoups, nil
}

func (c comparison) table(chosen []workload) error {
	if len(chosen) == 0 {
		return nil
	}
	heading, rule := "| Workload | Cells | Golly | vie | Ratio | Golly's memory | vie's |", "|---|--:|--:|--:|--:|--:|--:|"
	if c.earlier != "" {
		heading, rule = heading+" Ratio to the earlier vie |", rule+"--:|"
	}
	fmt.Println(heading + "\n" + rule)
	logSums, counts := map[string]float64{}, map[string]float64{}
	for _, w := range chosen {
		ratio, err := c.row(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		logSums[w.group] += math.Log(ratio)
		counts[w.group]++
	}
	for _, group := range []string{regular, tables} {
		count := counts[group]
		if count > 1 {
			fmt.Printf("| geometric mean of the %.0f in `%s` | | | | %.1f× | | |\n", count, group, math.Exp(logSums[group]/count))
		}
	}
	return nil
}
