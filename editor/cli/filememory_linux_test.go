package cli

import (
	"fmt"
	"os/exec"
	"syscall"
	"testing"
)

// BenchmarkFileMemory reports the peak resident memory of saving and of loading a soup,
// as a share of what --memory promises: twice the limit, and 100 MB. Each soup is about
// as large as its limit lets --random make.
func BenchmarkFileMemory(b *testing.B) {
	for _, size := range []struct {
		side, memory int64
		files        []string
	}{
		{11000, 64 << 20, []string{"soup.json", "soup.json.gz", "soup.mc", "soup.rle", "soup.cells"}},
		{32768, 640 << 20, []string{"soup.json", "soup.mc"}}, // too large for the other formats
	} {
		for _, file := range size.files {
			b.Run(fmt.Sprintf("%d/%s", size.side, file), func(b *testing.B) {
				dir, memory := b.TempDir(), fmt.Sprint(size.memory)
				promised := float64(2*size.memory + 100e6)
				for b.Loop() {
					saving := peakOf(b, command(b, dir, "convert", "--random", "--seed", "1", "--size", fmt.Sprint(size.side), "--memory", memory, file))
					loading := peakOf(b, command(b, dir, "run", file, "-n", "0", "--memory", memory))
					b.ReportMetric(saving/1e6, "MB-saving")
					b.ReportMetric(loading/1e6, "MB-loading")
					b.ReportMetric(max(saving, loading)/promised, "of-promise")
				}
			})
		}
	}
}

// peakOf runs a command, and returns its peak resident memory in bytes.
func peakOf(b *testing.B, cmd *exec.Cmd) float64 {
	if output, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	const kibibyte = 1024
	return kibibyte * float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}
