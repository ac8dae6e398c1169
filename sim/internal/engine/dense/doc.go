// Package dense steps every cell of a finite grid, or of a rectangle of the plane, on
// all cores. It does not skip empty space or repetition, so its speed depends on the
// size alone.
//
// # One bit for each cell
//
// A word holds 64 cells, and a vector register up to 512. Counting neighbours is
// then a small circuit of ANDs and XORs, which works on all of those cells at once:
// about ten instructions take a whole vector through one generation of Life. Cells
// with more than two states have more layers of bits. The circuits are in package
// kernel.
//
// # No shifts
//
// If the bits of a word were neighbours in a row, each step would have to shift every
// word left and right, and carry bits from one word to the next. So here the cells of
// a word lie far apart. The grid is cut into 64 bands, which are stacked like the
// pages of a book, and each bit of a word belongs to one page. With two bands:
//
//	the grid      the words, as (bit 0, bit 1)
//	 a b c
//	 d e f         (a,g) (b,h) (c,i)
//	 g h i         (d,j) (e,k) (f,l)
//	 j k l
//
// A cell's neighbours are now the same bit of the words around it. Only at the edge
// of a band is a neighbour on another page, as g is below d. Before each generation a
// border is filled with those neighbours, by rotating the words of the opposite
// edge. The same border joins the edges of a torus. The lanes of a vector cut the
// grid from left to right in the same way. See sheet.go, and seam.go for edges that
// twist or fold.
//
// # More cores
//
// A large grid is split into slabs, one above another, with a goroutine for each. A
// slab also steps a copy of the 32 nearest rows of each neighbour, its halo. The copy
// goes wrong from its far side by one row in each generation, so the slabs need to
// meet and renew it only once in 32. See slab.go.
//
// # In and out
//
// A board's leaves are copied into a plain bitmap, and squares of 64×64 bits are
// transposed from there into the sheets. That costs as much as some dozens of
// generations, so it is done only when a board is asked for. See bitmap.go and
// transfer.go. To learn only where the cells are, or how many are changing, see survey.go.
package dense
