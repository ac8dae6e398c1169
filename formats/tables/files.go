package tables

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"vie/formats/internal/input/source"
	"vie/formats/internal/text"
)

// maxFileBytes is many times the largest table in use.
const maxFileBytes = 64 << 20

func (f Folder) path(name string) string { return text.OneLine(filepath.Join(f.Name, name)) }

func (f Folder) list() (names []string) {
	entries, _ := fs.ReadDir(f.Files, ".") // what could be listed is still of use
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// locate returns the file of a name, or else one that differs from it only in case.
func (f Folder) locate(name string) (string, bool) {
	_, err := fs.Stat(f.Files, name)
	if err == nil {
		return name, true
	}
	for _, other := range f.list() {
		if strings.EqualFold(other, name) {
			return other, true
		}
	}
	return "", false
}

// read returns a file as UTF-8 with \n line ends, however it was saved.
func (f Folder) read(name string) (string, error) {
	body, err := f.readBytes(name)
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if ok {
		err = pathErr.Err
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.path(name), err)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(body)), nil
}

func (f Folder) readBytes(name string) ([]byte, error) {
	info, err := fs.Stat(f.Files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // a pipe would block for ever
		return nil, errors.New("not a regular file")
	}
	file, err := f.Files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	input, err := source.Open(context.Background(), file, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(input.UTF8())
}

var styleTitles = []string{"@COLORS", "@NAMES"}

// section returns the lines of a rule file from a heading up to the next one.
func section(body, title string) string {
	var found strings.Builder
	inside := false
	for line := range strings.Lines(body) {
		words := strings.Fields(line)
		if len(words) > 0 && words[0][0] == '@' {
			inside = strings.EqualFold(words[0], title)
		}
		if inside {
			found.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return found.String()
}

func styleOf(body string) (style string) {
	for _, title := range styleTitles {
		style += section(body, title)
	}
	return style
}

// definesRule reports whether a .rule file is more than a style. One that is neither
// counts, so that its fault is reported.
func definesRule(body string) bool {
	isStyle := styleOf(body) != "" || section(body, "@ICONS") != ""
	return !isStyle || section(body, "@TABLE") != "" || section(body, "@TREE") != ""
}
