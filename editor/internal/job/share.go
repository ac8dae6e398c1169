package job

import "fmt"

// A Share is what slow work is handed beside its context, in the editor and in a command
// alike: the memory that is set aside for it, and a way to say how far it has come.
type Share struct {
	// Memory is the limit, in bytes, for the engines that it runs or the board that it reads.
	Memory int64
	// Tell shows a few words, such as "generation 500". Any goroutine may call it, often.
	Tell func(detail string)
}

// Count tells how much of a total is done.
func (s Share) Count(done, total int64) {
	s.Tell(fmt.Sprintf("%d%%", int(100*float64(done)/float64(max(1, total)))))
}
