// Package board holds cells in an immutable quadtree. It reads, edits and
// transforms them, and knows nothing of rules or grids.
//
// # The tree
//
// A Board is a square centred on cell 0,0, and just large enough for its cells. The
// square is a Node, whose four children are its quarters, and so on down to leaves
// of 32×32 cells. An empty quarter is nil, whatever its size. So two gliders that are
// 2^60 cells apart take two leaves and about a hundred nodes.
//
// A leaf has one bit for each cell, in a Layer. Cells with more than two states take
// more layers, and only in the leaves where such cells are.
//
// # Nothing changes in place
//
// To set a cell is to make a new leaf, and a new node for each level above it:
//
//	old root     new root
//	  |   \       /   |
//	  |    shared     |
//	old leaf     new leaf
//
// All the rest is shared with the old Board, which stays as it was. An undo history
// is therefore just a list of Boards, and any goroutine may read one with no lock.
//
// # What a node knows
//
// Since a node never changes, three things are worked out when it is made. Its
// counts of cells give a population at once. Its thumbnail of 8×8 dots lets a view
// from afar be drawn without going down to the leaves. Its hash of 128 bits stands for
// its content: nodes with equal hashes are taken to be equal, wherever they came from.
//
// # Writing an operation
//
// One node may be the child of many, so a tree of a few thousand nodes can hold 10^10
// cells. An operation on a whole board must not expand it. Each is a recursion that
// keeps its results in a map by hash, and so visits every distinct node once;
// combine.go is a good one to read first. To make a board from loose cells, use a
// Builder.
package board
