//go:build unix

// Command compare times vie against the bgolly that $BGOLLY names, and prints the
// table of docs/performance.md. Its arguments pick workloads by name.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type comparison struct {
	vie, golly, patterns, scratch string
	runs                          int
}

func main() {
	if err := compare(); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func compare() (err error) {
	c := comparison{golly: cmp.Or(os.Getenv("BGOLLY"), "bgolly")}
	tags := flag.String("tags", "", "build tags for vie, such as purego")
	flag.IntVar(&c.runs, "runs", 5, "how many runs to take the median of")
	flag.StringVar(&c.patterns, "patterns", "/usr/share/golly/Patterns", "Golly's patterns")
	flag.Parse()
	c.scratch, err = os.MkdirTemp("", "vie-compare")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(c.scratch) }()
	c.vie = filepath.Join(c.scratch, "vie")
	if _, err := run("go", "build", "-tags", *tags, "-o", c.vie, "vie"); err != nil {
		return err
	}
	fmt.Println("| Workload | Cells | Golly | vie | Ratio | Golly's memory | vie's |\n|---|--:|--:|--:|--:|--:|--:|")
	var logSum, regular float64
	for _, w := range workloads() {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), w.name) {
			continue
		}
		ratio, err := c.row(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		if w.regular {
			logSum, regular = logSum+math.Log(ratio), regular+1
		}
	}
	if regular > 1 {
		fmt.Printf("| geometric mean of the last %.0f | | | | %.1f× | | |\n", regular, math.Exp(logSum/regular))
	}
	return nil
}

// row runs the two programs in turns, and checks that they count the same cells.
func (c comparison) row(w workload) (ratio float64, err error) {
	file, n := filepath.Join(c.patterns, w.source), fmt.Sprint(w.generations)
	if strings.HasPrefix(w.source, "--") {
		file = filepath.Join(c.scratch, w.name+".rle")
		if _, err := run(c.vie, append(strings.Fields("run -n 0 "+w.source), "-o", file)...); err != nil {
			return 0, err
		}
	}
	vieArgs, gollyArgs := []string{"run", file, "-n", n, "--json"}, append(strings.Fields("-m "+n+" "+w.golly), file)
	quiet := []string{"-q", "-q"}
	if w.stepwise {
		vieArgs, quiet = append(vieArgs, "--csv", os.DevNull), append(quiet, "-i", "1")
	}
	var ours, theirs []outcome
	for range c.runs {
		g, gollyErr := run(c.golly, slices.Concat(quiet, gollyArgs)...)
		v, vieErr := run(c.vie, vieArgs...)
		if err := cmp.Or(gollyErr, vieErr); err != nil {
			return 0, err
		}
		ours, theirs = append(ours, v), append(theirs, g)
	}
	cells, err := c.agree(ours[0].lastLine, append([]string{"-i", n}, gollyArgs...))
	if err != nil {
		return 0, err
	}
	v, g := median(ours), median(theirs)
	ratio = g.seconds / v.seconds
	fmt.Printf("| `%s` | %s | %.3f s | %.3f s | %.1f× | %.0f MB | %.0f MB |\n", w.name, cells, g.seconds, v.seconds, ratio, g.megabytes, v.megabytes)
	return ratio, nil
}

// agree has Golly count in a run of its own, since counting is not free for it.
func (c comparison) agree(figures string, gollyArgs []string) (cells string, err error) {
	var ours struct{ Population, Dying int64 }
	if err := json.Unmarshal([]byte(figures), &ours); err != nil {
		return "", err
	}
	counted, err := run(c.golly, gollyArgs...)
	if err != nil {
		return "", err
	}
	_, cells, _ = strings.Cut(counted.lastLine, ": ")
	if strings.ReplaceAll(cells, ",", "") != fmt.Sprint(ours.Population+ours.Dying) {
		return "", fmt.Errorf("vie counts %d cells, and Golly says %q", ours.Population+ours.Dying, counted.lastLine)
	}
	return cells, nil
}
