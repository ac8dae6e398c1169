package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryLinkedModuleHasItsLicenceInBothFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it lists the imports of three systems")
	}
	folder := t.TempDir()
	if err := write(folder); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"NOTICES.txt", "copyright"} {
		text, err := os.ReadFile(filepath.Join(folder, file))
		if err != nil {
			t.Fatal(err)
		}
		// mousetrap is linked only on Windows, and rapid only into tests.
		for _, want := range []string{"\nGo 1.", "github.com/gdamore/tcell/v2 v", "Apache License", "mousetrap"} {
			if !strings.Contains(string(text), want) {
				t.Errorf("%s lacks %q", file, want)
			}
		}
		if strings.Contains(string(text), "pgregory.net/rapid") {
			t.Errorf("%s names a module that is not linked", file)
		}
	}
}

func TestAModuleWithNoLicenceStopsTheRelease(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "license.go"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := notices(map[string]part{"bare v1": {root, map[string]bool{root: true}}})
	if err == nil {
		t.Error("no error")
	}
}
