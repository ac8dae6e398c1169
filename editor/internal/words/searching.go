package words

import (
	"errors"
	"strings"

	"vie/sim/board"
)

// Orientation names what was done to a pattern.
func Orientation(o board.Orientation) string {
	return [...]string{
		0:                                "as given",
		board.MirrorX:                    "mirrored left to right",
		board.MirrorY:                    "mirrored top to bottom",
		board.HalfTurn:                   "turned half round",
		board.Transpose:                  "mirrored about the falling diagonal",
		board.Clockwise:                  "turned clockwise",
		board.Anticlockwise:              "turned anticlockwise",
		board.Transpose | board.HalfTurn: "mirrored about the rising diagonal",
	}[o]
}

// Matches writes a number of matches.
func Matches(n int) string {
	if n == 1 {
		return "1 match"
	}
	return Int(int64(n)) + " matches"
}

// Pose says how a pattern was stepped and turned, to follow its name. It is empty if it was neither.
func Pose(phase int64, o board.Orientation) string {
	var parts []string
	if phase != 0 {
		parts = append(parts, "phase "+Int(phase))
	}
	if o != 0 {
		parts = append(parts, Orientation(o))
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

// Region writes some cells as X,Y,WxH.
func Region(r board.Rect) string { return Point(r.Min) + "," + Size(r) }

// ParseRegion reads X,Y,WxH.
func ParseRegion(text string) (board.Rect, error) {
	parts := strings.SplitN(text, ",", 3)
	if len(parts) != 3 {
		return board.Rect{}, errors.New("give a corner and a size, such as -10,-5,40x30")
	}
	corner, err := ParsePoint(parts[0] + "," + parts[1])
	if err != nil {
		return board.Rect{}, err
	}
	width, height, err := ParseSize(parts[2])
	far := corner.Add(board.Point{X: width - 1, Y: height - 1})
	return board.Rect{Min: corner, Max: far}.Intersect(board.Plane()), err
}
