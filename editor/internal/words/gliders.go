package words

import (
	"fmt"
	"strings"

	"vie/sim/board"
	"vie/sim/circuit"
)

// IsGlider reports whether a text begins as ParseGlider wants, with a direction and a comma.
func IsGlider(text string) bool {
	direction, _, hasMore := strings.Cut(text, ",")
	_, err := circuit.NewGlider(direction, board.Point{}, 0)
	return hasMore && err == nil
}

// ParseGlider reads DIRECTION,X,Y or DIRECTION,X,Y,PHASE, such as ne,400,-300,2.
func ParseGlider(text string) (cells board.Board, err error) {
	fields := strings.Split(text, ",")
	if len(fields) != 3 && len(fields) != 4 {
		return cells, fmt.Errorf("%q is no glider; give DIRECTION,X,Y or DIRECTION,X,Y,PHASE, such as ne,400,-300", text)
	}
	corner, err := ParsePoint(fields[1] + "," + fields[2])
	var phase int64
	if err == nil && len(fields) == 4 {
		phase, err = ParseInt(fields[3])
	}
	if err != nil {
		return cells, err
	}
	return circuit.NewGlider(fields[0], corner, phase)
}

// TrackWarnings returns what a builder might not expect of a track.
func TrackWarnings(t *circuit.Track) []string {
	if t.Obstructs {
		return []string{"beyond the goal the glider flies into the track, since none was found that leaves its lane clear"}
	}
	return nil
}

// Track sums one up, as in "4 parts, delay 680, repeat time 43".
func Track(t *circuit.Track) string {
	if len(t.Parts) == 0 {
		return "no parts, since the glider gets there by itself, with delay " + Int(t.Delay)
	}
	return fmt.Sprintf("%s, delay %s, repeat time %s", Plural(Int(int64(len(t.Parts))), "part"), Int(t.Delay), Int(t.RepeatTime))
}
