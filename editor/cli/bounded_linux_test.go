//go:build !race

package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"vie/editor/internal/action"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

var (
	walkHere      = flag.Bool("walk.here", false, "walk in this process, which is capped for good")
	walkSide      = flag.Int("walk.side", 1500, "the side of the soup")
	walkMebibytes = flag.Int("walk.memory", 8, "the memory limit, in MiB")
	walkPatience  = flag.Duration("walk.patience", 8*time.Millisecond, "the CPU time that work gets before it is cancelled")
	walkOnly      = flag.String("walk.only", "", "a regular expression for the steps to take")
	walkJournal   = flag.Bool("walk.journal", false, "keep the journal of each board")
	walkAll       = flag.Bool("walk.all", false, "try each action with everything in hand, and not with one thing on each board")
)

// Every action and every command meets three kinds of large board under a small limit. Each
// ends or is refused with its cause, or else stops when it is cancelled, all within the bound.
func TestAllWorkIsBoundedAndStops(t *testing.T) {
	if !*walkHere {
		t.Log(walkApart(t, fmt.Sprint("-test.short=", testing.Short())))
		return
	}
	w := &walker{t: t, trial: trial{*walkSide, *walkMebibytes}, only: regexp.MustCompile(*walkOnly)}
	w.memory = int64(w.mebibytes) << 20
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_DATA, &limit)
	limit.Cur = min(limit.Cur, uint64(w.bound())*3+1<<30) // so that a runaway fails the test, and not the machine
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &limit); err != nil {
		t.Fatal(err)
	}
	for i, kind := range []struct {
		name  string
		cells func(side int64) board.Board
	}{{"dense", denseBoard}, {"repetitive", repetitiveBoard}, {"far-flung", farFlungBoard}} {
		world := sim.NewWorld()
		world.Board = kind.cells(int64(w.side))
		w.board, w.turn = enter(t, kind.name, world), i
		if *walkJournal {
			w.board.recovery.Folder = filepath.Join(walkOutput, "recovery")
		}
		sim.LimitProcess(w.memory)
		w.walkActions()
		w.report("actions")
		w.board = walkedBoard{name: kind.name} // a command reads its own copy
		debug.FreeOSMemory()
		w.walkCommands(Command())
		w.report("commands")
	}
}

// BenchmarkWalk reports the highest peak of resident memory on each board, of any action and
// of any command, and the greatest share of the bound.
func BenchmarkWalk(b *testing.B) {
	for _, size := range []trial{usualTrial, tenfoldTrial} {
		b.Run(fmt.Sprint(size.side), func(b *testing.B) {
			for b.Loop() {
				patience := time.Duration(size.side) * 50 * time.Microsecond
				output := walkApart(b, "-walk.journal", fmt.Sprint("-walk.side=", size.side), fmt.Sprint("-walk.memory=", size.mebibytes), fmt.Sprint("-walk.patience=", patience))
				b.Log(output)
				var most float64
				for line := range strings.Lines(output) {
					var name string
					var peak float64
					if _, err := fmt.Sscanf(line, "peak %s %f", &name, &peak); err == nil {
						b.ReportMetric(peak, "MB-"+name)
						most = max(most, peak)
					}
				}
				b.ReportMetric(most*1e6/size.bound(), "of-bound")
			}
		})
	}
}

