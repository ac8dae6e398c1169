package workspace

import "vie/sim"

// Budget returns the memory that all the tabs share, as do all the people on a served board.
func (w *Workspace) Budget() *sim.Budget { return w.Tab().State.Budget() }
