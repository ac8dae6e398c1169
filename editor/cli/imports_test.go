package cli

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vie/sim/simtest"
)

func TestImportsRunOneWay(t *testing.T) {
	root, layers, checked := simtest.Root(t), []string{"sim", "formats", "library", "editor"}, 0
	for rank, layer := range layers {
		err := fs.WalkDir(os.DirFS(root), layer, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.ImportsOnly)
			for _, spec := range file.Imports {
				imported := strings.Trim(spec.Path.Value, `"`)
				parts := strings.Split(imported, "/")
				switch checked++; {
				case parts[0] == "vie" && !slices.Contains(layers[:rank+1], parts[1]):
					t.Errorf("%s imports %s, which is above it", path, imported)
				case parts[0] == "vie" && strings.HasSuffix(imported, "test") && file.Name.Name != "main":
					t.Errorf("%s imports %s, which is for tests", path, imported)
				case layer != "editor" && (strings.Contains(imported, "tcell") || strings.Contains(imported, "tview") || strings.HasSuffix(imported, "/term")):
					t.Errorf("%s imports %s, but must know nothing of terminals", path, imported)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked == 0 {
		t.Error("found no imports")
	}
}
