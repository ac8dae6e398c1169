//go:build !unix

package store

import (
	"io/fs"
	"os"
	"time"
)

func hasHardLinks(fs.FileInfo) bool { return false }

func copyOwner(*os.File, fs.FileInfo) error { return nil }

func isReadOnly(string) bool { return false }

// tryLock goes by age: a draft that is being written has changed lately.
func tryLock(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && time.Since(info.ModTime()) > time.Hour
}

// beforeRename closes a draft, since Windows renames no file that is open.
func beforeRename(file *os.File) { _ = file.Close() }
