package homework

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"testing"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runOf returns twelve generations of a soup, so many steps apart.
func runOf(t *testing.T, grid string, delay int, stride int64) []sim.World {
	g, err := rule.ParseGrid(grid)
	must(t, err)
	r, err := rule.Life().WithDelay(delay)
	must(t, err)
	cells, err := board.Random(board.Centred(11, 8), 0.4, 3)
	must(t, err)
	run := []sim.World{{Board: cells, Rule: r, Grid: g}}
	for len(run) < 12 {
		next, err := sim.Advance(t.Context(), run[len(run)-1], stride)
		must(t, err)
		run = append(run, next)
	}
	return run
}

// printed spells a world of 11x8 with a mark for dead, alive and nascent.
func printed(w sim.World, marks [3]string, before, between, after string) string {
	var text strings.Builder
	frame := board.Centred(11, 8)
	for y := frame.Min.Y; y <= frame.Max.Y; y++ {
		var row []string
		for x := frame.Min.X; x <= frame.Max.X; x++ {
			row = append(row, marks[min(2, w.Board.Get(board.Point{X: x, Y: y}))])
		}
		text.WriteString(before + strings.Join(row, between) + after)
	}
	return text.String()
}

func plain(w sim.World) string { return printed(w, [3]string{".", "X", "+"}, "", "", "\n") }

