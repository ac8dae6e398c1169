package memory

import "golang.org/x/sys/unix"

func installed() int64 {
	total, _ := unix.SysctlUint64("hw.memsize")
	return int64(total)
}

func preferHugePages([]byte) {}
