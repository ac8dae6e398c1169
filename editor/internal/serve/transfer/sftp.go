package transfer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"sync"
	"syscall"

	"github.com/pkg/sftp"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
)

// maxOpen is how many files and folders one connection may have open.
const maxOpen = 64

var (
	errTooManyOpen = errors.New("too many files are open at once")
	errNoLinks     = errors.New("there are no links here")
)

// ServeSFTP speaks SFTP on conn until it ends. Clients show a refusal only as "Failure"
// or "Permission denied", so its reason is written to complaints.
func ServeSFTP(conn io.ReadWriteCloser, complaints io.Writer, files store.Folder) error {
	s := newServer(files, complaints)
	err := sftp.NewRequestServer(&folderMarker{ReadWriteCloser: conn}, sftp.Handlers{FileGet: s, FilePut: s, FileCmd: s, FileList: s}).Serve()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// A server answers the requests of one connection, on several goroutines.
type server struct {
	files      store.Folder
	complaints io.Writer
	handles    chan struct{} // a token for each open file or folder

	mu      sync.Mutex
	uploads map[string]*upload // by path
}

func newServer(files store.Folder, complaints io.Writer) *server {
	return &server{files: files, complaints: complaints, handles: make(chan struct{}, maxOpen), uploads: map[string]*upload{}}
}

// explain tells the person why a request failed, and returns the error for their client.
func (s *server) explain(name string, err error) error {
	err = store.WithoutPath(err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return sftp.ErrSSHFxNoSuchFile
	case errors.Is(err, errFolderExists): // which scp -r expects, and goes on from
		return err
	}
	s.mu.Lock()
	_, _ = fmt.Fprintf(s.complaints, "vie: %s: %v\n", words.Printable(name), err)
	s.mu.Unlock()
	if _, isDenied := errors.AsType[denied](err); isDenied {
		return sftp.ErrSSHFxPermissionDenied
	}
	return err
}

// takeHandle counts one more open file, until release is called.
func (s *server) takeHandle() (release func(), err error) {
	select {
	case s.handles <- struct{}{}:
		return func() { <-s.handles }, nil
	default:
		return nil, errTooManyOpen
	}
}

type download struct {
	*os.File
	release func()
}

func (d *download) Close() error {
	d.release()
	return d.File.Close()
}

// Fileread starts a download.
func (s *server) Fileread(r *sftp.Request) (io.ReaderAt, error) {
	name := unmarked(r.Filepath)
	file, err := s.download(name)
	if err != nil {
		return nil, s.explain(name, err)
	}
	return file, nil
}

func (s *server) download(name string) (*download, error) {
	release, err := s.takeHandle()
	if err != nil {
		return nil, err
	}
	file, err := s.openFile(name)
	if err != nil {
		release()
		return nil, err
	}
	return &download{file, release}, nil
}

type openFolder struct {
	listing
	release func()
}

func (f openFolder) Close() error {
	f.release()
	return nil
}

// Filelist describes a file, or the contents of a folder.
func (s *server) Filelist(r *sftp.Request) (sftp.ListerAt, error) {
	name := unmarked(r.Filepath)
	switch r.Method {
	case "List":
		infos, err := s.list(name)
		if err != nil {
			return nil, s.explain(name, err)
		}
		release, err := s.takeHandle()
		return openFolder{infos, release}, s.explain(name, err)
	case "Stat":
		info, err := s.stat(name)
		return listing{info}, s.explain(name, err)
	}
	return nil, s.explain(name, errNoLinks)
}

// RealPath returns the plain form of a path, all of which but its last name must exist.
func (s *server) RealPath(name string) (string, error) {
	plain := path.Clean("/" + name)
	folder := path.Dir(plain)
	if namesFolder(name) {
		folder = plain
	}
	_, err := s.stat(folder + "/")
	return plain, s.explain(plain, err)
}

// Filecmd carries out a change other than an upload.
func (s *server) Filecmd(r *sftp.Request) error {
	name, err := unmarked(r.Filepath), errNoLinks
	switch r.Method {
	case "Setstat":
		err = s.setSize(r)
	case "Mkdir":
		err = s.makeFolder(name)
	case "Remove", "Rmdir":
		err = s.remove(name, r.Method == "Rmdir")
	case "Rename", "PosixRename":
		err = s.rename(name, unmarked(r.Target), r.Method == "PosixRename")
	}
	return s.explain(name, err)
}

// PosixRename is the renaming that may replace a file. The protocol's own may not.
func (s *server) PosixRename(r *sftp.Request) error { return s.Filecmd(r) }