// checkFiles writes each generation to the file that name gives for it, and checks them all.
func checkFiles(t *testing.T, run []sim.World, name func(i int) string, spell func(i int, w sim.World) string, o formats.Options) string {
	t.Chdir(t.TempDir())
	files := map[string]string{}
	for i, w := range run {
		files[name(i)] += spell(i, w)
	}
	for name, text := range files {
		must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	report, err := Check(t.Context(), Task{Names: []string{"*"}, Options: o})
	if err != nil {
		return err.Error()
	}
	if report.Fault != nil {
		return fmt.Sprint(report.Fault.Cause, " at ", report.Fault.Generation)
	}
	return report.JSON().Grid
}

func oneFile(int) string { return "out.txt" }

func fileEach(i int) string { return fmt.Sprintf("life2_gen%d_11x8.txt", i) }

func TestARunIsReadInEverySpelling(t *testing.T) {
	binary := [3]string{"0", "1", "2"}
	for name, spell := range map[string]func(i int, w sim.World) string{
		"headings":    func(i int, w sim.World) string { return fmt.Sprintf("Generation %d:\n%s", i, plain(w)) },
		"captions":    func(i int, w sim.World) string { return fmt.Sprintf("\x1b[2J\x1b[H%sGen %d\n", plain(w), i) },
		"blank lines": func(_ int, w sim.World) string { return plain(w) + "\n" },
		"rules":       func(_ int, w sim.World) string { return printed(w, binary, "", " ", "\n") + "-----\n" },
		"CSV":         func(_ int, w sim.World) string { return printed(w, binary, "", ",", "\r\n") + "\r\n" },
		"lists":       func(_ int, w sim.World) string { return printed(w, binary, "[", ", ", "]\n") + "\n" },
		"squares":     func(_ int, w sim.World) string { return printed(w, [3]string{"□", "■", "+"}, "", " ", "\n") + "\n" },
		"a border": func(_ int, w sim.World) string {
			return "+-----------+\n" + printed(w, [3]string{" ", "#", "o"}, "|", "", "|\n") + "+-----------+\n\n"
		},
	} {
		for _, files := range []func(int) string{oneFile, fileEach} {
			for _, grid := range []string{"torus:11x8", "bounded:11x8", "infinite"} {
				if got := checkFiles(t, runOf(t, grid, 0, 1), files, spell, formats.Options{}); got != grid {
					t.Errorf("%s in %s, on %s: %s", name, files(0), grid, got)
				}
			}
			if got := checkFiles(t, runOf(t, "torus:11x8", 0, 2), files, spell, formats.Options{}); got != "skipped at 1" {
				t.Errorf("%s in %s, every other generation: %s", name, files(0), got)
			}
		}
	}
}

func TestARunIsReadInTheFormatsThatVieWrites(t *testing.T) {
	for _, extension := range []string{"rle", "cells", "lif", "mc", "vie.json"} {
		format, _, err := formats.FormatOf("a." + extension)
		must(t, err)
		name := func(i int) string { return fmt.Sprint(i, ".", extension) }
		spell := func(_ int, w sim.World) string {
			var text strings.Builder
			_, err := formats.Encode(t.Context(), &text, formats.Pattern{World: w}, format, 0)
			must(t, err)
			return text.String()
		}
		glider := []sim.World{{Board: simtest.Board(".O. ..O OOO"), Rule: rule.Life()}}
		for i := range 8 {
			next, _ := sim.Advance(t.Context(), glider[i], 1)
			glider = append(glider, next)
		}
		for _, run := range [][]sim.World{runOf(t, "infinite", 0, 1), glider} {
			if got := checkFiles(t, run, name, spell, formats.Options{}); got != "infinite" {
				t.Errorf("%s: %s", extension, got)
			}
		}
		if extension == "rle" || extension == "vie.json" {
			if got := checkFiles(t, runOf(t, "torus:11x8", 0, 1), name, spell, formats.Options{}); got != "torus:11x8" {
				t.Errorf("%s with its own grid: %s", extension, got)
			}
		}
	}
}

func TestGenerationsAreNumberedByHeadingsOrByFiles(t *testing.T) {
	run := runOf(t, "torus:11x8", 0, 5)
	bare := func(_ int, w sim.World) string { return plain(w) }
	lists := func(w sim.World) string { return printed(w, [3]string{"0", "1"}, "[", ", ", "]\n") }
	for name, spell := range map[string]func(i int, w sim.World) string{
		"headings": func(i int, w sim.World) string { return fmt.Sprintf("Step %d\n%s", 5*i, plain(w)) },
		"captions": func(i int, w sim.World) string { return fmt.Sprintf("%sStep %d\n\n", plain(w), 5*i) },
		"names of lists": func(i int, w sim.World) string {
			return fmt.Sprintf("Step %d: [%s]\n", 5*i, strings.ReplaceAll(lists(w), "\n", ","))
		},
		"headings of lists": func(i int, w sim.World) string { return fmt.Sprintf("Step %d\n%s", 5*i, lists(w)) },
	} {
		if got := checkFiles(t, run, oneFile, spell, formats.Options{}); got != "torus:11x8" {
			t.Errorf("by %s: %s", name, got)
		}
	}
	if got := checkFiles(t, run, func(i int) string { return fileEach(5 * i) }, bare, formats.Options{}); got != "torus:11x8" {
		t.Errorf("by files: %s", got)
	}
	byTime := func(i int) string { return fileEach(1_700_000_000 + 2000*i) }
	if got := checkFiles(t, runOf(t, "torus:11x8", 0, 1), byTime, bare, formats.Options{}); got != "torus:11x8" {
		t.Errorf("with times for names: %s", got)
	}
}

func TestNascentCellsMayBeShownOrNot(t *testing.T) {
	for _, marks := range [][3]string{{".", "X", "+"}, {".", "X", "."}, {"0", "1", "2"}, {".", "#", "o"}, {"⬜", "⬛", "🟨"}} {
		spell := func(_ int, w sim.World) string { return printed(w, marks, "", "", "\n") + "\n" }
		for _, files := range []func(int) string{oneFile, fileEach} {
			for delay, want := range map[int]string{2: "torus:11x8", 1: "other-delay at 2"} {
				if got := checkFiles(t, runOf(t, "torus:11x8", 2, 1), files, spell, formats.Options{Delay: &delay}); got != want {
					t.Errorf("%v in %s, held to a delay of %d: %s", marks, files(0), delay, got)
				}
			}
		}
	}
}

func TestADelayThatIsTooLongIsNamedThoughItsStatesAreNotTheRules(t *testing.T) {
	spell := func(_ int, w sim.World) string {
		var text strings.Builder
		for n := range int64(11 * 8) {
			fmt.Fprint(&text, w.Board.Get(board.Point{X: n%11 - 5, Y: n/11 - 4}), map[bool]string{false: " ", true: "\n"}[n%11 == 10])
		}
		return text.String()
	}
	if got := checkFiles(t, runOf(t, "torus:11x8", 3, 1), fileEach, spell, formats.Options{Delay: new(2)}); got != "other-delay at 3" {
		t.Error(got)
	}
}

func TestEachFateIsPutIntoWords(t *testing.T) {
	for _, c := range []struct {
		delay         int
		before, after string
		want          string
	}{
		{0, "OO. O.. ...", "OO. O.. ...", "row 1, column 1, counted from 0. It was dead with 3 live neighbours, so it is born. The program has it dead."},
		{0, "OO. OO. ...", ".O. OO. ...", "It was alive with 3 live neighbours, so it survives. The program has it dead."},
		{0, "... .O. ...", "... .O. ...", "It was alive with 0 live neighbours, so it dies. The program has it alive."},
		{0, "... .O. ...", "O.. ... ...", "It was dead with 1 live neighbour, so it stays dead. The program has it alive."},
		{2, "OO. O.. ...", "OO. OO. ...", "so it is born, but is nascent for 2 generations. The program has it alive."},
	} {
		text := strings.ReplaceAll(c.before+"  "+c.after+" ", " ", "\n")
		report, err := Check(t.Context(), Task{Names: []string{"-"}, Stdin: strings.NewReader(text), Options: formats.Options{Delay: &c.delay}})
		if err != nil || !strings.Contains(report.Text(), c.want) {
			t.Errorf("%s, then %s: %v, %+v", c.before, c.after, err, report.Fault)
		}
	}
}

func TestWhatIsPrintedAroundEachGenerationIsReportedOnce(t *testing.T) {
	var text strings.Builder
	for i, w := range runOf(t, "torus:11x8", 0, 1) {
		fmt.Fprintf(&text, "t = %d, with %v cells\n%s", i, w.Board.Alive(), plain(w))
	}
	report, err := Check(t.Context(), Task{Names: []string{"-"}, Stdin: strings.NewReader(text.String())})
	if err != nil || report.Fault != nil || len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], `skipped "t = 0`) {
		t.Errorf("%v, %+v, %q", err, report.Fault, report.Warnings)
	}
}

