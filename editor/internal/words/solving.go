package words

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"vie/sim/solve"
)

// Sought names what a problem asks for, such as "oscillator of period 3".
func Sought(p solve.Problem) string {
	switch {
	case p.Question == solve.Still:
		return "still life"
	case p.Question == solve.Oscillator:
		return fmt.Sprint("oscillator of period ", p.Generations)
	case p.Question == solve.Ship:
		return fmt.Sprintf("ship of period %d that moves by %s", p.Generations, Point(p.Move))
	case p.Generations > 1:
		return fmt.Sprintf("parent %d generations back", p.Generations)
	}
	return "parent"
}

// Solved says what is known of a problem: which answer there is, and what has been proven.
func Solved(p solve.Problem, r solve.Result) string {
	sought, other := Sought(p), ""
	if len(p.Symmetry) > 0 {
		sought = "symmetric " + sought
	}
	if len(p.Unlike) > 0 {
		other = "other "
	}
	cells := Cells(r.Cells.Alive())
	if nascent := r.Cells.Occupied().Sub(r.Cells.Alive()); !nascent.IsZero() {
		cells = fmt.Sprintf("%s alive and %s nascent", cells, Count(nascent))
	}
	switch {
	case r.Obstacle == solve.GardenOfEden:
		return "No parent, whatever lies around it: a Garden of Eden, proven"
	case r.Obstacle == solve.Clash:
		return fmt.Sprintf("No %s in any box, proven: the known cells from %s to %s clash", Sought(p), Point(r.Clash.Min), Point(r.Clash.Max))
	case r.Obstacle == solve.ShortPeriod:
		return fmt.Sprintf("No %s in any box: under a birth delay of %d the shortest period is %d", Sought(p), p.World.Rule.Delay(), p.ShortestPeriod())
	case r.Verdict == solve.None:
		return fmt.Sprintf("No %s%s in this %s box, proven", other, sought, Size(p.Box))
	case r.Verdict == solve.GaveUp:
		return fmt.Sprintf("Gave up: no %s%s was found, though there may be one", other, sought)
	case r.Verdict == solve.Least:
		return fmt.Sprintf("%s: the least %s%s in this box, proven", cells, other, sought)
	case p.Least:
		return fmt.Sprintf("%s: the best %s%s so far", cells, other, sought)
	}
	return fmt.Sprintf("%s: the first %s that was found", cells, sought)
}

// ParseTime reads a limit of time, such as 90s or 5m. A number alone is seconds.
func ParseTime(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return 0, errors.New("give a time such as 10s, 5m or 2h")
	}
	return limit, nil
}

// ParseGenerations reads a period to solve for, or how far back a parent lies.
func ParseGenerations(text string) (int, error) {
	n, err := ParseInt(text)
	if err != nil || n < 1 || n > solve.MaxGenerations {
		return 0, fmt.Errorf("give a number of generations from 1 to %s", Int(solve.MaxGenerations))
	}
	return int(n), nil
}
