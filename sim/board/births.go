package board

// BornSince returns how many cells are alive on b that were not alive on old.
func (b Board) BornSince(old Board) Count {
	memo := map[[2]Hash]Count{}
	var count func(now, before *Node) Count
	count = func(now, before *Node) Count {
		switch {
		case now == nil || now.hash == before.Hash():
			return Count{}
		case before == nil:
			return now.alive
		case now.level == LeafLevel:
			var born Layer
			for y := range born {
				born[y] = now.layers[0][y] &^ before.layers[0][y]
			}
			return born.count()
		}
		key := [2]Hash{now.hash, before.hash}
		total, known := memo[key]
		if !known {
			for q, kid := range now.kids {
				total = total.Add(count(kid, before.kids[q]))
			}
			memo[key] = total
		}
		return total
	}
	level := max(b.level(), old.level())
	return count(b.rootAt(level), old.rootAt(level))
}
