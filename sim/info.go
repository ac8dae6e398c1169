package sim

import "slices"

// Info is what people have written about a board.
type Info struct {
	Name     string
	Author   string
	Comments []string // one for each line
}

// Equal reports whether both say the same.
func (i Info) Equal(other Info) bool {
	return i.Name == other.Name && i.Author == other.Author && slices.Equal(i.Comments, other.Comments)
}
