package hashlife

// Work counts what an engine could not look up, and had to do.
type Work struct {
	Nodes           int64 // stepped, above the lowest level
	Leaves          int64 // stepped by the kernel
	LeafGenerations int64 // for which it stepped them, in all
	Exchanged       int64 // nodes and leaves that were imported or exported
}

// TakeWork returns the work since its last call.
func (e *Engine) TakeWork() Work {
	work := e.work
	e.work = Work{}
	return work
}

// ShortenLeaps makes the next leaps short, as the first are. Long leaps are for a
// board that has shown that it is worth them.
func (e *Engine) ShortenLeaps() { e.stride = min(e.stride, firstStride) }
