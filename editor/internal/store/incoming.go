package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// An Incoming is a file that arrives in pieces, in any order. It takes its name
// only in Keep, so a transfer that breaks off leaves the old file as it was.
type Incoming struct {
	draft *draft
	name  string

	mu   sync.Mutex
	size int64 // the most that it has been allowed
}

// Receive starts a file, which is empty or else a copy of the one of that name.
// The caller must call Keep or Discard.
func (f Folder) Receive(name string, keepContent bool) (*Incoming, error) {
	old, err := f.Stat(name)
	exists := err == nil
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = f.CheckRoom()
	case exists && old.IsDir():
		err = errFolder
	case exists && old.Mode()&0o222 == 0:
		err = errReadOnly
	}
	if err != nil {
		return nil, err
	}
	folder, _ := filepath.Split(name)
	d, err := f.newDraft(folder, 0o666)
	if err != nil {
		return nil, err
	}
	incoming := &Incoming{draft: d, name: name}
	if exists && keepContent {
		if err := incoming.copyOld(); err != nil {
			d.discard()
			return nil, err
		}
	}
	return incoming, nil
}

func (in *Incoming) copyOld() error {
	old, err := in.draft.folder.disk().OpenFile(in.name, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = old.Close() }()
	_, err = io.Copy(io.NewOffsetWriter(in, 0), old)
	return err
}

func (in *Incoming) growTo(size int64) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	if err := in.draft.folder.checkGrowth(in.size, size); err != nil {
		return err
	}
	in.size = max(in.size, size)
	return nil
}

// WriteAt adds a piece. It may be called from several goroutines.
func (in *Incoming) WriteAt(p []byte, offset int64) (int, error) {
	if err := in.growTo(offset + int64(len(p))); err != nil {
		return 0, err
	}
	return in.draft.file.WriteAt(p, offset)
}

// Truncate sets the size.
func (in *Incoming) Truncate(size int64) error {
	if err := in.growTo(size); err != nil {
		return err
	}
	return in.draft.file.Truncate(size)
}

// Stat describes what has arrived.
func (in *Incoming) Stat() (fs.FileInfo, error) { return in.draft.file.Stat() }

// Keep gives the file its name. Any file that had that name goes to the Recovery.
func (in *Incoming) Keep() error {
	defer in.draft.discard()
	if err := in.draft.file.Sync(); err != nil {
		return err
	}
	if err := in.draft.folder.keepOld(in.name, in.draft.path); err != nil {
		return err
	}
	return in.draft.renameTo(in.name)
}

// Discard drops what has arrived.
func (in *Incoming) Discard() { in.draft.discard() }
