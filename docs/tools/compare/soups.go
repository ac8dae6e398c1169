//go:build unix

package main

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

const soupCount = 10000

// soups prints the rate of vie soups. Golly has no such command, so the peer is an
// earlier vie, if one was given, and the two must print the same census.
func (c comparison) soups() error {
	args := []string{"soups", "--count", fmt.Sprint(soupCount), "--json"}
	commands := [][]string{append([]string{c.vie}, args...)}
	if c.earlier != "" {
		commands = append(commands, append([]string{c.earlier}, args...))
	}
	medians, err := inTurns(c.runs, commands...)
	if err != nil {
		return err
	}
	rate := func(o outcome) string { return humanize.Comma(int64(soupCount / o.seconds)) }
	now := medians[0]
	if c.earlier == "" {
		fmt.Printf("\n`soups`: %s a second.\n", rate(now))
		return nil
	}
	before := medians[1]
	if now.lastLine != before.lastLine {
		return errors.New("soups: the earlier vie has another census")
	}
	fmt.Printf("\n`soups`: %s a second, against %s for the earlier vie: %.1f×.\n", rate(now), rate(before), before.seconds/now.seconds)
	return nil
}
