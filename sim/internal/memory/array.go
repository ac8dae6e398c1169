package memory

import "unsafe"

// smallBytes is the most that an Array takes from Go's heap where it has the choice.
const smallBytes = 512 << 10

// An Array is a slice that can be large. Then it lives outside Go's heap, in
// address space reserved once: it grows in place, does not make the collector
// keep as much garbage again, and goes back to the system at once. T must hold no
// pointer, and the Array must be freed.
type Array[T any] struct {
	Items  []T
	region []byte
}

// Resize gives the array n items, and plans for at most the given number. Items
// may move. Those past any earlier length are zero.
func (a *Array[T]) Resize(n, most int) {
	var item T
	size := int(unsafe.Sizeof(item))
	if n <= cap(a.Items) && (a.region != nil || n >= len(a.Items)) {
		if n < len(a.Items) {
			release(a.region, n*size)
		}
		before := a.outsideHeap()
		a.Items = a.Items[:n]
		countOutside(a.outsideHeap() - before)
		return
	}
	var next Array[T]
	if n*size > smallBytes {
		next.region = reserve(max(n, most) * size)
	}
	if next.region != nil {
		next.Items = unsafe.Slice((*T)(unsafe.Pointer(&next.region[0])), max(n, most))[:n]
	} else {
		next.Items = make([]T, n, max(n, min(2*n, most)))
	}
	copy(next.Items, a.Items)
	a.Free()
	*a = next
	countOutside(a.outsideHeap())
}

func (a *Array[T]) outsideHeap() int64 {
	if a.region == nil {
		return 0
	}
	return a.Bytes()
}

// Bytes returns the size of the items.
func (a *Array[T]) Bytes() int64 {
	var item T
	return int64(len(a.Items)) * int64(unsafe.Sizeof(item))
}

// Free empties the array.
func (a *Array[T]) Free() {
	if a.region != nil {
		unreserve(a.region)
		countOutside(-a.Bytes())
	}
	*a = Array[T]{}
}
