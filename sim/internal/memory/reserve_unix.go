//go:build linux || darwin

package memory

import "golang.org/x/sys/unix"

// reserve returns zero bytes that take no memory until they are touched, or nil.
func reserve(bytes int) []byte {
	region, err := unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
	if err != nil {
		return nil
	}
	preferHugePages(region)
	return region
}

// release gives back the pages that lie wholly after the first bytes.
func release(region []byte, bytes int) {
	page := unix.Getpagesize()
	from := (bytes + page - 1) / page * page
	if from < len(region) {
		_ = unix.Madvise(region[from:], unix.MADV_DONTNEED) // at worst they stay
	}
}

func unreserve(region []byte) { _ = unix.Munmap(region) }
