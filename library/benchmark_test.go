package library_test

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"vie/library"
	"vie/sim/simtest"
)

func tenThousandFiles(b *testing.B) string {
	builtin := library.Builtin().Search("")
	files := map[string]string{}
	for i := range 10_000 {
		files[fmt.Sprintf("%d/%s variant %d.rle", i%40, builtin[i%len(builtin)].ID, i)] = ""
	}
	return folder(b, files)
}

func BenchmarkListing(b *testing.B) {
	l, root := library.Builtin(), tenThousandFiles(b)
	for b.Loop() {
		l.With(b.Context(), root)
	}
}

func BenchmarkSearch(b *testing.B) {
	l, _ := library.Builtin().With(b.Context(), tenThousandFiles(b))
	for _, query := range []string{"", "e", "gosper", "vrnt", "p3 spark"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				l.Search(query)
			}
		})
	}
}

// corpus unpacks LifeWiki's pattern collection.
func corpus(b *testing.B) string {
	file, err := os.Open(simtest.Shared(b, "corpus/lifewiki.tar.gz"))
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		b.Fatal(err)
	}
	files := map[string]string{}
	archive := tar.NewReader(unzipped)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return folder(b, files)
		}
		text, readErr := io.ReadAll(archive)
		if err := errors.Join(err, readErr); err != nil {
			b.Fatal(err)
		}
		if header.Typeflag == tar.TypeReg {
			files[header.Name] = string(text)
		}
	}
}

// BenchmarkCorpus times each step that a person with that collection waits for.
func BenchmarkCorpus(b *testing.B) {
	root := corpus(b)
	cache := filepath.Join(b.TempDir(), "index")
	names := listed(b, root)
	b.Run("listing", func(b *testing.B) {
		for b.Loop() {
			library.Builtin().With(b.Context(), root)
		}
	})
	b.Run("first index", func(b *testing.B) {
		for b.Loop() {
			_ = os.Remove(cache)
			indexed(b, names, cache)
		}
	})
	l := indexed(b, names, cache)
	b.Run("from the cache", func(b *testing.B) {
		for b.Loop() {
			indexed(b, names, cache)
		}
	})
	for _, query := range []string{"", "e", "p43", "p30..60 guns", "makes:loaf", "herschel conduit", "oscilatr"} {
		b.Run("search "+query, func(b *testing.B) {
			for b.Loop() {
				l.Search(query)
			}
		})
	}
}
