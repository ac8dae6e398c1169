package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressAfter = 500 * time.Millisecond
	progressSteps = 1000
)

// progress shows a bar on standard error, if that is a terminal and the work turns
// out to be long.
type progress struct {
	on   bool
	next time.Time
	bar  *progressbar.ProgressBar
}

func newProgress() *progress {
	return &progress{on: term.IsTerminal(int(os.Stderr.Fd())), next: time.Now().Add(progressAfter)}
}

// show takes the share that is done, or a negative one if that is not known.
func (p *progress) show(share float64, describe func() string) {
	if !p.on || time.Now().Before(p.next) {
		return
	}
	p.next = time.Now().Add(progressAfter / 5)
	if p.bar == nil {
		steps := progressSteps
		if share < 0 {
			steps = -1
		}
		p.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(20),
			progressbar.OptionSetTheme(progressbar.ThemeASCII), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	p.bar.Describe(describe())
	_ = p.bar.Set(int(max(0, min(share*progressSteps, progressSteps-1))))
}

func (p *progress) end() {
	if p.bar != nil {
		_ = p.bar.Clear()
		// The bar blanks only its own width, and the terminal echoes ^C beyond that.
		width, _, err := term.GetSize(int(os.Stderr.Fd()))
		if err == nil && width > 0 {
			fmt.Fprintf(os.Stderr, "\r%*s\r", width-1, "")
		}
		p.bar = nil
	}
}
