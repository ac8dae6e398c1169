package cli

import (
	"strings"
	"testing"
)

func TestAWrongRunHasAStatusOfItsOwn(t *testing.T) {
	for run, want := range map[string]int{"...\n.X.\n...\n\n...\n...\n...\n": 0, "...\n.X.\n...\n\n...\n.X.\n...\n": 3, "...\n.X.\n...\n": 1} {
		cmd := command(t, t.TempDir(), "check", "-")
		cmd.Stdin = strings.NewReader(run)
		if stdout, stderr, status := outcome(t, cmd); status != want {
			t.Errorf("%q ends with %d, want %d: %s%s", run, status, want, stdout, stderr)
		}
	}
}
