package serve

import "testing"

func TestAServedBoardHasMacrosButNoScripts(t *testing.T) {
	s := newClass(t)
	ada, bob := s.join("ada", "lab"), s.join("bob", "lab")
	ada.Type("wmr<space>2lwmr4wmp")
	see(t, bob, "Alive 5 ")
	bob.Type("uy")
	see(t, bob, "Undid ada's macro")
	see(t, ada, "Alive 1 ")
	ada.Type(":write-macro row.star<enter>")
	see(t, ada, "Wrote the script")
	ada.Type(":source row.star<enter>")
	see(t, ada, "has macros, but no scripts")
}