// walkApart walks in a process of its own, since the peak and the cap are a process's.
func walkApart(t testing.TB, flags ...string) string {
	cmd := command(t, t.TempDir())
	cmd.Path, cmd.Args = "/proc/self/exe", append([]string{"walk", "-test.run=^TestAllWorkIsBoundedAndStops$", "-walk.here"}, flags...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func denseBoard(side int64) board.Board {
	soup, _ := board.Random(board.Centred(side, side), 0.5, 1)
	return soup
}

// repetitiveBoard doubles a block across and down, until it has at least so many a side.
func repetitiveBoard(side int64) board.Board {
	blocks := simtest.Board("OO\nOO")
	for count := int64(1); count < side; count *= 2 {
		for _, by := range []board.Point{{X: 4 * count}, {Y: 4 * count}} {
			moved, _ := blocks.Shift(by)
			blocks = blocks.Or(moved)
		}
	}
	return blocks
}

// farFlungBoard scatters gliders and blinkers over most of the plane.
func farFlungBoard(side int64) (cells board.Board) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range side * side / 40_000 {
		object, _ := simtest.Board([]string{".O.\n..O\nOOO", "OOO"}[i%2]).Shift(board.Point{X: random.Int64N(1<<61) - 1<<60, Y: random.Int64N(1<<61) - 1<<60})
		cells = cells.Or(object)
	}
	return cells
}

// A walker takes the steps of the walk, and measures each.
type walker struct {
	trial
	t      *testing.T
	memory int64
	only   *regexp.Regexp
	board  walkedBoard
	turn   int // which of the boards that is

	highest     float64
	highestStep string
}

func (w *walker) report(kind string) {
	fmt.Printf("peak %s-%s %.0f MB, in %s\n", w.board.name, kind, w.highest/1e6, w.highestStep)
	w.highest = 0
}

// skips leaves a short walk every ninth step, and other ones on each board.
func (w *walker) skips(number int) bool { return testing.Short() && number%9 != w.turn }

func (w *walker) walkActions() {
	for i, a := range walkedTable().All {
		lines := linesFor(w.t, walkedTable(), a)
		for j, line := range lines {
			hands := handsFor(a)
			switch {
			case *walkAll:
			case len(lines) > 4 && (i+j)%3 != w.turn: // the formats take turns too
				continue
			default:
				hands = hands[(i+j+w.turn)%min(3, len(hands)):][:1]
			}
			for _, holding := range hands {
				if !w.skips(i + j) {
					w.measure(fmt.Sprintf(":%s with %s", line, holding), func(step string) error {
						err := w.doAction(step, line, holding)
						if errors.Is(err, fs.ErrNotExist) { // its FILE is one to read
							err = w.doAction(step, string(a.Name)+" "+walkedFile, holding)
						}
						return err
					})
				}
			}
		}
	}
}

func (w *walker) doAction(step, line string, holding hand) error {
	s := sit(w.t, w.board, holding, w.memory)
	defer s.hangUp()
	patience, stop := afterWorking(*walkPatience)
	defer stop()
	s.begin(line)
	_ = s.WaitUntil(patience, func() bool { return s.ended })
	// A run, or an overlay, goes on after its action.
	for patience.Err() == nil && (s.workspace.Tab().Snapshot.Running || working() != "" || len(s.workspace.Jobs.Results()) > 0) {
		moment, stop := context.WithTimeout(patience, time.Millisecond)
		_ = s.WaitUntil(moment, func() bool { return false })
		stop()
	}
	if s.ended {
		return s.failure
	}
	s.Cancel()
	s.Update()
	patience, stop = afterWorking(w.timeToStop())
	defer stop()
	if s.WaitUntil(patience, func() bool { return s.ended }) != nil {
		w.t.Fatalf("%s does not end on Esc:\n%s", step, working())
	}
	if holding != floating { // whose look-ahead is other work
		w.wantRest(step + ", after Esc,")
	}
	return s.failure
}

func (w *walker) walkCommands(parent *cobra.Command) {
	for i, cmd := range parent.Commands() {
		w.walkCommands(cmd)
		if cmd.Annotations[keepsWork] != "" || cmd.HasSubCommands() { // an editor's work is that of its actions
			continue
		}
		lines, misused := w.commandLines(cmd), 0
		for j, args := range lines {
			if !w.skips(i + j) {
				w.measure("vie "+strings.Join(args, " "), func(string) error {
					err := w.doCommand(args)
					if _, failed := errors.AsType[failure](err); err != nil && !failed {
						misused++
					}
					return err
				})
			}
		}
		if misused == len(lines) {
			w.t.Errorf("no sample fits vie %s: %q", cmd.Use, lines)
		}
	}
}

var (
	exampleFlags = regexp.MustCompile(` --?\w[^|<>#]*`)
	requiredFlag = regexp.MustCompile(` (--?[a-z-]+) ([A-Z,x]+)`)
	// flagSamples are for a required flag that a command's examples do not give.
	flagSamples = map[string]string{"N": "1000", "P": "2", "DX,DY": "1,0"}
	// largeInputs are what a command reads in place of a board.
	largeInputs = map[string][]string{"TEMPLATE": {walkedTemplate}}
)

// commandLines gives a command the board as the first thing that it reads, and the flags of its
// examples: those of the first with every sample, and each of the others on one board.
func (w *walker) commandLines(cmd *cobra.Command) [][]string {
	lines, hasBoard := [][]string{strings.Fields(cmd.CommandPath())[1:]}, false
	usage, _, _ := strings.Cut(strings.NewReplacer("[-", "-", " | ", "|").Replace(cmd.Use), " -")
	for _, word := range strings.Fields(usage)[1:] {
		word = strings.Trim(word, "[].…")
		choices := samples[word]
		switch {
		case word == strings.ToLower(word):
			choices = strings.Split(word, "|")
		case word == "FILE" && !hasBoard && strings.Contains(usage, "SOURCE"):
			choices = []string{walkedScript}
		case !hasBoard:
			choices, hasBoard = append([]string{walkedFile}, largeInputs[word]...), true
		case choices == nil:
			choices = smallPatterns
		}
		var longer [][]string
		for _, line := range lines {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clone(line), choice))
			}
		}
		lines = longer
	}
	for _, required := range requiredFlag.FindAllStringSubmatch(cmd.Use, -1) {
		for i := range lines {
			if value := flagSamples[required[2]]; value != "" {
				lines[i] = append(lines[i], required[1], value)
			}
		}
	}
	first := slices.Clip(lines[0])
	for n, example := range strings.Split(cmd.Example, "\n") {
		flags := strings.Fields(exampleFlags.FindString(example))
		switch {
		case n == 0:
			for i := range lines {
				lines[i] = append(lines[i], flags...)
			}
		case *walkAll || n%3 == w.turn:
			lines = append(lines, append(first, flags...))
		}
	}
	for name, value := range map[string]string{"memory": w.limit(), "cell-size": "1"} {
		for i := range lines {
			if cmd.Flag(name) != nil {
				lines[i] = append(slices.Clip(lines[i]), "--"+name+"="+value)
			}
		}
	}
	return lines
}

