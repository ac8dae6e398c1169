package termtest

import "testing"

func TestKeysLeavesOrdinaryAngleBracketsAlone(t *testing.T) {
	got, want := Keys("a<<space>><c-r><lt>up><up><l>"), "a< >\x12<up>\x1b[A<l>"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKeysRefusesAMisspeltName(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	Keys("<entre>")
}
