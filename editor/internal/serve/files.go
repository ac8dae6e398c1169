package serve

import (
	"context"
	"errors"
	"strings"

	"github.com/gliderlabs/ssh"

	"vie/editor/internal/serve/transfer"
)

// transferFiles serves SFTP. It returns an error only if that cannot start.
func (s *session) transferFiles() error {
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
	err = transfer.Serve(s, s.Stderr(), tree)
	s.log.Info("disconnected", "cause", errors.Join(context.Cause(s.ctx), err))
	_ = s.Close()
	return nil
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
func isOldSCP(session ssh.Session) bool { return strings.HasPrefix(session.RawCommand(), "scp ") }

func (s *Server) refuseOldSCP() error {
	if !s.SFTP {
		return errors.New("this server moves no files; vie serve --sftp would")
	}
	return errors.New("this scp uses its old protocol, which needs a shell; use scp -s, or sftp")
}
