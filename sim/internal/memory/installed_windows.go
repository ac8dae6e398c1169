package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func installed() int64 {
	var kilobytes int64
	query := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetPhysicallyInstalledSystemMemory")
	_, _, _ = query.Call(uintptr(unsafe.Pointer(&kilobytes)))
	return kilobytes << 10
}
