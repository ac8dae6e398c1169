// Package memory finds out how much memory an engine may use, and gives it
// arrays that grow without being copied. It knows nothing of cells.
package memory

// DefaultLimit returns the lesser of 2 GiB and a quarter of the machine's memory.
func DefaultLimit() int64 {
	const most = 2 << 30
	total := installed()
	if total > 0 {
		return min(most, total/4)
	}
	return most
}
