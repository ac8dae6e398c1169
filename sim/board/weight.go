package board

// Weight returns about how many bytes b takes that it does not share with base.
// It takes time in proportion to them.
func (b Board) Weight(base Board) int64 {
	level := max(b.level(), base.level())
	seen := map[*Node]bool{}
	var weigh func(n, old *Node) int64
	weigh = func(n, old *Node) int64 {
		switch {
		case n == nil || n == old:
			return 0
		case n.level == LeafLevel:
			return nodeBytes + int64(len(n.layers))*layerBytes
		case seen[n]:
			return 0
		}
		seen[n] = true
		total := nodeBytes
		for q, kid := range n.kids {
			total += weigh(kid, old.Children()[q])
		}
		return total
	}
	return weigh(b.rootAt(level), base.rootAt(level))
}
