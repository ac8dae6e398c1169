package sim

// A Speed is how many generations a second a run asks for.
type Speed float64

// The speeds with names. The zero Speed stands for DefaultSpeed.
const (
	DefaultSpeed Speed = 10
	FlatOut      Speed = -1 // as fast as the engine goes
)

func speedLadder() []Speed {
	return []Speed{0.25, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 1e3, 1e4, 1e5, 1e6}
}

// Faster returns the next speed up, ending at FlatOut.
func (s Speed) Faster() Speed {
	for _, rung := range speedLadder() {
		if s != FlatOut && rung > s {
			return rung
		}
	}
	return FlatOut
}

// Slower returns the next speed down, ending at a generation in four seconds.
func (s Speed) Slower() Speed {
	slower := speedLadder()[0]
	for _, rung := range speedLadder() {
		if s == FlatOut || rung < s {
			slower = rung
		}
	}
	return slower
}
