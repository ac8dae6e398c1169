package hashlife

import "unsafe"

// These bring what will soon be needed into the processor's cache.

// prefetch takes the first slot for each hash.
func (x *index) prefetch(hashes []uint32) {
	prefetchItems(unsafe.Pointer(&x.slots.Items[0]), unsafe.Sizeof(x.slots.Items[0]), hashes, x.mask)
}

func (s *store) prefetchNodes(nodes []id) {
	prefetchItems(unsafe.Pointer(&s.nodes.Items[0]), unsafe.Sizeof(node{}), placesOf(nodes), uint32(^leafBit))
}

func (s *store) prefetchLeaves(leaves []id) {
	prefetchItems(unsafe.Pointer(&s.leaves.Items[0]), 8*uintptr(s.leafWords), placesOf(leaves), uint32(^leafBit))
}

func placesOf(ids []id) []uint32 { return unsafe.Slice((*uint32)(unsafe.SliceData(ids)), len(ids)) }
