package serve

import (
	"context"
	"errors"

	"github.com/gliderlabs/ssh"

	"vie/editor/internal/serve/transfer"
)

// transferFiles serves SFTP or an old scp. It returns an error to tell the person.
func (s *session) transferFiles() error {
	if !s.server.SFTP {
		return errors.New("this server moves no files; vie serve --sftp would")
	}
	own, err := s.server.boards.own(s.person.Key)
	if err != nil {
		return err
	}
	folder, err := s.folderOf(own)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Root.Close() }()
	tree := transfer.Tree{Own: folder}
	if s.person.Teacher {
		tree.Class = s.server.class
	}
	s.log.Info("connected for files")
	unwatch := context.AfterFunc(s.ctx, func() { _ = s.Close() })
	defer unwatch()
	if isOldSCP(s) {
		err = transfer.ServeSCP(s, s.Command()[1:], tree)
	} else {
		err = transfer.ServeSFTP(s, s.Stderr(), tree)
	}
	s.log.Info("disconnected", "cause", errors.Join(context.Cause(s.ctx), err))
	if err == nil {
		_ = s.Close()
	}
	return err
}

// class returns the students whose work a teacher can collect.
func (s *Server) class() []transfer.Student {
	var students []transfer.Student
	for _, own := range s.ownBoards() {
		if !own.holder.Teacher {
			students = append(students, transfer.Student{Name: own.name, Files: own.board.openFiles, Board: own.board.openSave})
		}
	}
	return students
}

// isOldSCP reports whether the client is an scp from before OpenSSH 9, which asks a
// shell to run another scp.
func isOldSCP(session ssh.Session) bool {
	words := session.Command()
	return len(words) > 1 && words[0] == "scp"
}
