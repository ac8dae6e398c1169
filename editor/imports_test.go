package editor

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vie/sim/simtest"
)

var layers = []string{"sim", "formats", "library", "editor"}

// readImports returns what each package of the module imports, leaving out tests and
// programs.
func readImports(t *testing.T) map[string][]string {
	root, imports := simtest.Root(t), map[string][]string{}
	for _, layer := range layers {
		err := fs.WalkDir(os.DirFS(root), layer, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)
			if err != nil || file.Name.Name == "main" {
				return err
			}
			pkg := "vie/" + path.Dir(name)
			for _, spec := range file.Imports {
				imports[pkg] = append(imports[pkg], strings.Trim(spec.Path.Value, `"`))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return imports
}

func layerOf(pkg string) int {
	parts := strings.Split(pkg, "/")
	if parts[0] != "vie" {
		return -1
	}
	return slices.Index(layers, parts[1])
}

func TestImportsRunOneWay(t *testing.T) {
	for pkg, imported := range readImports(t) {
		for _, other := range imported {
			if layerOf(other) > layerOf(pkg) {
				t.Errorf("%s imports %s, which is above it", pkg, other)
			}
			if layerOf(other) >= 0 && strings.HasSuffix(other, "test") {
				t.Errorf("%s imports %s, which is for tests", pkg, other)
			}
		}
	}
}

// needsScreen reports whether a package imports tcell or tview, even through others.
func needsScreen(imports map[string][]string, pkg string) bool {
	reached := []string{pkg}
	for i := 0; i < len(reached); i++ {
		for _, other := range imports[reached[i]] {
			if !slices.Contains(reached, other) {
				reached = append(reached, other)
			}
		}
	}
	return slices.ContainsFunc(reached, func(other string) bool {
		return strings.Contains(other, "/tcell") || strings.Contains(other, "/tview")
	})
}

func TestOnlyTheScreensPackagesKnowTcellOrTview(t *testing.T) {
	const internal = "vie/editor/internal/"
	imports := readImports(t)
	for pkg := range imports {
		first, _, _ := strings.Cut(strings.TrimPrefix(pkg, internal), "/")
		allowed := pkg == "vie/editor" || pkg == "vie/editor/cli" || slices.Contains([]string{"ui", "term", "pasted", "theme", "serve"}, first)
		if !allowed && needsScreen(imports, pkg) {
			t.Errorf("%s must run with no screen, but depends on tcell or tview", pkg)
		}
	}
	if !needsScreen(imports, "vie/editor") || len(imports[internal+"workspace"]) == 0 {
		t.Error("the imports were not read")
	}
}

func TestNoPanelImportsAnother(t *testing.T) {
	const ui = "vie/editor/internal/ui"
	shared := []string{ui + "/panel", ui + "/widget", ui + "/paint", ui + "/preview"}
	imports := readImports(t)
	for pkg, imported := range imports {
		for _, other := range imported {
			if strings.HasPrefix(pkg, ui+"/") && strings.HasPrefix(other, ui) && !slices.Contains(shared, other) {
				t.Errorf("%s imports %s", pkg, other)
			}
		}
	}
	for _, panel := range []string{"canvas", "stats", "browser", "mode"} {
		if !slices.Contains(imports[ui], ui+"/"+panel) {
			t.Errorf("the layout lacks the package %s", panel)
		}
	}
}
