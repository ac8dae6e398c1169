package library_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vie/library"
	"vie/sim/simtest"
)

const blinker = "x = 3, y = 1\n3o!\n"

// folder writes files into a new folder called mine.
func folder(t testing.TB, files map[string]string) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "mine")
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// zipped returns an archive with a blinker under each name.
func zipped(t testing.TB, names ...string) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range names {
		f, err := w.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = f.Write([]byte(blinker))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestUsersFoldersAndArchives(t *testing.T) {
	root := folder(t, map[string]string{
		"glider.rle": blinker, "deep/Glider.CELLS": "OOO\n", "deep/My p2.rle": blinker, "notes.html": "", ".git/x.rle": "",
		"pack.zip": zipped(t, "a/one.rle", "__MACOSX/._one.rle", "readme", "bell\a.rle"),
	})
	builtin := library.Builtin()
	n := len(builtin.Search(""))
	l, errs := builtin.With(t.Context(), root, filepath.Join(root, "missing"), filepath.Join(root, "deep"))
	mine := l.Search("")[n:]
	want := []string{"glider-2", "my-p2", "glider-3", "bell", "one"}
	if errs != nil || !slices.Equal(ids(mine), want) {
		t.Fatalf("listed %v with errors %v, want %v", ids(mine), errs, want)
	}
	for _, file := range mine {
		e, _ := l.Find(file.ID)
		p, err := e.Load(t.Context(), nil)
		if err != nil || e.Path != file.Path || simtest.Picture(p.World.Board) != "OOO" {
			t.Errorf("%s: loaded %s, %v", file.ID, e.Path, err)
		}
		if strings.Contains(e.Name+e.Facts(), "\a") {
			t.Errorf("%q would reach the screen", e.Name)
		}
	}
	got, want := shelvesOf(l)[len(shelvesOf(builtin)):], []string{"mine/deep", "mine", "pack.zip", "pack.zip/a"}
	if !slices.Equal(got, want) {
		t.Errorf("the categories are %v, want %v", got, want)
	}
	for query, want := range map[string]string{"mine/deep": "glider-2 my-p2", "p2 my": "my-p2", "pack.zip/a": "one"} {
		got := strings.Join(ids(l.Search(query)), " ")
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q finds %s, want %s", query, got, want)
		}
	}
	e, _ := l.Find("glider")
	if e.Path != "" || len(builtin.Search("")) != n {
		t.Error("the user's files changed the built-in entries")
	}
}

func TestUnreadableFilesSayWhy(t *testing.T) {
	root := folder(t, map[string]string{"bad.rle": "x = 1, y = 1, rule = B9/S\no!", "gone.rle": blinker, "torn.zip": "PK"})
	l, errs := library.Builtin().With(t.Context(), root)
	if len(errs) != 1 || !strings.Contains(errs[0].Error(), "torn.zip") {
		t.Errorf("the errors are %v", errs)
	}
	if err := os.Remove(filepath.Join(root, "gone.rle")); err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]string{"bad": "bad.rle:1", "gone": "gone.rle"} {
		e, _ := l.Find(id)
		_, err := e.Load(t.Context(), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", id, err)
		}
	}
}

func TestListingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, errs := library.Builtin().With(ctx, folder(t, map[string]string{"a.rle": blinker}))
	if !errors.Is(errors.Join(errs...), context.Canceled) {
		t.Errorf("the errors are %v", errs)
	}
}

func TestInstalledGolly(t *testing.T) {
	simtest.Golly(t, "Patterns")
	l, errs := library.Builtin().With(t.Context(), library.GollyFolders()...)
	e, _ := l.Find("turing-machine-3-state")
	p, err := e.Load(t.Context(), nil)
	if errs != nil || err != nil || p.World.Board.IsEmpty() {
		t.Errorf("listing gave %v, and loading %v", errs, err)
	}
}
