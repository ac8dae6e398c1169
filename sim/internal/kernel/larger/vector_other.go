//go:build !amd64 || purego

package larger

import "vie/sim/internal/kernel/bitcells"

type vectorFate struct{}

func narrowPasses(bitcells.Set) passes[uint16] { return plainPasses[uint16]{} }

func widePasses(bitcells.Set) passes[uint32] { return plainPasses[uint32]{} }
