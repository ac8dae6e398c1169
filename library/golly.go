package library

import (
	"os"
	"path/filepath"
	"runtime"
)

// GollyFolders returns the folders in which an installed Golly keeps its patterns.
// It lists only those that exist.
func GollyFolders() []string {
	var found []string
	for _, place := range gollyPlaces() {
		matches, _ := filepath.Glob(filepath.Join(place, "Patterns")) // fails only on a malformed place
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
