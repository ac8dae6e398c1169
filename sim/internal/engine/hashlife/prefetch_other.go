//go:build !amd64 || purego

package hashlife

import "unsafe"

// prefetchItems reads the first and last byte of the item at each place, less the bits
// that are not in mask. Go has no instruction to prefetch, but reads overlap if nothing
// waits for what they find. The compiler keeps them because their sum is returned.
//
//go:noinline
func prefetchItems(items unsafe.Pointer, size uintptr, places []uint32, mask uint32) (sum byte) {
	for _, place := range places {
		item := unsafe.Add(items, uintptr(place&mask)*size)
		sum += *(*byte)(item) + *(*byte)(unsafe.Add(item, size-1))
	}
	return sum
}
