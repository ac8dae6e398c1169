package sim

// Info is what people have written about a board.
type Info struct {
	Name     string
	Author   string
	Comments []string // one for each line
}
