package script

import (
	"errors"
	"runtime"
	"runtime/metrics"

	"go.starlark.net/starlark"
)

// bytesForAValue is about what a number or a cell takes in a list.
const bytesForAValue = 128

var errMemory = errors.New("the script needs more than the memory limit")

// limitMemory stops a script that gathers more and more, before the system stops vie.
func limitMemory(thread *starlark.Thread, limit int64) {
	const stepsBetweenLooks = 20
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	heap := func() int64 {
		metrics.Read(sample)
		return int64(sample[0].Value.Uint64())
	}
	most := heap() + limit
	thread.SetMaxExecutionSteps(stepsBetweenLooks)
	thread.OnMaxSteps = func(thread *starlark.Thread) {
		thread.SetMaxExecutionSteps(thread.ExecutionSteps() + stepsBetweenLooks)
		if heap() < most+limit/4 {
			return
		}
		runtime.GC() // much of it may be garbage
		if heap() > most {
			thread.Cancel(errMemory.Error())
		}
	}
}

// collectors are Starlark's own functions that spell out a whole range in one step.
var collectors = []string{"list", "tuple", "set", "sorted", "reversed", "enumerate", "zip"}

// limitedCollector returns one of those that refuses a range too long for the memory.
func limitedCollector(name string, limit int64) *starlark.Builtin {
	unlimited := starlark.Universe[name].(*starlark.Builtin)
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		tooLong := len(args) > 0
		for _, argument := range args { // zip stops at the shortest
			length := int64(starlark.Len(argument))
			if length >= 0 && length <= limit/bytesForAValue {
				tooLong = false
			}
		}
		if tooLong && args[0].Type() == "range" {
			return nil, errMemory
		}
		return unlimited.CallInternal(thread, args, named)
	})
}
