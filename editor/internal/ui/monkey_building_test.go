package ui

import (
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
	"vie/formats"
)

// buildingChores are commands in a row, as in monkeyChores. A word in angle brackets is a key,
// and "wait" lets background work end.
var buildingChores = []string{
	"select; by 4,4; solve; <Space>; <h>; <Space>; <Enter>; <Enter>; wait; <)>; wait; <(>; <Enter>", "select; by 5,3; solve ship period=4 move=1,1; wait; <+>; wait; <Enter>",
	"tabnew r-pentomino; back; wait; <Enter>; wait; <Enter>", "select; by 3,3; solve; <Space>; <u>; <y>; <Esc>; recover; <Enter>",
	"tabnew glider; connect to ne,120,-90,2; <Enter>; run", "tabnew glider; loop 680; <Enter>; goto 680", "tabnew glider; float snark; snap; <Enter>",
	"tabnew block; float glider; outcomes; wait; <)>; <Enter>; <u>",
	`label a [red]"label"\n世界; toggle; select; by 3,3; move; <r>; <Enter>`, "label far; by 30,9; label near; next-label; unlabel", "hide-labels",
	"rule LifeHistory; random; step 9; clear-trail; set-generation 5",
	"recover; <Down>; <Enter>; <u>", "recover-all",
}

// doChore runs a row of commands and keys.
func (m *monkey) doChore(chore string) {
	m.key("Esc")
	m.key("Esc")
	for step := range strings.SplitSeq(chore, "; ") {
		switch key, isKey := strings.CutPrefix(step, "<"); {
		case isKey:
			m.key(strings.TrimSuffix(key, ">"))
		case step == "wait":
			m.send(step, m.awaitJobs)
		default:
			m.enter(step)
		}
	}
}

// awaitJobs takes the results of background work, until they stop coming or are many.
func (m *monkey) awaitJobs() {
	for range 10 {
		select {
		case finish := <-m.workspace.Jobs.Results():
			finish()
		case <-time.After(100 * time.Millisecond):
			return
		}
	}
}

// useMenu goes to some action's place in the menu, if it has one.
func (m *monkey) useMenu() {
	all := m.keys.Table().All
	m.key("F10")
	for key := range strings.FieldsSeq(all[m.IntN(len(all))].Menu.Keys) {
		m.key(key)
	}
}

// checkJournals wants every step of every journal to open.
func (m *monkey) checkJournals() {
	if err := m.workspace.RecoveryFlusher()(); err != nil {
		m.t.Fatal(err)
	}
	kept := recovery.List(true, m.workspace.Recovery)
	if len(kept) == 0 {
		m.t.Error("no journal was written")
	}
	for _, entry := range kept {
		if entry.Kind == recovery.ReplacedFile || entry.IsTemplate() { // which need not be patterns
			continue
		}
		if _, err := entry.Read(m.t.Context(), store.Folder{}, formats.Options{}); err != nil {
			m.t.Errorf("%s does not open: %v", entry.ID, err)
		}
	}
}

// capMemory ends the process with every goroutine's stack if the heap passes a size, so that
// what is growing can be seen. The system would end it with no word.
func capMemory(t *testing.T, bytes uint64) {
	go func() {
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for ticks := time.Tick(20 * time.Millisecond); t.Context().Err() == nil; <-ticks {
			metrics.Read(heap)
			if heap[0].Value.Uint64() > bytes {
				debug.SetTraceback("all")
				panic(fmt.Sprint("the heap has passed the cap, at ", heap[0].Value.Uint64(), " bytes"))
			}
		}
	}()
}
