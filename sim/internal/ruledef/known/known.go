// Package known keeps one copy of each definition of a rule that is in use. A Rule holds
// its definition by pointer, so this is what lets equal rules compare equal with ==.
package known

import (
	"runtime"
	"sync"
	"weak"
)

// A Set holds definitions by their text, until nothing else does. The zero Set is empty.
type Set[T any] struct {
	mu     sync.Mutex
	byText map[string]weak.Pointer[T]
}

// Find returns the definition with some text, or nil.
func (s *Set[T]) Find(text string) *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byText[text].Value()
}

// Keep returns the definition that has this text already, or else keeps and returns d.
func (s *Set[T]) Keep(text string, d *T) *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier := s.byText[text].Value(); earlier != nil {
		return earlier
	}
	if s.byText == nil {
		s.byText = map[string]weak.Pointer[T]{}
	}
	s.byText[text] = weak.Make(d)
	runtime.AddCleanup(d, s.forget, text)
	return d
}

func (s *Set[T]) forget(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byText[text].Value() == nil {
		delete(s.byText, text)
	}
}
