package script

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"

	"vie/sim/lazy"
)

// childArgument makes a program that holds this package a script's process.
const childArgument = "--be-a-script-process"

// This is done here, and not in main, so that every program that can run a script can be
// its process too, a test's included.
func init() {
	if len(os.Args) == 2 && os.Args[1] == childArgument {
		go beChild() // an init function is tied to one thread, which would slow every request
		select {}
	}
}

// A process is the child that runs a script, as the editor sees it.
type process struct {
	cmd       *exec.Cmd
	wire      *wire
	lastWords firstBytes
	outgrown  atomic.Bool // whether it was killed for its memory
}

func startProcess(ctx context.Context) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if runtime.GOOS == "linux" {
		self = "/proc/self/exe" // which stays the same program, even if vie is upgraded meanwhile
	}
	p := &process{cmd: exec.CommandContext(ctx, self, childArgument)}
	p.cmd.Args[0], p.cmd.Stderr = os.Args[0], &p.lastWords
	to, err := p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	from, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.wire = newWire(from, to)
	return p, p.cmd.Start()
}

var (
	errMemory = errors.New("the script needs more than the memory limit; --memory raises it")
	errDepth  = errors.New("the script's values or expressions lie too deep within each other")

	// What Go's runtime says as it ends a process.
	outOfMemory = lazy.Regexp(`out of memory|cannot allocate memory|(makeslice|growslice|Grow): .*(range|large)`)
	outOfStack  = lazy.Regexp(`stack exceeds|stack overflow`)
)

// end kills the process if it still runs. It returns why the process died, in case it did so
// before the script had ended.
func (p *process) end() error {
	_ = p.cmd.Process.Kill() // which fails if it has ended
	exit := p.cmd.Wait()
	said := string(p.lastWords)
	switch {
	case outOfStack().MatchString(said):
		return errDepth
	case p.outgrown.Load() || outOfMemory().MatchString(said):
		return errMemory
	case said == "":
		return fmt.Errorf("the script's process was ended from outside (%w)", exit)
	}
	first, _, _ := strings.Cut(said, "\n")
	return fmt.Errorf("the script's process failed: %s", first)
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	const most = 4096
	*b = append(*b, p[:min(len(p), most-len(*b))]...)
	return len(p), nil
}
