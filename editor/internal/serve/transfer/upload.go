package transfer

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/pkg/sftp"

	"vie/editor/internal/store"
)

// usualPiece is how many bytes an SFTP client sends at a time, unless it is told otherwise.
const usualPiece = 32 << 10

var errMaybeCut = errors.New("the upload seems to have been interrupted, so the old file stays; if it was whole, send it with scp, or rm the old one first")

// An upload takes its name when the client closes it, unless any part of it failed.
type upload struct {
	server  *server
	name    string
	file    *store.Incoming
	release func()
	failed  atomic.Bool

	mu           sync.Mutex
	mustEndWell  bool // whether it replaces a file, and the client has not said how long it is
	longestPiece int64
}

// Filewrite starts an upload.
func (s *server) Filewrite(r *sftp.Request) (io.WriterAt, error) {
	name := unmarked(r.Filepath)
	u, err := s.startUpload(name, r.Pflags())
	if err != nil {
		return nil, s.explain(name, err)
	}
	return u, nil
}

func (s *server) startUpload(name string, flags sftp.FileOpenFlags) (*upload, error) {
	old, missing := s.stat(name)
	p, err := s.findToChange(name)
	switch {
	case missing != nil && namesFolder(name):
		return nil, errNoFolder
	case err != nil:
		return nil, err
	case missing != nil && !flags.Creat:
		return nil, missing
	case missing == nil && flags.Excl, s.uploadAt(name) != nil:
		return nil, errTaken
	}
	release, err := s.takeHandle()
	if err != nil {
		return nil, err
	}
	file, err := p.Holder.Receive(p.Name, !flags.Trunc)
	if err != nil {
		release()
		return nil, err
	}
	u := &upload{server: s, name: name, file: file, release: release, mustEndWell: flags.Trunc && missing == nil && old.Size() > 0}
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
	name := unmarked(r.Filepath)
	if !r.AttrFlags().Size {
		_, err := s.stat(name)
		return err
	}
	u, attributes := s.uploadAt(name), r.Attributes()
	if u == nil || attributes == nil {
		return errors.New("a file's size can be set only while it is being sent")
	}
	err := u.file.Truncate(int64(attributes.Size))
	if err != nil {
		u.failed.Store(true)
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.mustEndWell = false
	return err
}

func (u *upload) WriteAt(p []byte, offset int64) (int, error) {
	u.mu.Lock()
	u.longestPiece = max(u.longestPiece, int64(len(p)))
	u.mu.Unlock()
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
	if u.mayBeCut() {
		u.discard()
		return u.server.explain(u.name, errMaybeCut)
	}
	return u.server.explain(u.name, u.keep())
}

// mayBeCut reports whether the upload may be a fragment that would replace a good file. On
// Ctrl-C, sftp closes the file as if it were whole, and the protocol never tells its length.
// But sftp stops between two pieces, whereas a whole file nearly always ends in a short one.
func (u *upload) mayBeCut() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	info, err := u.file.Stat()
	if err != nil || !u.mustEndWell {
		return false
	}
	size, piece := info.Size(), u.longestPiece
	return piece == 0 || size == usualPiece || size > piece && size%piece == 0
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
