// Package journal keeps the undo history of a board on the disk. A Journal follows one
// sim.State and writes each entry that it commits, so no action has anything to remember.
// The package knows nothing of tabs or screens.
//
// # The file
//
// A journal is the file ID.journal in the recovery folder. Whoever writes it holds a lock on
// ID.lock, which the system frees when they die. After its first line it is a row of frames,
// and is only ever added to:
//
//	kind (1 byte) | length (4) | payload | CRC-32C of the kind and the payload (4) | length (4)
//
// Reading stops at the first frame that is not whole, so a torn tail loses only itself. The
// second length lets the last frame be read without the others. There are four kinds:
//
//	objects  nodes of boards, and long texts such as a rule's table
//	step     an entry of the history, in JSON; a later one with the same ID takes its place
//	file     where the boards of one source are saved, in JSON
//	mark     which step is on the board, and what has been saved, in JSON; it ends each write
//
// # Sharing
//
// An object is known by its offset in the file. A node lists the offsets of its four
// children, down to blocks of 64×64 cells. The writer remembers the offset of each node by
// its hash, so an edit writes the blocks that it touched and the nodes above them, just as
// it makes only those in memory. Any step can be read without reading those before it.
//
// # Trimming
//
// To drop steps is to copy the others, and the objects that they reach, to a new file that
// takes the old one's name. trim.go decides what goes for want of room, and forget.go what goes
// on request.
package journal