func (w *walker) doCommand(args []string) error {
	emptyOutput(w.t)
	root := Command()
	root.SetArgs(args)
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	interrupted, stop := afterWorking(5 * *walkPatience) // it reads the board first
	defer stop()
	stuck, stop := afterWorking(5**walkPatience + w.timeToStop())
	defer stop()
	err := await(stuck, func() error { return root.ExecuteContext(withDisk(interrupted)) })
	if stuck.Err() != nil {
		w.t.Fatalf("vie %s does not end on Ctrl-C:\n%s", args, working())
	}
	return err
}

// noCause matches an error that tells a person nothing.
var noCause = regexp.MustCompile(`^$|runtime error|internal error|context |the engine failed`)

// measure takes one step.
func (w *walker) measure(step string, take func(step string) error) {
	step += " on the " + w.board.name + " board"
	if !w.only.MatchString(step) {
		return
	}
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // where that fails, the peak is of all steps so far
	began := cpuTime()
	err := take(step)
	w.wantRest(step)
	peak := peakOfProcess(w.t, os.Getpid())
	if testing.Verbose() {
		fmt.Printf("%4.0f MB %6.0f ms  %s: %v\n", peak/1e6, (cpuTime()-began).Seconds()*1000, step, err)
	}
	if err != nil && !errors.Is(err, action.ErrCancelled) && noCause.MatchString(err.Error()) {
		w.t.Errorf("%s fails with %q", step, err)
	}
	if peak > w.bound() {
		w.t.Errorf("%s takes %.0f MB, and the bound is %.0f MB", step, peak/1e6, w.bound()/1e6)
		debug.FreeOSMemory()
	}
	if peak > w.highest {
		w.highest, w.highestStep = peak, step
	}
}

// timeToStop is the CPU time that cancelled work may yet take. One pass over a board's tree
// cannot be cancelled, so that grows with the limit.
func (w *walker) timeToStop() time.Duration {
	return time.Second + time.Duration(w.mebibytes)*30*time.Millisecond
}

func (w *walker) wantRest(step string) {
	patience, stop := afterWorking(w.timeToStop())
	defer stop()
	for stack := working(); stack != ""; stack = working() {
		if patience.Err() != nil {
			w.t.Fatalf("%s leaves a goroutine working:\n%s", step, stack)
		}
		time.Sleep(time.Millisecond)
	}
}

var (
	busyGoroutine = regexp.MustCompile(`^goroutine \d+ \[(running|runnable|preempted|GC assist)`)
	stacks        = make([]byte, 1<<20)
)

// working returns the stack of a goroutine of vie's that is not waiting, or "".
func working() string {
	all := strings.Split(string(stacks[:runtime.Stack(stacks, true)]), "\n\n")
	for _, stack := range all[1:] { // the first is this one
		if busyGoroutine.MatchString(stack) && strings.Contains(stack, "vie/") && !strings.Contains(stack, "afterWorking") {
			return stack
		}
	}
	return ""
}

// afterWorking returns a context that ends once the process has worked for so long, however
// busy the machine is, or has been idle for far longer.
func afterWorking(work time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	go func(until time.Duration) {
		defer cancel()
		for began := time.Now(); ctx.Err() == nil && cpuTime() < until && time.Since(began) < 20*work; {
			time.Sleep(min(work/4, 50*time.Millisecond))
		}
	}(cpuTime() + work)
	return ctx, cancel
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // which fails only for a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
