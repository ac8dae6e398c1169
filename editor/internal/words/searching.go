package words

import "vie/sim/board"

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
