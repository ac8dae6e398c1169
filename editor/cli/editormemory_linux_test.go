package cli

import (
	"bufio"
	"bytes"
	"crypto/ed25519"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"vie/editor/internal/term/termtest"
)

// A workout is what people do to a soup of some side.
type workout func(people []*person, side int)

// BenchmarkEditorMemory reports the peak resident memory of the editor and of the server,
// and its share of the bound.
func BenchmarkEditorMemory(b *testing.B) {
	for _, size := range []trial{usualTrial, tenfoldTrial} {
		for _, c := range []struct {
			name  string
			start func(b *testing.B, memory string) (*exec.Cmd, []*person)
			play  workout
		}{
			{"files", startEditor, saveAndOpen},
			{"edits", startEditor, reshapeAndStamp},
			{"replacing", startEditor, replaceUnsavedBoards},
			{"run", startEditor, runAndStepBack},
			{"overlays", startEditor, showEveryOverlay},
			{"server", startServer, stampAndWatch},
		} {
			b.Run(fmt.Sprint(c.name, "/", size.side), func(b *testing.B) {
				for b.Loop() {
					cmd, people := c.start(b, size.limit())
					c.play(people, size.side)
					peak := peakOfProcess(b, cmd.Process.Pid)
					_, _ = cmd.Process.Kill(), cmd.Wait()
					b.ReportMetric(peak/1e6, "peak-MB")
					b.ReportMetric(peak/size.bound(), "of-bound")
					b.ReportMetric(float64(people[0].refused), "refused")
				}
			})
		}
	}
}

// BenchmarkClassMemory reports the peak resident memory of a server on which twelve people
// each ask for more than their part, and the most disk that any of them has by then.
func BenchmarkClassMemory(b *testing.B) {
	const total = 512 << 20
	for b.Loop() {
		cmd, people := serveTo(b, 12, "", "--total-memory", fmt.Sprint(total))
		for _, p := range people {
			p.Type(":random 11000x11000<enter>")
		}
		refused := 0
		for _, p := range people {
			p.do("", "Filled")
			if p.refused > 0 {
				p.fill(2000)
			}
			for range 8 {
				p.Type(":find block<enter><esc>")
				time.Sleep(50 * time.Millisecond)
			}
			p.do("", "")
			refused += p.refused
		}
		for _, p := range people {
			p.Type(":speed max<enter>p")
		}
		time.Sleep(10 * time.Second)
		peak := peakOfProcess(b, cmd.Process.Pid)
		_, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait()
		b.ReportMetric(peak/1e6, "peak-MB")
		b.ReportMetric(peak/(total+100e6), "of-bound")
		b.ReportMetric(float64(refused), "refused")
		b.ReportMetric(largestFolder(filepath.Join(cmd.Dir, "served", "own"))/1e6, "MB-of-disk")
	}
}

// largestFolder returns the bytes of the largest folder in another.
func largestFolder(parent string) (most float64) {
	folders, _ := os.ReadDir(parent)
	for _, folder := range folders {
		var size float64
		_ = filepath.Walk(filepath.Join(parent, folder.Name()), func(_ string, info os.FileInfo, err error) error {
			if err == nil {
				size += float64(info.Size())
			}
			return err
		})
		most = max(most, size)
	}
	return most
}

func saveAndOpen(people []*person, side int) {
	p := people[0]
	p.fill(side)
	p.do(":save untitled<enter>", "Saved")
	for range 6 {
		p.Type("<space>s")
		time.Sleep(300 * time.Millisecond)
		p.Type("<esc>")
		p.do(":save<enter>y", "") // it asks if the save was cancelled too late
		p.do(":e untitled.vie.json<enter>", "Opened")
	}
}

func reshapeAndStamp(people []*person, side int) {
	p := people[0]
	p.fill(side)
	p.do("awei", "Inverted")
	p.do(">", "Turned")
	p.do("X", "Mirrored")
	p.do("y", "Copied")
	p.do("P", "Floating")
	for i := range 4 {
		p.do(fmt.Sprintf(":jump %d,7<enter><space>", (i+1)*side+13), "Placed")
	}
}

// replaceUnsavedBoards makes work for :recover faster than the disk takes it.
func replaceUnsavedBoards(people []*person, side int) {
	p := people[0]
	for range 8 {
		p.fill(side)
		p.do("<space>", "")
	}
}

func runAndStepBack(people []*person, side int) {
	p := people[0]
	p.fill(side)
	p.runAWhile()
	p.do(",", "At generation")
}

// showEveryOverlay starts with the largest soup that the ages have room for, under a rule
// that fills every cache. It then leaves the overlays on over the large soup.
func showEveryOverlay(people []*person, side int) {
	p := people[0]
	p.do(":rule B34/S34<enter>", "Rule")
	p.fill(side / 4)
	p.do("wvewva", "Cell age")
	for range 2 {
		p.do(":float gosper-glider-gun<enter>300awvt", "twin")
		p.Type("i")
		p.runAWhile()
		p.do(":drop<enter>", "")
		p.fill(side)
	}
}

