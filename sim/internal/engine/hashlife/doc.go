// Package hashlife runs a rule on the infinite plane by Bill Gosper's method. It
// knows nothing of edges that join.
//
// # Equal squares are stored once
//
// A square of 2^n cells a side, which we say is of level n, is a node made of four
// squares of level n-1. At the bottom are the leaves, of 32×32 cells. To make a node
// is to look its four children up in a hash table, and to take the node that is
// already there if there is one. So a stream of a million gliders is a few dozen
// nodes, and two squares are equal exactly when their ids are. See store.go.
//
// # Each square remembers its future
//
// No signal crosses more than one cell in a generation. A square of side 4k
// therefore decides, by its own cells, what its central square of side 2k will be k
// generations later. That result is the node's leap. It is worked out once and kept
// in the node, and serves wherever and whenever that square turns up again.
//
// A leap is made of smaller ones. Think of a node as its 16 grandchildren:
//
//	a b c d
//	e f g h
//	i j k l
//	m n o p
//
// Nine overlapping squares of half its size can be cut from it: abef, bcfg, cdgh,
// efij and so on. Their leaps go half of the way in time, and lie side by side in a
// block of three by three. Four overlapping squares can be cut from that block, and
// their leaps go the other half, and make up the centre. The recursion ends at a node
// of four leaves, which a kernel steps by 16 generations. See leap.go.
//
// Each level doubles the generations that a leap covers. A pattern that repeats
// itself in space and time soon meets only known squares, and then reaches
// generation 2^60 in a moment. Chaos meets new squares all the time, and pays for a
// look-up that saves nothing.
//
// # Why these sizes
//
// The time goes on cache misses in the table, not on the rule. Leaves of 8×8 cells,
// which are usual, would add two levels that hold most of the nodes and cause most of
// the misses. With 32×32, the four leaves of the lowest node fit in eight vector
// registers, and stepping them costs about as much as one miss. A node is 20 bytes
// with no pointer, in an array outside Go's heap, so the collector never sees it.
//
// # Waiting together
//
// The processor can wait for several misses at once, if none depends on another. So the
// recursion takes a batch of nodes at a time: it cuts all of their nines, leaps those
// that are unknown as a batch of the level below, and so on. Each stage first asks for
// all that it will need, and only then looks at any of it. See join.go and prefetch.go.
//
// # Streams that pass each other
//
// Where two streams of gliders fly in opposite directions, each square that holds some of
// both is new, though each stream alone is long known. So the engine can keep the cells in
// two trees, one for the gliders that fly north and one for the rest. Wherever it has
// proven that the two do not meet, it leaps each alone. Everywhere else it steps them
// together, and shares the result out again. The idea is Adam P. Goucher's StreamLife.
//
// streams.go steps the two trees. The proof is in motion.go, lanes.go and film.go.
// parting.go decides when all this is worth its cost.
//
// # The rest
//
// kernel.go lets a rule with many states, which is dearer to step, choose smaller
// leaves. steps.go remembers steps that are shorter than a full leap. collect.go drops
// what is no longer needed when memory runs out. exchange.go turns boards into nodes
// and back. sweep.go counts the cells of every generation, which leaps pass over.
// walls.go keeps the cells within a bounded grid.
package hashlife
