//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// row runs the two programs in turns, checks that they count the same cells, and
// prints a row of the table. It returns how many times faster vie is.
func (c comparison) row(w workload) (float64, error) {
	file, err := c.patternFile(w)
	if err != nil {
		return 0, err
	}
	args := []string{"run", file, "-n", fmt.Sprint(w.generations), "--json"}
	golly := w.golly
	if w.stepwise {
		args = append(args, "--csv", os.DevNull)
		golly.step = 1
	}
	commands := [][]string{append([]string{c.vie}, args...), append([]string{c.golly, "-q", "-q"}, c.gollyArgs(golly, w.generations, file)...)}
	if c.earlier != "" {
		commands = append(commands, append([]string{c.earlier}, args...))
	}
	medians, err := inTurns(c.runs, commands...)
	if err != nil {
		return 0, err
	}
	ours, theirs := medians[0], medians[1]
	cells, err := c.sameCount(w, file, ours.lastLine)
	if err != nil {
		return 0, err
	}
	ratio := theirs.seconds / ours.seconds
	fmt.Printf("| `%s` | %s | %.3f s | %.3f s | %.1f× | %.0f MB | %.0f MB |",
		w.name, cells, theirs.seconds, ours.seconds, ratio, theirs.megabytes, ours.megabytes)
	if c.earlier != "" {
		fmt.Printf(" %.2f× |", medians[2].seconds/ours.seconds)
	}
	fmt.Println()
	return ratio, nil
}

// patternFile returns the file that both programs are given.
func (c comparison) patternFile(w workload) (string, error) {
	original := filepath.Join(c.gollyData, "Patterns", w.file)
	if w.group == streams {
		original = filepath.Join(c.corpus, w.file)
	}
	if w.flags == "" {
		return original, nil
	}
	made := filepath.Join(c.scratch, "pattern.rle")
	_ = os.Remove(made) // or vie would keep the last one as an earlier version
	args := append(strings.Fields("run -n 0 "+w.flags), "-o", made)
	if w.file != "" {
		args = append(args, original)
	}
	_, err := run(c.vie, args...)
	return made, err
}

func (c comparison) gollyArgs(s settings, generations int64, file string) []string {
	rules := filepath.Join(c.gollyData, "Rules") + string(filepath.Separator)
	args := []string{"-a", s.algorithm, "-s", rules, "-m", fmt.Sprint(generations)}
	if s.step != 0 {
		args = append(args, "-i", fmt.Sprint(s.step))
	}
	if s.megabytes != 0 {
		args = append(args, "-M", fmt.Sprint(s.megabytes))
	}
	return append(args, file)
}

// sameCount returns the cells that both programs count. Golly counts in a run of its
// own, since counting is not free for it.
func (c comparison) sameCount(w workload, file, figures string) (string, error) {
	var ours struct {
		Population, Dying int64
		StateCounts       map[string]int64 `json:"state_counts"`
	}
	if err := json.Unmarshal([]byte(figures), &ours); err != nil {
		return "", err
	}
	occupied := ours.Population + ours.Dying
	if ours.StateCounts != nil { // Golly counts marks too
		occupied = 0
		for _, count := range ours.StateCounts {
			occupied += count
		}
	}
	golly := w.golly
	if golly.step == 0 {
		golly.step = w.generations
	}
	counted, err := run(c.golly, c.gollyArgs(golly, w.generations, file)...)
	if err != nil {
		return "", err
	}
	_, cells, _ := strings.Cut(counted.lastLine, ": ")
	if strings.ReplaceAll(cells, ",", "") != fmt.Sprint(occupied) {
		return "", fmt.Errorf("vie counts %d cells, and Golly says %q", occupied, counted.lastLine)
	}
	return cells, nil
}
