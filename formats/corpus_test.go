package formats_test

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	"vie/formats"
	"vie/sim"
	"vie/sim/rule"
	"vie/sim/simtest"
)

func advance(t *testing.T, w sim.World, n int64) sim.World {
	t.Helper()
	w, err := sim.Advance(t.Context(), w, n)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// table returns the rows of a table of the public corpora.
func table(t *testing.T, name string) [][]string {
	t.Helper()
	return rowsOf(t, simtest.Shared(t, name))
}

// rowsOf returns the rows of a file, without its heading.
func rowsOf(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(readFile(t, name)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows[1:]
}

func untar(t *testing.T, name string) map[string]string {
	t.Helper()
	unpacked, err := gzip.NewReader(strings.NewReader(readFile(t, name)))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for archive := tar.NewReader(unpacked); ; {
		header, err := archive.Next()
		if err == io.EOF {
			return files
		}
		data, unread := io.ReadAll(archive)
		if err != nil || unread != nil {
			t.Fatal(err, unread)
		}
		files[path.Clean(header.Name)] = string(data)
	}
}

// checkCounts holds each file to Golly's counts at generations 0 and 100.
func checkCounts(t *testing.T, rows [][]string, read func(t *testing.T, name string) string) {
	const shards = 4
	for shard := range shards {
		t.Run(strconv.Itoa(shard), func(t *testing.T) {
			t.Parallel()
			for i := shard; i < len(rows); i += shards {
				name := rows[i][0]
				p, _, err := formats.Decode(t.Context(), strings.NewReader(read(t, name)), formats.Options{Name: name})
				if err != nil {
					t.Error(err)
					continue
				}
				first, last := p.World.Board.Occupied().String(), advance(t, p.World, 100).Board.Occupied().String()
				if first != rows[i][1] || last != rows[i][2] {
					t.Errorf("%s has %s and then %s cells, want %v", name, first, last, rows[i][1:])
				}
			}
		})
	}
}

func TestLifeWikiGivesGollysCounts(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs thousands of files")
	}
	t.Parallel()
	files := untar(t, simtest.Shared(t, "corpus/lifewiki.tar.gz"))
	checkCounts(t, table(t, "corpus/lifewiki.tsv"), func(_ *testing.T, name string) string { return files[name] })
}

func TestGollysPatternsGiveItsCounts(t *testing.T) {
	t.Parallel()
	root := simtest.Golly(t, "Patterns")
	checkCounts(t, table(t, "corpus/golly-3.3.tsv"), func(t *testing.T, name string) string { return readFile(t, path.Join(root, name)) })
}

func TestGollysOtherPatternsOpenOrNameTheirRule(t *testing.T) {
	t.Parallel()
	root, counted := simtest.Golly(t, "Patterns"), map[string]bool{}
	for _, row := range table(t, "corpus/golly-3.3.tsv") {
		counted[row[0]] = true
	}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || counted[name] || path.Ext(name) == ".lua" {
			return err
		}
		_, _, err = formats.Decode(t.Context(), strings.NewReader(readFile(t, path.Join(root, name))), formats.Options{Name: name})
		switch {
		case err == nil:
		case errors.Is(err, rule.ErrUnsupported) && strings.Contains(err.Error(), `rule "`):
		case path.Ext(name) == ".zip" && strings.Contains(err.Error(), "zip archive"):
		default:
			t.Error(err)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func optionsOf(t *testing.T, flags []string) (o formats.Options) {
	t.Helper()
	for ; len(flags) > 0; flags = flags[2:] {
		switch flags[0] {
		case "--rule":
			o.Rule = new(simtest.Rule(flags[1]))
		case "--grid":
			o.Grid = new(simtest.Grid(flags[1]))
		case "--pick":
			o.Pick = number(t, flags[1])
		default:
			o.Delay = new(number(t, flags[1]))
		}
	}
	return o
}

func number(t *testing.T, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestSmallFilesGiveWhatTheirTablesExpect(t *testing.T) {
	for _, folder := range []string{"testdata/cases/", "testdata/inputs/", "testdata/misread/"} {
		for _, row := range rowsOf(t, folder+"expected.tsv") {
			t.Run(row[0]+" "+row[1], func(t *testing.T) {
				o := optionsOf(t, strings.Fields(row[1]))
				o.Name = row[0]
				p, report, err := formats.Decode(t.Context(), strings.NewReader(readFile(t, folder+row[0])), o)
				switch kind, want, _ := strings.Cut(row[3], ": "); {
				case (err != nil) != (kind == "error"):
					t.Errorf("got the error %v, want %s", err, row[3])
				case kind == "error":
					wantSaid(t, []string{err.Error()}, want)
				case kind == "warning":
					wantSaid(t, report.Warnings, want)
				default:
					wantFigures(t, advance(t, p.World, int64(number(t, row[2]))), row[3])
				}
			})
		}
	}
}

func TestStudentsFilesOpen(t *testing.T) {
	files := untar(t, simtest.Shared(t, "corpus/students.tar.gz"))
	for _, row := range table(t, "corpus/students.tsv") {
		p, _ := decode(t, files["students/"+row[0]], formats.Options{Name: row[0]})
		if got := p.World.Board.Occupied().String(); got != row[2] {
			t.Errorf("%s has %s cells, want %s", row[0], got, row[2])
		}
	}
}

func wantFigures(t *testing.T, w sim.World, object string) {
	t.Helper()
	var got, want map[string]json.RawMessage
	text, err := json.Marshal(formats.Figures(w))
	if err = errors.Join(err, json.Unmarshal(text, &got), json.Unmarshal([]byte(strings.ReplaceAll(object, " ", "")), &want)); err != nil {
		t.Fatal(err)
	}
	for key, value := range want {
		if string(got[key]) != string(value) {
			t.Errorf("%s is %s, want %s", key, got[key], value)
		}
	}
}
