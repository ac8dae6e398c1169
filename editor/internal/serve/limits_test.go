package serve

import (
	"strings"
	"testing"

	"vie/sim"
)

func TestOnePersonsWorkLeavesAnotherRoomToDrawRunAndIdentify(t *testing.T) {
	s := newSchool(t, func(c *Config) { c.Limits.TotalMemory, c.Limits.Connections = 64<<20, 8 })
	ada := s.join("ada", "")
	budget := s.server.boards.at(ownFolderOf(fingerprintOf("ada"))).open.Load().state.Budget()
	release, err := budget.Reserve(t.Context(), budget.Room()) // as her largest edit would
	must(t, err)

	bob := s.join("bob", "")
	bob.Type(":edit acorn<enter>:goto 300<enter>")
	see(t, bob, "At generation 300")
	bob.Type(":edit! pulsar<enter>i")
	see(t, bob, "period 3")
	bob.Type(":random 3500x3500<enter>")
	see(t, bob, sim.ErrCrowded.Error()[:30])

	release()
	bob.Type(":random 3500x3500<enter>")
	see(t, bob, "Filled")
	see(t, ada, "Generation")
}

func TestALargeBoardWaitsForRoomToOpenIn(t *testing.T) {
	s := newSchool(t, func(c *Config) { c.Limits.TotalMemory, c.Limits.Connections = 1<<20, 64 })
	bob := s.join("bob", "")
	bob.Type(":random 1200x1200<enter>")
	see(t, bob, "Filled")
	s.stop()
	s.start()
	other := s.server.boards.memory.NewBudget(1 << 30)
	release, err := other.Reserve(t.Context(), other.Room())
	must(t, err)
	if told := s.refusal("bob", ""); !strings.Contains(told, sim.ErrCrowded.Error()) {
		t.Errorf("bob was told %q", told)
	}
	s.join("ada", "")
	release()
	s.join("bob", "")
}

func TestTheQuotaRefusesLargeBoardsAndFilesButNoSmallWork(t *testing.T) {
	const limit = 4 << 20
	s := newClass(t, func(c *Config) { c.Limits.Disk = limit })
	ada, files, megabyte := s.join("ada", ""), s.locker("ada"), strings.Repeat("x", 1e6)
	ada.Type(":random 2000x2000<enter>")
	see(t, ada, "would pass the quota of 4.0 MiB")
	for _, name := range []string{"a", "b", "c", "d"} {
		must(t, files.put(name, megabyte))
	}
	if files.put("e", megabyte) == nil {
		t.Error("a fifth megabyte was taken")
	}
	ada.Type(":random 64x64<enter>:write small.rle<enter>")
	see(t, ada, "Exported small.rle")
	ada.Type(":random 500x500<enter>")
	see(t, ada, "would pass the quota")
	must(t, s.locker("bob").put("a", megabyte))

	for _, name := range []string{"a", "b", "c", "d"} {
		must(t, files.Remove(name))
	}
	ada.Type(":random 500x500<enter>")
	see(t, ada, "Filled 500x500")
	s.stop()
	s.start()
	if used := s.server.boards.at(ownFolderOf(fingerprintOf("ada"))).diskBytes(); used < 500_000 || used > limit {
		t.Errorf("ada has %d bytes of disk", used)
	}
}

func TestARunStopsAtTheQuotaOfTheSharedBoardsOwner(t *testing.T) {
	s := newSchool(t, func(c *Config) { c.Limits.Disk = 2 << 20 })
	s.join("ada", "lab")
	bob := s.join("bob", "lab")
	bob.Type(":rule B2/S<enter>:random 200x200<enter>:goto 900<enter>")
	see(t, bob, "Stopped at generation 0: so large a board would pass the quota")
	ada := s.join("ada", "")
	ada.Type(":random 350x350<enter>")
	see(t, ada, "Filled")
}
