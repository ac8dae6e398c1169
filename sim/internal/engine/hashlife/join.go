package hashlife

// A key is the four children of a node, two to a word, which halves the work of
// hashing and comparing them.
type key struct{ north, south uint64 }

func keyOf(nw, ne, sw, se id) key {
	return key{uint64(nw) | uint64(ne)<<32, uint64(sw) | uint64(se)<<32}
}

func (n *node) key() key { return keyOf(n.kids[0], n.kids[1], n.kids[2], n.kids[3]) }

func (k key) hash() uint32 {
	return uint32(mix(k.north^0x9e3779b97f4a7c15, k.south^0xd1b54a32d192ed03))
}

func (k key) equal(other key) bool { return (k.north^other.north)|(k.south^other.south) == 0 }

// join returns the node with these children.
func (s *store) join(nw, ne, sw, se id) id {
	k := keyOf(nw, ne, sw, se)
	return s.findOrMake(k, k.hash())
}

// joinAll is join for each of keys. A join waits for memory twice, for a slot of the
// index and then for the node that it names. Here all of the joins wait together.
func (s *store) joinAll(nodes []id, keys []key) {
	hashes := s.hashes[:len(keys)]
	nodes = nodes[:len(keys)]
	for i, k := range keys {
		hashes[i] = k.hash()
	}
	s.nodeIndex.prefetch(hashes)
	s.nodeIndex.guess(nodes, hashes)
	s.prefetchNodes(nodes)
	for i, k := range keys {
		if !s.nodes.Items[nodes[i]].key().equal(k) {
			nodes[i] = s.findOrMake(k, hashes[i])
		}
	}
}

func (s *store) findOrMake(k key, hash uint32) id {
	if k.north|k.south == 0 {
		return 0
	}
	slots, mask := s.nodeIndex.slots.Items, s.nodeIndex.mask
	i := s.nodeIndex.first(hash)
	for ; slots[i] != 0; i = (i + 1) & mask {
		if (slots[i]^hash)&^mask == 0 && s.nodes.Items[slots[i]&mask].key().equal(k) {
			return id(slots[i] & mask)
		}
	}
	if s.nodeCount == len(s.nodes.Items) {
		extend(s, &s.nodes, 1)
	}
	made := id(s.nodeCount)
	n := &s.nodes.Items[made]
	n.kids[0], n.kids[1], n.kids[2], n.kids[3], n.leap = id(k.north), id(k.north>>32), id(k.south), id(k.south>>32), 0
	s.nodeCount++
	slots[i] = hash&^mask | uint32(made)
	if s.nodeIndex.crowded(s.nodeCount) {
		s.checkRoom(s.nodeIndex.slots.Bytes())
		s.indexNodes()
	}
	return made
}
