// Command notices writes, into a folder, the licences of all that is compiled into
// vie, for the release build: NOTICES.txt for the archives, and copyright for Debian.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

const introduction = `vie is built with the software below. Each part belongs to its own authors, and
is used under the licence that follows its name. None of these is vie's own licence.
`

const debianHeading = `vie, a Game of Life editor for the terminal.

Copyright in vie's own code and documents is its authors'. They have not chosen a
licence for it.

`

// licenceName matches the files that a licence may require to be passed on.
var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|unlicense|copying|copyright|notice|patents)([-_.].*)?$`)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: notices FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	parts, err := linkedParts()
	if err != nil {
		return err
	}
	text, err := notices(parts)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "NOTICES.txt"), []byte(text), 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "copyright"), []byte(debianHeading+text), 0o644)
}

// A part is a module, or Go itself.
type part struct {
	root    string
	folders map[string]bool // the root, the packages in use, and all between: any may hold a licence
}

// linkedParts returns, by name and version, what vie imports on any system that it is
// released for.
func linkedParts() (map[string]part, error) {
	goRoot, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	parts := map[string]part{"Go " + strings.TrimPrefix(runtime.Version(), "go"): {goRoot, map[string]bool{goRoot: true}}}
	const format = "{{if .Module}}{{if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}{{end}}"
	for _, system := range []string{"linux", "darwin", "windows"} {
		list, err := goCommand([]string{"GOOS=" + system, "CGO_ENABLED=0"}, "list", "-deps", "-f", format, "vie")
		if err != nil {
			return nil, err
		}
		for line := range strings.SplitSeq(list, "\n") {
			fields := strings.Split(line, "\t")
			name, root, folder := fields[0], fields[1], fields[2]
			_, known := parts[name]
			if !known {
				parts[name] = part{root, map[string]bool{root: true}}
			}
			for ; len(folder) > len(root); folder = filepath.Dir(folder) {
				parts[name].folders[folder] = true
			}
		}
	}
	return parts, nil
}

func goCommand(environment []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), environment...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// notices fails if a part has no licence, since it could not then be released.
func notices(parts map[string]part) (string, error) {
	var text strings.Builder
	text.WriteString(introduction)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		files, err := parts[name].licences()
		if err != nil {
			return "", err
		}
		if len(files) == 0 {
			return "", fmt.Errorf("%s has no licence file in %s", name, parts[name].root)
		}
		for _, file := range files {
			licence, err := os.ReadFile(filepath.Join(parts[name].root, file))
			if err != nil {
				return "", err
			}
			line := strings.Repeat("=", 78)
			fmt.Fprintf(&text, "\n%s\n%s: %s\n%[1]s\n\n%[4]s\n", line, name, filepath.ToSlash(file), strings.TrimRight(string(licence), "\r\n"))
		}
	}
	return text.String(), nil
}

// licences returns the part's licence files, as paths from its root.
func (p part) licences() ([]string, error) {
	var files []string
	for _, folder := range slices.Sorted(maps.Keys(p.folders)) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) && filepath.Ext(entry.Name()) != ".go" {
				files = append(files, strings.TrimPrefix(filepath.Join(folder, entry.Name()), p.root+string(filepath.Separator)))
			}
		}
	}
	return files, nil
}
