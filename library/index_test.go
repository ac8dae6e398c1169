package library_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"vie/library"
	"vie/sim"
	"vie/sim/simtest"
)

// Two blinkers in a row, which no built-in entry is.
const pair = `#N Twin lamps
#O Ada Example, 3 May 2011
#C They wink at the lighthouse keeper.
#C https://example.org/lamps
x = 9, y = 1
3o3b3o!
`

const block = "x = 2, y = 2\n2o$2o!\n"

var ample = library.Resources{Cores: 2, Memory: 256 << 20}

func listed(t testing.TB, paths ...string) *library.Library {
	t.Helper()
	l, errs := library.Builtin().With(t.Context(), paths...)
	if errs != nil {
		t.Fatal(errs)
	}
	return l
}

func indexed(t testing.TB, l *library.Library, cache string) *library.Library {
	t.Helper()
	l, err := l.Indexed(t.Context(), cache, ample, nil)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// filesRead indexes some paths, and returns how many files the cache did not spare.
func filesRead(t *testing.T, cache string, paths ...string) (n int) {
	t.Helper()
	_, err := listed(t, paths...).Indexed(t.Context(), cache, ample, func(p library.Progress) { n = max(n, p.Total-p.Done) })
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func own(entries []library.Entry) string {
	return strings.Join(ids(slices.DeleteFunc(entries, func(e library.Entry) bool { return e.Path == "" })), " ")
}

func newCache(t *testing.T) string { return filepath.Join(t.TempDir(), "vie", "index") }

func TestFilesAreFoundByWhatTheyHold(t *testing.T) {
	root := folder(t, map[string]string{
		"a.rle":    pair,
		"b.rle":    "x = 3, y = 3\nbo$2bo$3o!",
		"c.rle":    "#C Found in 1999.\nx = 2, y = 2\n2o$o!",
		"d.rle":    "#C Half of a period 77 gun.\nx = 1, y = 1\no!",
		"bad.rle":  "x = 1, y = 1, rule = B9/S\no!",
		"pack.zip": zipped(t, "e.rle"),
	})
	before := listed(t, root)
	l := indexed(t, before, newCache(t))
	for query, want := range map[string]string{
		"p2": "a e", "p3..5": "b", "c/4": "b", "lighthouse": "a", "twin lamps": "a", "by:ada": "a",
		"year:2011": "a", "year<2000": "c", "makes:block": "c", "p77": "d", "spaceships": "b",
		"vaisseau": "b", "pop:6 size:9": "a", "bad": "bad",
	} {
		got := own(l.Search(query))
		if got != want {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
	e, _ := l.Find("a")
	want := "oscillator, period 2; Ada Example, 2011; " + e.Path
	if e.Name != "Twin lamps" || e.Facts() != want || e.Description != "They wink at the lighthouse keeper." {
		t.Errorf("it is %q, %q, %q", e.Name, e.Facts(), e.Description)
	}
	if own(before.Search("p2")) != "" {
		t.Error("indexing changed the library that it was given")
	}
}

func TestFilesNameObjectsThatNoEntryDoes(t *testing.T) {
	root := folder(t, map[string]string{
		"a.rle": pair, "b.rle": "#N My square\n" + block, "c.rle": "#N Five\nx = 5, y = 1\n5o!",
	})
	l := indexed(t, listed(t, root), newCache(t))
	for picture, want := range map[string]string{"O.....O O.....O O.....O": "Twin lamps", "OO OO": "Block", "O O O O O": "Five"} {
		got := recognised(t, l, sim.World{Board: simtest.Board(picture), Rule: simtest.Rule("Life")})
		if got != want {
			t.Errorf("%s is taken for %q, want %q", picture, got, want)
		}
	}
}

func TestOnlyWhatHasChangedIsReadAgain(t *testing.T) {
	root := folder(t, map[string]string{"a.rle": pair, "b.rle": blinker, "bad.rle": "?", "pack.zip": zipped(t, "e.rle")})
	cache := newCache(t)
	step := func(what string, want int, paths ...string) {
		t.Helper()
		got := filesRead(t, cache, paths...)
		if got != want {
			t.Errorf("%s, %d files are read, want %d", what, got, want)
		}
	}
	step("at first", 4, root)
	step("the next time", 0, root)
	step("in another folder", 1, folder(t, map[string]string{"z.rle": block}))
	step("back in the first", 0, root)

	changed := filepath.Join(root, "b.rle")
	sameSize := "x = 3, y = 1\n2o!\n"
	err := errors.Join(
		os.WriteFile(changed, []byte(sameSize), 0o644),
		os.Chtimes(changed, time.Time{}, time.Now().Add(time.Hour)),
		os.WriteFile(filepath.Join(root, "pack.zip"), []byte(zipped(t, "e.rle", "f.rle")), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	step("after an edit and a new file in the archive", 2, root)
	got := own(indexed(t, listed(t, root), cache).Search("p2"))
	if got != "a e f" {
		t.Errorf("p2 finds %q", got)
	}
}

func TestDamagedCacheIsRebuilt(t *testing.T) {
	root, cache := folder(t, map[string]string{"a.rle": pair}), newCache(t)
	filesRead(t, cache, root)
	whole, err := os.ReadFile(cache)
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(whole)
	flipped[len(flipped)-20] ^= 1
	for what, damaged := range map[string][]byte{
		"empty": nil, "text": []byte("hello"), "cut short": whole[:len(whole)-3], "one bit off": flipped,
	} {
		if err := os.WriteFile(cache, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		first := filesRead(t, cache, root)
		second := filesRead(t, cache, root)
		if first != 1 || second != 0 {
			t.Errorf("with a cache that is %s, %d files are read and then %d", what, first, second)
		}
	}
}

func TestIndexWorksWithNowhereToKeepIt(t *testing.T) {
	root := folder(t, map[string]string{"a.rle": pair})
	l, err := listed(t, root).Indexed(t.Context(), filepath.Join(root, "a.rle", "index"), ample, nil)
	if err == nil || own(l.Search("p2")) != "a" {
		t.Errorf("p2 finds %q, with the error %v", own(l.Search("p2")), err)
	}
}

func TestCancelledIndexKeepsWhatItKnew(t *testing.T) {
	root, cache := folder(t, map[string]string{"a.rle": pair}), newCache(t)
	filesRead(t, cache, root)
	if err := os.WriteFile(filepath.Join(root, "b.rle"), []byte(blinker), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	l, err := listed(t, root).Indexed(ctx, cache, ample, func(library.Progress) { cancel() })
	if !errors.Is(err, context.Canceled) || own(l.Search("p2")) != "a" {
		t.Errorf("p2 finds %q, with the error %v", own(l.Search("p2")), err)
	}
	n := filesRead(t, cache, root)
	if n != 1 {
		t.Errorf("%d files are left to read, want 1", n)
	}
}

func TestWhatAFileSaysCannotReachTheScreenRaw(t *testing.T) {
	root := folder(t, map[string]string{"a.rle": "#N \x1b[31mred\n#O \a\n#C \x1b]0;title\a\n" + blinker})
	e, _ := indexed(t, listed(t, root), newCache(t)).Find("a")
	if e.Period != 2 || strings.ContainsAny(e.Name+e.Facts()+e.Description, "\x1b\a") {
		t.Errorf("got %q, %q, %q", e.Name, e.Facts(), e.Description)
	}
}

func TestAFileTooLargeForTheMemoryIsReadOnceThereIsMore(t *testing.T) {
	root, cache := t.TempDir(), filepath.Join(t.TempDir(), "index")
	var scattered strings.Builder
	for i := range int64(2000) {
		fmt.Fprintf(&scattered, "%d %d\n", i*i*7919, i*104729)
	}
	for name, text := range map[string]string{"dust.lif": "#Life 1.06\n" + scattered.String(), "small.rle": block} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, visit := range []struct {
		memory     int64
		read       int
		population int64
	}{{1 << 20, 2, 0}, {1 << 20, 0, 0}, {64 << 20, 1, 2000}, {1 << 20, 0, 2000}} {
		read := 0
		l, err := listed(t, root).Indexed(t.Context(), cache, library.Resources{Cores: 4, Memory: visit.memory}, func(p library.Progress) { read = max(read, p.Total-p.Done) })
		if err != nil {
			t.Fatal(err)
		}
		found := slices.DeleteFunc(l.Search("dust"), func(e library.Entry) bool { return e.Path == "" })
		if read != visit.read || found[0].Population != visit.population {
			t.Errorf("with %d bytes it read %d files, and knows of %d cells", visit.memory, read, found[0].Population)
		}
	}
}
