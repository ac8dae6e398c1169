package rule

// HasB0 reports whether a cell with no live neighbour is born. Table hides that, by
// inverting the cells.
func (r Rule) HasB0() bool { return r.table.Lives(0) }
