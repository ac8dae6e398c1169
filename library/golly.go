package library

import (
	"os"
	"path/filepath"
	"runtime"

	"vie/formats/tables"
)

// GollyFolders returns the folders in which an installed Golly keeps its patterns.
// It lists only those that exist.
func GollyFolders() []string { return gollySubfolders("Patterns") }

// GollyTables returns a Finder for the rule tables of an installed Golly, with those that
// the person has given it first.
func GollyTables() *tables.Finder {
	var finder tables.Finder
	if own := gollyUserRules(); own != "" {
		finder.Folders = append(finder.Folders, tables.Folder{Name: own, Files: os.DirFS(own)})
	}
	for _, folder := range gollySubfolders("Rules") {
		finder.Folders = append(finder.Folders, tables.Folder{Name: folder, Files: os.DirFS(folder), Stock: true})
	}
	return &finder
}

// gollyUserRules returns the folder in which Golly keeps the person's own tables, or "".
func gollyUserRules() string {
	base, err := os.UserHomeDir()
	name := ".golly"
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		base, err = os.UserConfigDir()
		name = "Golly"
	}
	if err != nil {
		return ""
	}
	return filepath.Join(base, name, "Rules")
}

func gollySubfolders(name string) []string {
	var found []string
	for _, place := range gollyPlaces() {
		matches, _ := filepath.Glob(filepath.Join(place, name)) // fails only on a malformed place
		found = append(found, matches...)
	}
	return found
}

func gollyPlaces() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{filepath.Join(os.Getenv("ProgramFiles"), "[Gg]olly*")}
	case "darwin":
		return []string{"/Applications/[Gg]olly*"}
	}
	return []string{"/usr/share/golly", "/usr/local/share/golly", "/opt/golly*"}
}