func stampAndWatch(people []*person, side int) {
	reshapeAndStamp(people, side)
	for _, p := range people[1:] {
		p.do(":float glider<enter>awvtwve", "")
	}
	people[0].runAWhile()
}

// A person types at an editor.
type person struct {
	*termtest.Terminal
	b       *testing.B
	steps   int
	refused int // for lack of memory, or of disk
}

// do types keys, and waits for one of the answers or a refusal. Then it waits for all work to end,
// by asking for a pattern that does not exist.
func (p *person) do(keys string, answers ...string) {
	refusals := []string{"memory limit", "other boards have", "the quota"}
	p.Type(keys)
	if slices.Contains(refusals, p.waitFor(append(answers, refusals...)...)) {
		p.refused++
	}
	p.steps++
	mark := fmt.Sprint("zzzzzzzz", p.steps)
	p.Type(":float " + mark + "<enter>")
	p.waitFor(`"` + mark + `"`)
}

// waitFor returns the first of the texts that is on the screen, once any is.
func (p *person) waitFor(texts ...string) string {
	for deadline := time.Now().Add(5 * time.Minute); ; time.Sleep(5 * time.Millisecond) {
		screen := p.Text()
		for _, text := range texts {
			if strings.Contains(screen, text) {
				return text
			}
		}
		if time.Now().After(deadline) {
			p.b.Fatalf("no %q in\n%s", texts, screen)
		}
	}
}

func (p *person) fill(side int) {
	p.do(fmt.Sprintf(":random %dx%d<enter>", side, side), "Filled", "The twin is gone")
}

func (p *person) runAWhile() {
	p.Type(":speed max<enter>p")
	time.Sleep(10 * time.Second)
	if strings.Contains(p.Text(), "Stopped") {
		p.refused++
	}
	p.do(":pause<enter>", "Paused")
}

func startEditor(b *testing.B, memory string) (*exec.Cmd, []*person) {
	cmd := command(b, b.TempDir(), "--memory", memory)
	p := &person{Terminal: onPty(b, cmd, 200, 50), b: b}
	p.WaitFor(b, "? help")
	return cmd, []*person{p}
}

// startServer puts four people on one board.
func startServer(b *testing.B, memory string) (*exec.Cmd, []*person) {
	return serveTo(b, 4, "lab", "--memory", memory)
}

// serveTo starts a server, and puts some people on a shared board, or with "" each on their own.
func serveTo(b *testing.B, count int, board string, flags ...string) (*exec.Cmd, []*person) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	dir := b.TempDir()
	var keys []byte
	signers := make([]gossh.Signer, count)
	for i := range signers {
		signer, err := gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(i)}, ed25519.SeedSize)))
		check(err)
		signers[i], keys = signer, append(keys, gossh.MarshalAuthorizedKey(signer.PublicKey())...)
	}
	check(os.WriteFile(filepath.Join(dir, "keys"), keys, 0o600))
	check(os.MkdirAll(filepath.Join(dir, "served", "shared", board), 0o700))
	cmd := command(b, dir, append([]string{"serve", "--listen", "127.0.0.1:0", "--authorized-keys", "keys", "--dir", "served"}, flags...)...)
	banner, err := cmd.StdoutPipe()
	check(err)
	check(cmd.Start())
	var address string
	_, err = fmt.Fscanf(bufio.NewReader(banner), "Listening on %s\n", &address)
	check(err)

	people := make([]*person, count)
	for i := range people {
		login := &gossh.ClientConfig{Auth: []gossh.AuthMethod{gossh.PublicKeys(signers[i])}, HostKeyCallback: gossh.InsecureIgnoreHostKey()}
		client, err := gossh.Dial("tcp", address, login)
		check(err)
		session, err := client.NewSession()
		check(err)
		in, _ := session.StdinPipe()
		out, _ := session.StdoutPipe()
		check(session.RequestPty("xterm-256color", 50, 200, nil))
		check(session.Start(board))
		link := struct {
			io.Reader
			io.Writer
			io.Closer
		}{out, in, client}
		people[i] = &person{Terminal: termtest.Attach(link, 200, 50), b: b}
		b.Cleanup(people[i].Close)
		people[i].WaitFor(b, "? help")
	}
	return cmd, people
}

// peakOfProcess returns the most resident memory that a running process has had, in bytes.
func peakOfProcess(t testing.TB, pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes float64
	if _, err := fmt.Sscan(figure, &kilobytes); err != nil {
		t.Fatalf("the process has ended: %v", err)
	}
	return kilobytes * 1024
}
