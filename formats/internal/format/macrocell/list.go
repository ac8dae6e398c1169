package macrocell

import (
	"unsafe"

	"vie/sim/board"
)

const pageSize = 1 << 12

// A list grows by pages. Unlike a slice it is never copied, so it leaves no garbage,
// and it can forget its start.
type list[T listedNode | board.Layer] struct {
	pages  [][]T
	length int
	keep   int // how many of the last items must be remembered, or 0 for all
	first  int // the first page that is still held
}

func (l *list[T]) add(item T) {
	if l.length%pageSize == 0 {
		l.pages = append(l.pages, l.newPage())
	}
	last := &l.pages[len(l.pages)-1]
	*last = append(*last, item)
	l.length++
}

func (l *list[T]) newPage() []T {
	switch {
	case l.length == 0:
		return nil // most files are small
	case l.keep > 0 && (l.first+1)*pageSize+l.keep <= l.length:
		page := l.pages[l.first]
		l.pages[l.first] = nil
		l.first++
		return page[:0]
	}
	return make([]T, 0, pageSize)
}

// at returns an item, or nil if it is forgotten.
func (l *list[T]) at(index int) *T {
	if index/pageSize < l.first {
		return nil
	}
	return &l.pages[index/pageSize][index%pageSize]
}

func (l *list[T]) bytes() int64 {
	var item T
	return int64(l.length-l.first*pageSize) * int64(unsafe.Sizeof(item))
}
