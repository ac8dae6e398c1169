package editor

import "testing"

func TestThePersonSaysHowToReadAFileThatIsInDoubt(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "marks.txt", "XOX\nXXO\nXXX\n")
	ed := reopen(t, 80, 24, withSource(t, "marks.txt"))
	ed.WantOnScreen("How to read marks.txt", "a 3×3 picture, O alive", `--live "X"`)
	ed.Type("<down><enter>")
	ed.WantBoard("O.O OO. OOO")
	ed.WantOnScreen("read as a 3×3 picture, X alive")
	ed.Type(":read-as<enter>")
	ed.WantOnScreen("How to read marks.txt")
	ed.Type("<enter>")
	ed.WantBoard("O. .O")
}

func TestAPasteOnOneLineOffersItsWidths(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Paste("[0,1,0,0,0,1,1,1,1]")
	ed.WantOnScreen("How to read the paste", "a 3×3 matrix", "--width 9")
	ed.Type("<enter><enter>")
	ed.WantBoard(".O. ..O OOO")
}

func TestAFileThatIsNotInDoubtOpensAtOnceAndCanBeReadAnotherWay(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "cells.csv", "5,7\n6,7\n7,7\n")
	writeFile(t, "line.rle", "3o!")
	ed := reopen(t, 80, 24)
	ed.Type(":e cells.csv<enter>")
	ed.WantOnScreen("read as a list of 3 cells by x and y")
	ed.Type("wfw")
	ed.WantOnScreen("--rows-first")
	ed.Type("<down><enter>")
	ed.WantBoard("O O O")
	ed.Type(":e line.rle<enter>:read-as<enter>")
	ed.WantOnScreen("can be read in only one way")
}

func TestTheApgcodeIsCopied(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":e glider<enter>weY")
	ed.WantOnScreen("Copied xq4_153")
	ed.Type(":e r-pentomino<enter>:copy-apgcode<enter>")
	ed.WantOnScreen("nly a still life, an oscillator or a spaceship")
}
