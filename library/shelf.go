package library

// startHere is the first shelf. Its entries are borrowed from the others, so it is
// the Category of none.
const startHere = "start here"

// starters returns the IDs on that shelf, from the plainest to the most surprising.
func starters() []string {
	return []string{
		"glider", "pulsar", "pentadecathlon", "copperhead", "gosper-glider-gun", "r-pentomino",
		"diehard", "eater-1-at-work", "snark", "lwss-synthesis", "puffer-train", "spacefiller",
	}
}

// A Shelf is a named group of entries.
type Shelf struct {
	Name  string // "start here", or the Category of its entries
	Count int
}

// Shelves returns "start here", then the built-in categories in the order of a tour,
// and then the user's folders.
func (l *Library) Shelves() []Shelf {
	all := []Shelf{{startHere, len(starters())}}
	places := map[string]int{} // in all, by the folded name
	for n := range l.entries {
		key := l.words[n].category
		_, seen := places[key]
		if !seen {
			places[key] = len(all)
			all = append(all, Shelf{Name: l.entries[n].Category})
		}
		all[places[key]].Count++
	}
	return all
}

// onShelf returns the numbers of the entries on a shelf, given its folded name. The
// empty name gives every entry.
func (l *Library) onShelf(name string) []int {
	var numbers []int
	if name == startHere {
		for _, id := range starters() {
			numbers = append(numbers, l.byID[id])
		}
		return numbers
	}
	for n := range l.entries {
		if name == "" || l.words[n].category == name {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
