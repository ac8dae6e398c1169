package script

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.starlark.net/syntax"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Extension ends the name of a script's file.
const Extension = ".star"

const maxBytes = 16 << 20

// A File is a script, and where it came from.
type File struct{ Path, Text string }

// nameIn returns what errors call the script. One of the person's own, which are in the
// folder, goes without the path, which would fill the status line.
func (f File) nameIn(folder string) string {
	if folder == "" {
		return f.Path
	}
	return strings.TrimPrefix(f.Path, filepath.Clean(folder)+string(filepath.Separator))
}

// Read finds a script by its path, or by its name in a folder, which may be "". Either
// may leave out the extension.
func Read(name, folder string) (File, error) {
	paths := []string{name}
	if folder != "" {
		paths = append(paths, filepath.Join(folder, name))
	}
	file, err := readFirst(paths)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return file, err
	case folder == "":
		return File{}, fmt.Errorf("there is no script %q", name)
	}
	return File{}, fmt.Errorf("there is no script %q, here or in %s", name, folder)
}

// readFirst reads the first of some paths that is a file, as it is or with the extension.
func readFirst(paths []string) (File, error) {
	for _, stem := range paths {
		for _, path := range []string{stem, stem + Extension} {
			info, err := os.Stat(path)
			if !errors.Is(err, fs.ErrNotExist) && (err != nil || !info.IsDir()) {
				return readFile(path)
			}
		}
	}
	return File{}, fs.ErrNotExist
}

// readFile takes UTF-8, and UTF-16 with the mark that Windows puts first.
func readFile(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes))
	if len(text) == maxBytes {
		err = fmt.Errorf("%s is too long for a script", path)
	}
	return File{path, string(text)}, err
}

// Names lists the scripts in a folder.
func Names(folder string) []string {
	entries, _ := os.ReadDir(folder) // it is made only when a script is first kept
	var names []string
	for _, entry := range entries {
		name, isScript := strings.CutSuffix(entry.Name(), Extension)
		if isScript {
			names = append(names, name)
		}
	}
	return names
}

// Of returns a script that does some commands.
func Of(commands []string) string {
	var text strings.Builder
	for _, command := range commands {
		text.WriteString("do(" + syntax.Quote(command, false) + ")\n")
	}
	return text.String()
}
