// Package archive lists the pattern files in a zip archive. It knows them by their
// names, and knows no format.
package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"vie/formats/internal/text"
)

// Signatures are how an archive starts: with a file, or empty.
var Signatures = []string{"PK\x03\x04", "PK\x05\x06"}

// Open reads an archive of at most limit bytes. Its index is at its end, so it is
// held whole.
func Open(r io.Reader, limit int64) (*zip.Reader, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("a zip archive must be within the limit of %s; unpack it and open a pattern from it", text.ByteSize(limit))
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("the zip archive is cut short or damaged")
	}
	isOfOffice := func(member *zip.File) bool {
		return member.Name == "[Content_Types].xml" || member.Name == "content.xml"
	}
	if slices.ContainsFunc(archive.File, isOfOffice) {
		return nil, errors.New("this is a spreadsheet or a document in its program's own format; save it as CSV or as text")
	}
	return archive, nil
}

// Patterns returns the members that are patterns, in the archive's order. Where the
// name leaves that open, as with .txt, it asks holdsPattern.
func Patterns(archive *zip.Reader, extensions []string, holdsPattern func(*zip.File) bool) (members []*zip.File) {
	const mostTried = 200
	tried := 0
	for _, member := range archive.File {
		name := strings.TrimSuffix(strings.ToLower(path.Base(member.Name)), ".gz")
		isHidden := strings.HasPrefix(name, ".") || strings.HasPrefix(member.Name, "__MACOSX/")
		if isHidden || member.FileInfo().IsDir() || strings.HasPrefix(name, "readme") {
			continue
		}
		switch extension := path.Ext(name); extension {
		case ".txt", ".json", ".csv", ".tsv", ".dat", "":
			tried++
			if tried <= mostTried && holdsPattern(member) {
				members = append(members, member)
			}
		default:
			if slices.Contains(extensions, extension) {
				members = append(members, member)
			}
		}
	}
	return members
}

// Unpack opens a member, and words the errors of a damaged one.
func Unpack(member *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, errors.New("it has a password; unpack the archive and open the pattern from there")
	}
	content, err := member.Open()
	if err != nil {
		return nil, fmt.Errorf("it cannot be unpacked: %w", err)
	}
	return unpacker{content}, nil
}

type unpacker struct{ io.ReadCloser }

func (u unpacker) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errors.New("the zip archive is damaged: " + err.Error())
	}
	return n, err
}
