package salvo_test

import (
	"fmt"
	"slices"
	"testing"

	"vie/sim"
	"vie/sim/identify"
	"vie/sim/salvo"
)

func trafficOf(t *testing.T, w sim.World) salvo.Traffic {
	t.Helper()
	id := identify.NewIdentifier(identify.Budget{Generations: 1 << 14})
	defer id.Close()
	ending, err := id.Ending(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	traffic, err := salvo.Signals(t.Context(), w, ending, 0)
	if err != nil {
		t.Fatal(err)
	}
	return traffic
}

func spelled(signals []salvo.Signal) []string {
	var all []string
	for _, s := range signals {
		all = append(all, fmt.Sprint(s.Apgcode, s.Ship.Drift(), s.Lane, s.Timing, s.Every))
	}
	return all
}

func TestLaneAndTimingStayTheSameAsAShipFlies(t *testing.T) {
	w := life(at(glider, 0, 0), at(lwss, -30, 50))
	want := spelled(trafficOf(t, w).Out)
	for _, n := range []int64{1, 2, 3, 1001} {
		got := spelled(trafficOf(t, after(t, w, n)).Out)
		if len(got) != 2 || !slices.Equal(got, want) {
			t.Errorf("after %d: %v, want %v", n, got, want)
		}
	}
}

func TestLaneAndTimingAreWhatTheOracleSees(t *testing.T) {
	w := life(at(glider, -9, -20))
	lane, timing := int64(1<<60), int64(1<<60)
	for o := oracleOf(w); o.Generation < 100; o.Step() {
		for cell := range o.Cells {
			lane = min(lane, cell.X-cell.Y)
			if cell.X+cell.Y >= 0 {
				timing = min(timing, o.Generation)
			}
		}
	}
	out := trafficOf(t, w).Out
	if len(out) != 1 || out[0].Lane != lane || out[0].Timing != timing {
		t.Errorf("%v, want lane %d and timing %d", spelled(out), lane, timing)
	}
}

func TestAnEaterTakesAGliderEveryFourteenGenerations(t *testing.T) {
	passing := at(lwss, 0, 60)
	traffic := trafficOf(t, life(at(glider, 3, 3), at(eater, 14, 14), passing))
	if len(traffic.In) != 1 || traffic.In[0].Apgcode != "xq4_153" || len(traffic.Out) != 1 || traffic.RepeatTime != 14 {
		t.Errorf("in %v, out %v, repeat time %d", spelled(traffic.In), spelled(traffic.Out), traffic.RepeatTime)
	}
	traffic = trafficOf(t, life(at(glider, 0, 0), at(block, 10, 10)))
	if traffic.Contact == nil || traffic.RepeatTime != 0 {
		t.Errorf("a block that is destroyed has contact %v and repeat time %d", traffic.Contact, traffic.RepeatTime)
	}
}

func TestAGunHasOneStreamHoweverLongItHasRun(t *testing.T) {
	gun := life(at(gosperGun, 0, 0))
	want := spelled(trafficOf(t, gun).Out)
	traffic := trafficOf(t, after(t, gun, 317))
	got := spelled(traffic.Out)
	if len(got) != 1 || !slices.Equal(got, want) || traffic.Out[0].Every != 30 || len(traffic.In) > 0 {
		t.Errorf("in %v, out %v; want only out %v", spelled(traffic.In), got, want)
	}
}

func TestAShipThatReachesAGunLongAfterwardsComesIn(t *testing.T) {
	traffic := trafficOf(t, life(at(gosperGun, 0, 0), at(glider, -2000, -1996)))
	if len(traffic.In) != 1 || traffic.Contact == nil || traffic.Contact.Generation < 7900 {
		t.Fatalf("in %v, with contact %v", spelled(traffic.In), traffic.Contact)
	}
	// With the gun in the same phase, a ship that is 1,980 cells nearer touches 7,920 generations sooner.
	near := trafficOf(t, life(at(gosperGun, 0, 0), at(glider, -20, -16)))
	if near.Contact.Generation+7920 != traffic.Contact.Generation {
		t.Errorf("contact %v, and from nearby %v", traffic.Contact, near.Contact)
	}
}
