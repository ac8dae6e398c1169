//go:build !amd64 || purego

package larger

import "vie/sim/internal/kernel"

type vectorFate struct{}

func narrowPasses(kernel.Set) passes[uint16] { return plainPasses[uint16]{} }

func widePasses(kernel.Set) passes[uint32] { return plainPasses[uint32]{} }
