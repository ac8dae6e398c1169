package cli

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"vie/sim/simtest"
)

// A workplace is a folder in which commands are run.
type workplace struct {
	t   *testing.T
	dir string
}

func (w workplace) vie(args ...string) (stdout, stderr string, status int) {
	return outcome(w.t, command(w.t, w.dir, args...))
}

func (w workplace) put(name, text string) {
	if err := os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o666); err != nil {
		w.t.Fatal(err)
	}
}

func (w workplace) get(name string) string {
	text, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(text)
}

func (w workplace) kept(args ...string) (kept []struct{ ID, Name string }) {
	stdout, stderr, _ := w.vie(append([]string{"recover", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &kept); err != nil {
		w.t.Fatal(err, stderr)
	}
	return kept
}

// waysToWrite returns lines that may make a command write the file OUT. Its own examples come last.
func waysToWrite(cmd *cobra.Command) (lines []string) {
	for _, args := range []string{"glider -o OUT.rle", "glider OUT.rle", "glider OUT.png", "s.star -o OUT.rle", "KEPT -o OUT.rle"} {
		lines = append(lines, cmd.Name()+" "+args)
	}
	for example := range strings.Lines(cmd.Example) {
		if args, output, writes := strings.Cut(strings.TrimPrefix(strings.TrimSpace(example), "vie "), " -o "); writes {
			lines = append(lines, args+" -o OUT"+filepath.Ext(strings.Fields(output)[0]))
		}
	}
	return lines
}

func writesFiles(cmd *cobra.Command) bool {
	return cmd.Flags().Lookup("force") != nil || slices.ContainsFunc(cmd.Commands(), writesFiles)
}

// The commands come from the tree, so a new one is covered if one of its examples has -o.
func TestNoCommandLosesAFile(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a hundred processes")
	}
	commands := slices.DeleteFunc(Command().Commands(), func(cmd *cobra.Command) bool { return !writesFiles(cmd) })
	for _, cmd := range commands {
		t.Run(cmd.Name(), func(t *testing.T) {
			w := workplace{t, t.TempDir()}
			w.put("s.star", "put(pattern([(0, 0)]))")
			w.put("old.rle", "o!")
			w.vie("convert", "block", "old.rle")
			kept := w.kept()[0].ID
			for _, line := range waysToWrite(cmd) {
				args := strings.Fields(strings.Replace(line, "KEPT", kept, 1))
				out := args[len(args)-1]
				if _, _, status := w.vie(args...); status == 0 && w.get(out) != "" {
					w.wantNothingLost(args, out)
					return
				}
			}
			t.Error("nothing makes it write; give it an example with -o that needs no file")
		})
	}
	w := workplace{t, t.TempDir()}
	w.vie("run", "glider", "--csv", "OUT.csv")
	w.wantNothingLost([]string{"run", "glider", "--csv", "OUT.csv"}, "OUT.csv")
}

// wantNothingLost runs a command over its own earlier output, over a stranger's file, and over
// an empty one.
func (w workplace) wantNothingLost(args []string, out string) {
	own := w.get(out)
	for _, c := range []struct {
		old     string
		refused bool
	}{{own + "\n", false}, {`{"name": "someone's package", "version": 1}`, true}, {"", false}} {
		w.put(out, c.old)
		_, stderr, status := w.vie(args...)
		if c.refused {
			if status != 1 || !strings.Contains(stderr, "--force") || w.get(out) != c.old {
				w.t.Fatalf("vie %s over %q: status %d, %q", args, c.old, status, stderr)
			}
			_, stderr, status = w.vie(append(args, "--force")...)
		}
		if status != 0 || w.get(out) == c.old {
			w.t.Fatalf("vie %s over %q: status %d, %q", args, c.old, status, stderr)
		}
		if c.old != "" {
			if back, _, _ := w.vie("recover", w.kept()[0].ID, "-o", "-"); back != c.old {
				w.t.Errorf("vie %s kept %q, and not %q", args, back, c.old)
			}
		}
	}
}

// Whatever writes through store is covered by its tests. This one keeps it the only way.
func TestOnlyStoreWritesFiles(t *testing.T) {
	const store, index, hostKey = "editor/internal/store/", "library/internal/index/", "editor/internal/serve/hostkey.go"
	writers := []string{"WriteFile", "Create", "Truncate", "O_WRONLY", "O_RDWR"}
	root := simtest.Root(t)
	for _, top := range []string{"editor", "library", "formats"} {
		err := fs.WalkDir(os.DirFS(root), top, func(path string, _ fs.DirEntry, err error) error {
			isExempt := slices.ContainsFunc([]string{store, index, hostKey}, func(own string) bool { return strings.HasPrefix(path, own) })
			if err != nil || isExempt || !strings.HasSuffix(path, ".go") || strings.Contains(path, "test") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
			for node := range ast.Preorder(file) {
				if use, is := node.(*ast.SelectorExpr); is && slices.Contains(writers, use.Sel.Name) {
					if from, is := use.X.(*ast.Ident); is && (from.Name == "os" || from.Name == "root") {
						t.Errorf("%s uses %s.%s, and so keeps nothing that it replaces", path, from.Name, use.Sel.Name)
					}
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