func TestAForgottenBirthDelayIsSuggested(t *testing.T) {
	spell := func(_ int, w sim.World) string { return plain(w) + "\n" }
	if got := checkFiles(t, runOf(t, "torus:11x8", 2, 1), oneFile, spell, formats.Options{}); !strings.Contains(got, `with --birth-delay "+" is nascent`) {
		t.Error(got)
	}
}

func TestALongRunKeepsToTheMemoryLimit(t *testing.T) {
	text := strings.Repeat("....\n.XX.\n.XX.\n....\n\n", 5000)
	_, err := Check(t.Context(), Task{Names: []string{"-"}, Stdin: strings.NewReader(text), Options: formats.Options{Memory: 1 << 20}})
	if !errors.Is(err, board.ErrTooLarge) || !strings.Contains(err.Error(), "generations") {
		t.Error(err)
	}
}

func TestRealStudentsRuns(t *testing.T) {
	archive, err := os.Open(simtest.Shared(t, "corpus/students.tar.gz"))
	must(t, err)
	defer func() { _ = archive.Close() }()
	unzipped, err := gzip.NewReader(archive)
	must(t, err)
	t.Chdir(t.TempDir())
	for files := tar.NewReader(unzipped); ; {
		file, err := files.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		if text, _ := io.ReadAll(files); len(text) > 0 {
			must(t, os.WriteFile(path.Base(file.Name), text, 0o600))
		}
	}
	for name, want := range map[string]string{
		"Iteration_*.txt": "6x6", "glideroutput.txt": "8x7", "loafoutput.txt": "6x6", "toadoutput.txt": "6x6",
		"pentadecathlocoutput.txt": "18x11", "diehardoutput.txt": "20x25",
	} {
		report, err := Check(t.Context(), Task{Names: []string{name}})
		must(t, err)
		if got, _ := json.Marshal(report.JSON()); string(got) != `{"right":true,"grid":"bounded:`+want+`"}` {
			t.Errorf("%s: %s", name, got)
		}
	}
}
