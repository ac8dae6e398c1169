package editor

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const postOfThree = "Two good ones:\n#N Blinker\nx = 3, y = 1\n3o!\n#N Block\nx = 2, y = 2\n2o$2o!\n#N Broken\nx = 1, y = 1, rule = B9/S\no!\n"

func TestThePersonPicksAmongThePatternsOfAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "post.txt", postOfThree)
	ed := reopen(t, 80, 24, withSource(t, "post.txt"))
	ed.WantOnScreen("3 patterns in post.txt", "1. Blinker", "3x1", "cannot be read")
	ed.Type("<down><enter>")
	ed.WantBoard("OO OO")
	ed.WantOnScreen("pattern 2 of 3")
	ed.Type(":pick<enter>")
	ed.WantOnScreen("3 patterns in post.txt")
	ed.Type("<enter>")
	ed.WantBoard("OOO")
	ed.Type(":e post.txt<enter>")
	ed.WantOnScreen("3 patterns in post.txt")
	ed.Type("<down><down><enter>")
	ed.WantOnScreen("post.txt:9:")
	ed.WantBoard("OOO")
}

func TestThePersonPicksAmongThePatternsOfAPasteThoughTheFirstIsBroken(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Paste("x = 1, y = 1\n?!\nx = 2, y = 2\n2o$2o!")
	ed.WantOnScreen("2 patterns in the paste")
	ed.Type("j<enter><enter>")
	ed.WantBoard("OO OO")
}

func TestPickingNeedsAFileOfSeveralPatterns(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":pick<enter>")
	ed.WantOnScreen("not one of several patterns")
}

func TestADroppedFileFloats(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these are the spellings of Unix terminals")
	}
	for name, spell := range map[string]func(path string) string{
		"as it is":       func(path string) string { return path + "\n" },
		"single quotes":  func(path string) string { return "'" + strings.ReplaceAll(path, "'", `'\''`) + "' " },
		"double quotes":  func(path string) string { return `"` + path + `"` },
		"backslashes":    strings.NewReplacer(" ", `\ `, "'", `\'`, "(", `\(`, ")", `\)`, "$", `\$`).Replace,
		"an address":     func(path string) string { return "file://" + strings.ReplaceAll(path, " ", "%20") + "\r\n" },
		"its name alone": filepath.Base,
	} {
		t.Run(name, func(t *testing.T) {
			ed := open(t, 80, 24)
			folder, err := os.Getwd()
			if err != nil {
				t.Fatal(err)
			}
			writeFile(t, "Ada's $1 line (2).csv", "1,1,1\n0,0,0\n")
			ed.Paste(spell(filepath.Join(folder, "Ada's $1 line (2).csv")))
			ed.Type("<enter>")
			ed.WantBoard("OOO")
		})
	}
}

func TestAFileDroppedFromAnotherComputerIsNamed(t *testing.T) {
	ed := open(t, 120, 24)
	ed.Paste(`"C:\Users\ada\gun.rle"`)
	ed.WantOnScreen(`no file C:\Users\ada\gun.rle where vie runs`)
}

func TestAPastedCatagolueAddressFloatsItsObject(t *testing.T) {
	ed := open(t, 120, 24)
	ed.Paste("https://catagolue.hatsya.com/object/xq4_153/b36s23")
	ed.WantOnScreen("xq4_153", "B36/S23")
	ed.Type("<enter>")
	ed.WantBoard("OOO ..O .O.")
}
