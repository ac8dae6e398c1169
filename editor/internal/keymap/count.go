package keymap

import "vie/sim"

// A Count is the number that is being typed before a key, as in 12l. 0 is none.
type Count int64

// Add takes a key that is a digit of the count, and reports whether it was one. A count
// cannot begin with 0, which is a key of its own.
func (c *Count) Add(key string) bool {
	if *c > 0 && shifted[key] == "0" {
		key = "0"
	}
	if len(key) != 1 || key[0] < '0' || key[0] > '9' || key == "0" && *c == 0 {
		return false
	}
	*c = min(min(*c, sim.MaxGeneration/10+1)*10+Count(key[0]-'0'), sim.MaxGeneration)
	return true
}

// Take returns the count, and starts again.
func (c *Count) Take() int64 {
	count := int64(*c)
	*c = 0
	return count
}
