// Package lazy puts off work that a package's variables would otherwise do at every start.
// It lies in sim because that is beneath all else, and it knows nothing of Life.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles an expression when it is first asked for. Compiling all of vie's would
// take a fifth of a short command's time.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
