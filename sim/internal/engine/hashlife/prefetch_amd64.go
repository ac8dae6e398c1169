//go:build !purego

package hashlife

import "unsafe"

// prefetchItems asks the processor for the first and last byte of the item at each
// place, less the bits that are not in mask. It does not wait for them.
//
//go:noescape
func prefetchItems(items unsafe.Pointer, size uintptr, places []uint32, mask uint32)
