package transfer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/pkg/sftp"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
)

// maxOpen is how many files and folders one connection may have open.
const maxOpen = 64

var (
	errTooManyOpen  = errors.New("too many files are open at once")
	errFolderExists = errors.New("it is there already")
	errNoLinks      = errors.New("there are no links here")
)

// ServeSFTP speaks SFTP on conn until it ends. Clients show a refusal only as "Failure"
// or "Permission denied", so its reason is written to complaints.
func ServeSFTP(conn io.ReadWriteCloser, complaints io.Writer, tree Tree) error {
	s := newServer(tree, complaints)
	err := sftp.NewRequestServer(conn, sftp.Handlers{FileGet: s, FilePut: s, FileCmd: s, FileList: s}).Serve()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// A server answers the requests of one connection, on several goroutines.
type server struct {
	tree       Tree
	complaints io.Writer
	open       chan struct{} // a token for each open file or folder

	mu      sync.Mutex
	uploads map[string]*upload // by path
}

func newServer(tree Tree, complaints io.Writer) *server {
	return &server{tree: tree, complaints: complaints, open: make(chan struct{}, maxOpen), uploads: map[string]*upload{}}
}

// explain tells the person why a request failed, and returns the error for their client.
func (s *server) explain(name string, err error) error {
	err = store.WithoutPath(err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return sftp.ErrSSHFxNoSuchFile
	case errors.Is(err, errFolderExists): // which scp -r expects, and goes on from
		return err
	}
	s.mu.Lock()
	_, _ = fmt.Fprintf(s.complaints, "vie: %s: %v\n", words.Printable(name), err)
	s.mu.Unlock()
	if errors.Is(err, store.ErrHandouts) || errors.Is(err, errReadOnly) {
		return sftp.ErrSSHFxPermissionDenied
	}
	return err
}

// takeHandle counts one more open file, until release is called.
func (s *server) takeHandle() (release func(), err error) {
	select {
	case s.open <- struct{}{}:
		return func() { <-s.open }, nil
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
	file, err := s.download(r.Filepath)
	if err != nil {
		return nil, s.explain(r.Filepath, err)
	}
	return file, nil
}

func (s *server) download(name string) (*download, error) {
	p, err := s.tree.find(name)
	if err != nil {
		return nil, err
	}
	defer p.close()
	release, err := s.takeHandle()
	if err != nil {
		return nil, err
	}
	file, err := p.open()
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
	switch r.Method {
	case "List":
		infos, err := s.list(r.Filepath)
		if err != nil {
			return nil, s.explain(r.Filepath, err)
		}
		release, err := s.takeHandle()
		return openFolder{infos, release}, s.explain(r.Filepath, err)
	case "Stat":
		info, err := s.stat(r.Filepath)
		return listing{info}, s.explain(r.Filepath, err)
	}
	return nil, s.explain(r.Filepath, errNoLinks)
}

func (s *server) list(name string) ([]fs.FileInfo, error) {
	p, err := s.tree.find(name)
	if err != nil {
		return nil, err
	}
	defer p.close()
	return s.tree.list(p)
}

func (s *server) stat(name string) (fs.FileInfo, error) {
	u := s.uploadAt(name)
	if u != nil {
		info, err := u.file.Stat()
		if err != nil {
			return nil, err
		}
		return describe(name, info), nil
	}
	p, err := s.tree.find(name)
	if err != nil {
		return nil, err
	}
	defer p.close()
	return p.stat()
}

func (s *server) exists(name string) bool {
	_, err := s.stat(name)
	return err == nil
}

// Filecmd carries out a change other than an upload.
func (s *server) Filecmd(r *sftp.Request) error { return s.explain(r.Filepath, s.change(r)) }

func (s *server) change(r *sftp.Request) error {
	if r.Method == "Setstat" {
		return s.setSize(r)
	}
	if r.Method == "Mkdir" {
		return s.makeFolder(r.Filepath)
	}
	p, err := s.tree.findToChange(r.Filepath)
	if err != nil {
		return err
	}
	switch r.Method {
	case "Remove", "Rmdir":
		return p.root.Remove(p.name)
	case "Rename":
		return s.rename(p, r.Target)
	}
	return errNoLinks
}

func (s *server) makeFolder(name string) error {
	if s.exists(name) {
		return errFolderExists
	}
	p, err := s.tree.findToChange(name)
	if err != nil {
		return err
	}
	if err := s.folderAt(p).CheckRoom(); err != nil {
		return err
	}
	return p.root.Mkdir(p.name, 0o700)
}

func (s *server) rename(from place, target string) error {
	to, err := s.tree.findToChange(target)
	if err != nil {
		return err
	}
	if to.root != from.root {
		return errors.New("a file cannot be moved into or out of the handouts; copy it")
	}
	return s.folderAt(from).Rename(from.name, to.name)
}

// folderAt returns the root of a place, under the limits of the person's own.
func (s *server) folderAt(p place) store.Folder {
	return store.Folder{Root: p.root, MaxBytes: s.tree.Own.MaxBytes, MaxFiles: s.tree.Own.MaxFiles, Recovery: s.tree.Own.Recovery}
}
