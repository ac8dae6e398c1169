//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

type outcome struct {
	seconds   float64 // of CPU, user and system
	megabytes float64 // at the peak
	lastLine  string
}

// run runs a program on one thread.
func run(program string, args ...string) (outcome, error) {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return outcome{}, fmt.Errorf("%s: %w: %s", program, err, complaints.String())
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	return outcome{(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), peak / 1e6, lines[len(lines)-1]}, nil
}

// inTurns runs each command so many times, so that a slow spell of the machine falls
// on all alike, and returns the median run of each.
func inTurns(runs int, commands ...[]string) ([]outcome, error) {
	outcomes := make([][]outcome, len(commands))
	for range runs {
		for i, command := range commands {
			o, err := run(command[0], command[1:]...)
			if err != nil {
				return nil, err
			}
			outcomes[i] = append(outcomes[i], o)
		}
	}
	var medians []outcome
	for _, all := range outcomes {
		slices.SortFunc(all, func(a, b outcome) int { return cmp.Compare(a.seconds, b.seconds) })
		medians = append(medians, all[len(all)/2])
	}
	return medians, nil
}
