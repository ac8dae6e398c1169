package store

import (
	"cmp"
	"math/rand/v2"
	"time"
)

// KeptFor is how long a replaced file is kept, and the history of a board after its last change.
const KeptFor = 30 * 24 * time.Hour

// defaultRecoveryBytes is the budget of one person's recovery folder.
const defaultRecoveryBytes = 2 << 30

// A Recovery is a folder, private to its owner, that holds what would otherwise be lost: the
// journals of boards, and the files that writes have replaced. The zero Recovery keeps nothing.
type Recovery struct {
	Folder string
	Bytes  int64 // its budget; 0 for the default
}

// Share returns the bytes that the journals may take, and as many again the replaced files.
func (r Recovery) Share() int64 { return cmp.Or(r.Bytes, defaultRecoveryBytes) / 2 }

// NewID returns a name for something that is kept. It is easy to type, and is never a number.
func NewID() string {
	const letters = "bcdfghjkmnpqrstvwxz"
	id := make([]byte, 8)
	for i := range id {
		id[i] = letters[rand.IntN(len(letters))]
	}
	return string(id)
}
