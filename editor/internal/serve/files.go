package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"time"

	"github.com/gliderlabs/ssh"

	"vie/editor/internal/serve/transfer"
	"vie/editor/internal/store"
)

// The names of the mounts among a person's files.
const (
	className = "class"
	// handedInFolder is also the folder's name on the disk, beside the person's board.
	handedInFolder = "handed-in"
	// boardFilesName is for files that lie beside a shared board, where the host has put some.
	boardFilesName = "board-files"
)

var (
	errHandouts   = errors.New("only a teacher can change the handouts")
	errHandedIn   = errors.New("what is handed in cannot be changed; :hand-in in the editor adds to it")
	errStudents   = errors.New("a student's work can be read here, but not changed")
	errBoardFiles = errors.New("a shared board's files can be read, but not changed")
)

// folderAt returns one of the folders beside a person's own board, under the limits.
func (s *session) folderAt(b *servedBoard, name string) (store.Folder, error) {
	root, err := s.server.boards.makeFolder(b.path(name))
	limits := s.server.Limits
	return store.Folder{Root: root, MaxBytes: limits.FileBytes, MaxFiles: limits.Files, Quota: s.server.boards.ownQuota(b).take, Recovery: b.recovery()}, err
}

// files returns the person's own files, as the editor and scp both see them. What they write
// goes there, whichever board they are on.
func (s *session) files(more ...store.Mount) (store.Folder, error) {
	all := s.server.boards
	own := all.at(ownFolderOf(s.person.Key))
	folder, err := s.folderAt(own, filesFolder)
	mounts := more
	if s.server.handouts != nil {
		handouts := store.Mount{Name: store.HandoutsName, Open: func() (*os.Root, error) { return s.server.handouts, nil }}
		if !s.person.Teacher {
			handouts.ReadOnly = errHandouts
		}
		mounts, folder.Searched = append(mounts, handouts), []string{store.HandoutsName}
	}
	switch {
	case s.person.Teacher:
		class := all.mount(className, ownFolder, errStudents)
		class.Hollow, class.Mounts = true, s.server.class
		mounts = append(mounts, class)
	case s.server.Teachers != "":
		mounts = append(mounts, all.mount(handedInFolder, own.path(handedInFolder), errHandedIn))
	}
	folder.Mounts = func() []store.Mount { return mounts }
	return folder, err
}

// filesOn is files for the editor, which also looks for a name among the files that belong with
// the board: a shared one's, or for a teacher those of the student whose board it is.
func (s *session) filesOn(d destination) (store.Folder, error) {
	var more []store.Mount
	var searched []string
	if entries, _ := fs.ReadDir(s.server.root.FS(), d.board.path(filesFolder)); d.isShared() && len(entries) > 0 {
		more = append(more, s.server.boards.mount(boardFilesName, d.board.path(filesFolder), errBoardFiles))
		searched = append(searched, boardFilesName)
	}
	if d.isAnothers() && s.person.Teacher {
		searched = append(searched, d.address)
	}
	folder, err := s.files(more...)
	folder.Searched = append(folder.Searched, searched...)
	return folder, err
}

// class returns a folder for each student: their files, their board, and what they handed in.
func (s *Server) class() []store.Mount {
	var students []store.Mount
	for _, own := range s.ownBoards() {
		if own.holder.Teacher {
			continue
		}
		b := own.board
		board := store.Mount{Name: saveFile, File: saveFile, ReadOnly: errStudents, Open: func() (*os.Root, error) {
			if err := b.saveEdits(); err != nil {
				return nil, err
			}
			return s.boards.makeFolder(b.folder)
		}}
		student := s.boards.mount(own.name, b.path(filesFolder), errStudents)
		student.Mounts = func() []store.Mount {
			return []store.Mount{board, s.boards.mount(handedInFolder, b.path(handedInFolder), errStudents)}
		}
		students = append(students, student)
	}
	return students
}

// HandIn keeps a copy that the student cannot change or take back.
func (s *session) HandIn(ctx context.Context, name string, content func(io.Writer) error) (string, error) {
	switch {
	case s.server.Teachers == "":
		return "", errors.New("this server has no teacher to hand in to")
	case s.person.Teacher:
		return "", errors.New("only a student hands in; :wall shows who has")
	}
	own := s.server.boards.at(ownFolderOf(s.person.Key))
	folder, err := s.folderAt(own, handedInFolder)
	if err != nil {
		return "", err
	}
	own.handingIn.Lock()
	defer own.handingIn.Unlock()
	// The names sort by time, so a second copy within a second is dated a second later.
	for at := time.Now(); ; at = at.Add(time.Second) {
		dated := fmt.Sprint(at.Format("2006-01-02_15.04.05_"), path.Base(name))
		if _, err := folder.Stat(dated); err != nil {
			s.log.Info("handing in", "file", dated)
			return path.Join(handedInFolder, dated), folder.WithContext(ctx).Write(dated, content)
		}
	}
}

// handedInAt returns the zero time if the board's owner has handed nothing in.
func (b *servedBoard) handedInAt() time.Time {
	entries, _ := fs.ReadDir(b.root.FS(), b.path(handedInFolder)) // sorted by name, with any draft first
	if len(entries) == 0 || store.IsDraft(entries[len(entries)-1].Name()) {
		return time.Time{}
	}
	info, err := entries[len(entries)-1].Info()
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// transferFiles serves SFTP or an old scp. It returns an error to tell the person.
func (s *session) transferFiles() error {
	if !s.server.SFTP {
		return errors.New("this server moves no files; vie serve --sftp would")
	}
	files, err := s.files()
	if err != nil {
		return err
	}
	s.log.Info("connected for files")
	unwatch := context.AfterFunc(s.ctx, func() { _ = s.Close() })
	defer unwatch()
	if isOldSCP(s) {
		err = transfer.ServeSCP(s, s.Command()[1:], files)
	} else {
		err = transfer.ServeSFTP(s, s.Stderr(), files)
	}
	s.logEnd(err)
	if err == nil {
		_ = s.Close()
	}
	return err
}

// isOldSCP reports whether the client is an scp from before OpenSSH 9, which asks a
// shell to run another scp.
func isOldSCP(session ssh.Session) bool {
	words := session.Command()
	return len(words) > 1 && words[0] == "scp"
}
