package larger

// plainPasses are the passes in plain Go, which define what the vector ones must do.
type plainPasses[L lane] struct{}

func (p plainPasses[L]) Sum(sums []L, from int, cells []uint8, weights *[256]uint8, steps []int) {
	p.weigh(sums[from:], cells, weights)
	for _, step := range steps {
		p.run(sums, from, step)
	}
}

func (plainPasses[L]) weigh(sums []L, cells []uint8, weights *[256]uint8) {
	for i, state := range cells[:len(sums)] {
		sums[i] = L(weights[state])
	}
}

func (plainPasses[L]) run(sums []L, from, step int) {
	now := sums[from:]
	if step == 1 { // the sum stays in a register
		var sum L
		for i, value := range now {
			sum += value
			now[i] = sum
		}
		return
	}
	before := sums[from-step:][:len(now)]
	for i := range now {
		now[i] += before[i]
	}
}

func (plainPasses[L]) Count(counts, sums []L, from int, terms []placedTerm) {
	row := func(t placedTerm) ([]L, L) { return sums[from+int(t.offset):][:len(counts)], L(t.weight) }
	clear(counts)
	for ; len(terms) >= 4; terms = terms[4:] {
		a, weightA := row(terms[0])
		b, weightB := row(terms[1])
		c, weightC := row(terms[2])
		d, weightD := row(terms[3])
		for x := range counts {
			counts[x] += weightA*a[x] + weightB*b[x] + weightC*c[x] + weightD*d[x]
		}
	}
	for _, t := range terms {
		values, weight := row(t)
		for x := range counts {
			counts[x] += weight * values[x]
		}
	}
}

func (plainPasses[L]) Decide(next, cells []uint8, counts []L, f *fate) {
	cells, counts = cells[:len(next)], counts[:len(next)]
	verdicts, lowest := f.verdicts, L(f.lowest)
	for x, state := range cells {
		next[x] = f.next[state][verdicts[counts[x]-lowest]>>(state&1)&1]
	}
}
