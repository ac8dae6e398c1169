package transfer

import (
	"errors"
	"io"
	"sync/atomic"

	"github.com/pkg/sftp"

	"vie/editor/internal/store"
)

// An upload takes its name when the client closes it, unless any part of it failed.
type upload struct {
	server  *server
	name    string
	file    *store.Incoming
	release func()
	failed  atomic.Bool
}

// Filewrite starts an upload.
func (s *server) Filewrite(r *sftp.Request) (io.WriterAt, error) {
	u, err := s.startUpload(r.Filepath, r.Pflags())
	if err != nil {
		return nil, s.explain(r.Filepath, err)
	}
	return u, nil
}

func (s *server) startUpload(name string, flags sftp.FileOpenFlags) (*upload, error) {
	p, err := s.tree.findToChange(name)
	if err != nil {
		return nil, err
	}
	if flags.Excl && s.exists(name) || s.uploadAt(name) != nil {
		return nil, errors.New("it is there already")
	}
	release, err := s.takeHandle()
	if err != nil {
		return nil, err
	}
	file, err := s.folderAt(p).Receive(p.name, !flags.Trunc)
	if err != nil {
		release()
		return nil, err
	}
	u := &upload{server: s, name: name, file: file, release: release}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.uploads[name] = u
	return u, nil
}

func (s *server) uploadAt(name string) *upload {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.uploads[name]
}

// setSize heeds only the size among a request's attributes, which is how scp cuts
// a file that it has written over. Modes, owners and times stay the server's.
func (s *server) setSize(r *sftp.Request) error {
	if !r.AttrFlags().Size {
		return nil
	}
	u, attributes := s.uploadAt(r.Filepath), r.Attributes()
	if u == nil || attributes == nil {
		return errors.New("a file's size can be set only while it is being sent")
	}
	err := u.file.Truncate(int64(attributes.Size))
	if err != nil {
		u.failed.Store(true)
	}
	return err
}

func (u *upload) WriteAt(p []byte, offset int64) (int, error) {
	n, err := u.file.WriteAt(p, offset)
	if err == nil {
		return n, nil
	}
	failedBefore := u.failed.Swap(true)
	if failedBefore { // many pieces are on their way, and one explanation is enough
		return n, sftp.ErrSSHFxFailure
	}
	return n, u.server.explain(u.name, err)
}

// TransferError is called when the connection ends with the upload open.
func (u *upload) TransferError(error) { u.failed.Store(true) }

func (u *upload) Close() error {
	if u.failed.Load() {
		u.discard()
		return sftp.ErrSSHFxFailure
	}
	return u.server.explain(u.name, u.keep())
}

func (u *upload) keep() error {
	defer u.end()
	return u.file.Keep()
}

func (u *upload) discard() {
	u.file.Discard()
	u.end()
}

func (u *upload) end() {
	u.release()
	u.server.mu.Lock()
	defer u.server.mu.Unlock()
	delete(u.server.uploads, u.name)
}
