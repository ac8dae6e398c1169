package transfer

import (
	"io"
	"io/fs"
	"time"
)

// A fileInfo tells nothing of the server's own users and modes.
type fileInfo struct {
	name     string
	size     int64
	modified time.Time
	isFolder bool
}

func describe(name string, info fs.FileInfo) fs.FileInfo {
	return fileInfo{name: name, size: info.Size(), modified: info.ModTime(), isFolder: info.IsDir()}
}

func (f fileInfo) Name() string       { return f.name }
func (f fileInfo) Size() int64        { return f.size }
func (f fileInfo) ModTime() time.Time { return f.modified }
func (f fileInfo) IsDir() bool        { return f.isFolder }
func (f fileInfo) Sys() any           { return nil }

func (f fileInfo) Mode() fs.FileMode {
	if f.isFolder {
		return fs.ModeDir | 0o755
	}
	return 0o644
}

// A listing is the answer to a request for a folder's contents, or for one file's facts.
type listing []fs.FileInfo

func (l listing) ListAt(into []fs.FileInfo, offset int64) (int, error) {
	if offset >= int64(len(l)) {
		return 0, io.EOF
	}
	return copy(into, l[offset:]), nil
}
