package identify

// A partition sorts the numbers from 0 into sets. Each number points to another
// of its set, and the root of a set to itself.
type partition []int32

// add returns a new number, in a set of its own.
func (p *partition) add() int32 {
	n := int32(len(*p))
	*p = append(*p, n)
	return n
}

func (p partition) find(n int32) int32 {
	for p[n] != n {
		p[n] = p[p[n]]
		n = p[n]
	}
	return n
}

func (p partition) join(a, b int32) {
	a, b = p.find(a), p.find(b)
	p[max(a, b)] = min(a, b)
}

func (p partition) count() int {
	sets := 0
	for n, parent := range p {
		if int(parent) == n {
			sets++
		}
	}
	return sets
}
