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

func median(runs []outcome) outcome {
	slices.SortFunc(runs, func(a, b outcome) int { return cmp.Compare(a.seconds, b.seconds) })
	return runs[len(runs)/2]
}
