// Package simtest supports the tests of this module: boards as pictures, a naive
// oracle, and the outside programs and files that some tests need. It is no part
// of the promised API, and the product must not import it.
package simtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// missing skips a test, or fails it where everything should be installed.
func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("VIE_STRICT") != "" {
		t.Fatalf("%s is missing", what)
	}
	t.Skipf("%s is missing", what)
}

// Program returns the path of an outside program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, "the program "+name)
	}
	return path
}

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		_, err := os.Stat(filepath.Join(dir, "go.mod"))
		if err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("no go.mod above the working directory")
	return ""
}

// Shared returns the path of a file in the folder of public corpora beside the checkout.
// That folder is no part of the project, so without it a test is always skipped.
func Shared(t testing.TB, name string) string {
	t.Helper()
	folder := filepath.Join(Root(t), "..", "shared")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public corpora are not in ../shared")
	}
	return existing(t, filepath.Join(folder, name))
}

// Golly returns the path of a file of Debian's golly package.
func Golly(t testing.TB, name string) string {
	t.Helper()
	return existing(t, filepath.Join("/usr/share/golly", name))
}

// SystemFile returns the path of a file that some other package of the system installs.
func SystemFile(t testing.TB, path string) string {
	t.Helper()
	return existing(t, path)
}

func existing(t testing.TB, path string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		missing(t, path)
	}
	return path
}
