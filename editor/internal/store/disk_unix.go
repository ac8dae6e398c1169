//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func hasHardLinks(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }

func copyOwner(to *os.File, from fs.FileInfo) error {
	info, err := to.Stat()
	if err != nil {
		return err
	}
	has, wants := info.Sys().(*syscall.Stat_t), from.Sys().(*syscall.Stat_t)
	if has.Uid == wants.Uid && has.Gid == wants.Gid {
		return nil
	}
	return to.Chown(int(wants.Uid), int(wants.Gid))
}

// isReadOnly reports whether this person may not add a file to a folder that exists.
func isReadOnly(folder string) bool {
	err := unix.Access(folder, unix.W_OK)
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, unix.EROFS)
}

// tryLock reports whether it locked the file, which stays so until it is closed.
func tryLock(file *os.File) bool { return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil }

// beforeRename leaves a draft open, and so locked, for as long as it has that name.
func beforeRename(*os.File) {}
