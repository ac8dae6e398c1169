package builtin

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"vie/editor/internal/store/recovery"
)

func TestATemplateThatWasDrawnOnIsNeverLost(t *testing.T) {
	for name, ending := range map[string][]string{
		"a hang-up":        nil,
		"quitting":         {"quit"},
		"a new board":      {"new"},
		"closing its tab":  {"tabclose"},
		"another template": {"close-template", "select", "by 3,3", "solve", "mark"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, 0)
			d.do("tabedit", "select", "by 2,0", "solve", "mark")
			_ = d.RecoveryFlusher()() // so that a later picture must take this one's place
			d.do("left", "erase")
			d.do(ending...)
			d.hangUp()

			d = nextDesk(t, 0)
			var pictures []string
			for _, entry := range recovery.List(false, d.Recovery) {
				if strings.HasSuffix(entry.Title(), ", a template for the solver") {
					d.do(fmt.Sprint("recover ", entry.ID))
					pictures = append(pictures, d.Tab().Template.String())
				}
			}
			if !slices.Contains(pictures, "?.o\n") || slices.Contains(pictures, "??o\n") {
				t.Errorf("recovered %q", pictures)
			}
		})
	}
}
