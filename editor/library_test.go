package editor

import "testing"

func withOwnFolder(s *setup) { s.LibraryFolders, s.LibraryIndex = []string{"mine"}, "cache/index" }

func TestOwnFilesAreFoundByWhatTheyHold(t *testing.T) {
	ed := open(t, 80, 24, withOwnFolder)
	writeFile(t, "mine/untitled.rle", "#N Zed's pair\n#O Zed\n3o7b3o!")
	ed.Type("op2 by:zed")
	ed.WantOnScreen("Zed's pair 2 13x1", "1 found")
}

func TestIdentificationNamesAnObjectFromOwnFiles(t *testing.T) {
	const longSnake = "2o$obo$3bo$4bo$5bo$6bo$7bo$8bo$9bobo$10b2o!"
	ed := open(t, 80, 24, withOwnFolder)
	writeFile(t, "mine/untitled.rle", "#N Zed's worm\n"+longSnake)
	ed.Type("oworm zed")
	ed.WantOnScreen("Zed's worm")
	ed.Type("<esc>")
	ed.WantGone("worm")
	ed.Place(longSnake)
	ed.Type("i")
	ed.WantOnScreen("Zed's worm")
}

func TestAnIndexThatCannotBeKeptIsReportedAndStillUsed(t *testing.T) {
	ed := open(t, 80, 24, withOwnFolder)
	writeFile(t, "mine/untitled.rle", "#O Zed\n3o!")
	writeFile(t, "cache", "a file, where a folder should be")
	ed.Type("oby:zed")
	ed.WantOnScreen("1 found", "index cannot be kept")
}

func TestConduitsAreListedByTheirTimes(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("oin:herschel delay:64")
	ed.WantOnScreen("Name Delay Repeat", "R64 64 57")
	ed.Type("<c-u>herschel") // which also finds some that are no conduits
	ed.WantOnScreen("Name Delay Repeat", "Syringe 127 78")
}

func TestAFilterThatCannotBeReadIsExplained(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("opop:many")
	ed.WantOnScreen("! pop:many")
}

func TestASignalPassesTwoConduitsThatWereFoundAsHerschel(t *testing.T) {
	ed := open(t, 100, 40)
	ed.Type("oherschel r64<enter><enter>oherschel fx77<enter>wal")
	ed.WantOnScreen("Joined: Herschel leaves", "in generation 141")
	ed.Type("<enter>:goto 141<enter>:find herschel<enter>")
	ed.WantOnScreen("1 match of Herschel")
}

func TestADescriptionThatIsCutEndsInAnEllipsis(t *testing.T) {
	ed := open(t, 80, 18)
	ed.Type("or64")
	ed.WantOnScreen("… │")
}

func TestAConduitsDescriptionHasRoomBelowItsFacts(t *testing.T) {
	atBothSizes(t, func(t *testing.T, width, height int) {
		ed := open(t, width, height)
		ed.Type("ofx77")
		ed.WantOnScreen("Beyond Life", "straight piece of")
	})
}
