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

// layers are folders, from the top down. A package lies in the layer of the nearest folder
// above it that is named here, and imports only from its own layer and those beneath.
var layers = []string{
	"editor/cli",
	"editor/internal/serve",
	"editor",
	"editor/internal/ui",
	"editor/internal/term",
	// Nothing below this line knows tcell or tview.
	"editor/internal/keymap",
	"editor/internal/action/builtin",
	"editor/internal/action",
	"editor/internal/action/argument",
	"editor/internal", // the workspace, and the rest that the actions work with
	"editor/internal/store",
	"editor/internal/words",
	"library",
	"formats/picture",
	"formats",
	"formats/internal/format",
	"formats/internal formats/tables formats/viewer",
	"sim/*", // questions about patterns
	"sim",
	"sim/internal/engine",
	"sim/internal/kernel",
	"sim/rule sim/board",
	"sim/internal sim/lazy", // what a rule means, and what all of sim shares
}

// readImports returns what each package of the module imports, leaving out tests and
// programs.
func readImports(t *testing.T) map[string][]string {
	root, imports := simtest.Root(t), map[string][]string{}
	for _, top := range []string{"editor", "library", "formats", "sim"} {
		err := fs.WalkDir(os.DirFS(root), top, func(name string, _ fs.DirEntry, err error) error {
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

// layerOf returns the index of a package's layer, or -1 if it is not in the module.
func layerOf(pkg string) int {
	folder, ours := strings.CutPrefix(pkg, "vie/")
	for ; ours && folder != "."; folder = path.Dir(folder) {
		for _, name := range []string{folder, path.Dir(folder) + "/*"} {
			index := slices.IndexFunc(layers, func(layer string) bool { return slices.Contains(strings.Fields(layer), name) })
			if index >= 0 {
				return index
			}
		}
	}
	return -1
}

func TestImportsRunOneWay(t *testing.T) {
	for pkg, imported := range readImports(t) {
		for _, other := range imported {
			if layerOf(other) >= 0 && layerOf(other) < layerOf(pkg) {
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
		if layerOf(pkg) > layerOf(internal+"term") && needsScreen(imports, pkg) {
			t.Errorf("%s must run with no screen, but depends on tcell or tview", pkg)
		}
	}
	if !needsScreen(imports, "vie/editor") || len(imports[internal+"workspace"]) == 0 {
		t.Error("the imports were not read")
	}
}

func TestNoPanelImportsAnother(t *testing.T) {
	const ui = "vie/editor/internal/ui"
	shared := []string{ui + "/panel", ui + "/widget", ui + "/paint", ui + "/theme", ui + "/panel/preview"}
	imports := readImports(t)
	for pkg, imported := range imports {
		for _, other := range imported {
			if strings.HasPrefix(pkg, ui+"/") && strings.HasPrefix(other, ui) && !strings.HasPrefix(other, pkg+"/") && !slices.Contains(shared, other) {
				t.Errorf("%s imports %s", pkg, other)
			}
		}
	}
	for _, panel := range []string{"canvas", "stats", "browser", "settings"} {
		if !slices.Contains(imports[ui], ui+"/"+panel) {
			t.Errorf("the layout lacks the package %s", panel)
		}
	}
}
