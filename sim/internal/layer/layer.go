// Package layer decodes the bits of a leaf, for package board and for the engines that
// hold cells as it does. It knows nothing of trees.
package layer

// StateAt returns the state of one cell. The comment on board.Layer gives the code.
func StateAt[Layer ~[32]uint32](layers []Layer, x, y int) uint8 {
	if len(layers) == 0 {
		return 0
	}
	var counter uint8
	for i := 1; i < len(layers); i++ {
		counter |= uint8(layers[i][y]>>x&1) << (i - 1)
	}
	if counter != 0 {
		return counter + 1
	}
	return uint8(layers[0][y] >> x & 1)
}
