//go:build !linux && !darwin

package memory

// Here an Array stays in Go's heap.

func reserve(int) []byte  { return nil }
func release([]byte, int) {}
func unreserve([]byte)    {}
