//go:build !purego

#include "textflag.h"

// func prefetchItems(items unsafe.Pointer, size uintptr, places []uint32, mask uint32)
TEXT ·prefetchItems(SB), NOSPLIT, $0-44
	MOVQ items+0(FP), AX
	MOVQ size+8(FP), DI
	MOVQ places_base+16(FP), BX
	MOVQ places_len+24(FP), CX
	MOVL mask+40(FP), DX
	LEAQ (BX)(CX*4), CX        // the end of places
	LEAQ -1(AX)(DI*1), R8      // the last byte of the first item
	JMP  test

next:
	MOVL       (BX), SI
	ANDL       DX, SI
	IMULQ      DI, SI
	PREFETCHT0 (AX)(SI*1)
	PREFETCHT0 (R8)(SI*1)
	ADDQ       $4, BX

test:
	CMPQ BX, CX
	JB   next
	RET
