package cli

import (
	"fmt"
	"os/exec"
	"syscall"
	"testing"
)

// A trial is the side of a soup, and the memory limit that it is worked on under.
type trial struct{ side, mebibytes int }

// Each soup takes three tenths of its limit.
var (
	usualTrial   = trial{5000, 25}
	tenfoldTrial = trial{16000, 256}
)

func (t trial) limit() string { return fmt.Sprint(t.mebibytes, "MiB") }

// bound returns the most resident memory that the limit allows, in bytes.
func (t trial) bound() float64 { return float64(2*t.mebibytes<<20) + 100e6 }

// BenchmarkFileMemory reports the peak resident memory of saving and of loading a soup,
// and the greater one's share of the bound.
func BenchmarkFileMemory(b *testing.B) {
	for _, size := range []struct {
		trial
		files []string
	}{
		{usualTrial, []string{"soup.json", "soup.json.gz", "soup.mc", "soup.rle", "soup.cells"}},
		{tenfoldTrial, []string{"soup.json", "soup.mc"}},
		{trial{11000, 64}, []string{"soup.json"}}, // about the most that this limit lets --random make
	} {
		for _, file := range size.files {
			b.Run(fmt.Sprintf("%s/%d", file, size.side), func(b *testing.B) {
				dir := b.TempDir()
				for b.Loop() {
					saving := peakOf(b, command(b, dir, "convert", "--random", "--seed", "1", "--size", fmt.Sprint(size.side), "--memory", size.limit(), file))
					loading := peakOf(b, command(b, dir, "run", file, "-n", "0", "--memory", size.limit()))
					b.ReportMetric(saving/1e6, "MB-saving")
					b.ReportMetric(loading/1e6, "MB-loading")
					b.ReportMetric(max(saving, loading)/size.bound(), "of-bound")
				}
			})
		}
	}
}

// peakOf runs a command, and returns its peak resident memory in bytes.
func peakOf(b *testing.B, cmd *exec.Cmd) float64 {
	output, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	const kibibyte = 1024
	return kibibyte * float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}
