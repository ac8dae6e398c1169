//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The first three take 16 cells at a time, and the others 32. All take n > 0.

// func weighAVX2(sums *uint16, cells *uint8, n int)
TEXT ·weighAVX2(SB), NOSPLIT, $0-24
	MOVQ     sums+0(FP), DI
	MOVQ     cells+8(FP), SI
	MOVQ     n+16(FP), CX
	VPCMPEQW Y1, Y1, Y1
	VPSRLW   $15, Y1, Y1 // 1 in each lane
	XORQ     AX, AX

loop:
	VPMOVZXBW (SI)(AX*1), Y0
	VPCMPEQW  Y1, Y0, Y0
	VPAND     Y1, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	ADDQ      $16, AX
	CMPQ      AX, CX
	JLT       loop
	VZEROUPPER
	RET

// func runAlongAVX2(sums *uint16, n int)
TEXT ·runAlongAVX2(SB), NOSPLIT, $0-16
	MOVQ         sums+0(FP), DI
	MOVQ         n+8(FP), CX
	MOVL         $0x0f0e, AX
	VMOVD        AX, X4
	VPBROADCASTW X4, Y4     // picks the last lane of each half
	VPXOR        Y5, Y5, Y5 // the sum of all before this vector
	XORQ         AX, AX

loop:
	// Sum within each half, by adding it to itself at 1, 2 and 4 lanes' distance.
	VMOVDQU (DI)(AX*2), Y0
	VPSLLDQ $2, Y0, Y1
	VPADDW  Y1, Y0, Y0
	VPSLLDQ $4, Y0, Y1
	VPADDW  Y1, Y0, Y0
	VPSLLDQ $8, Y0, Y1
	VPADDW  Y1, Y0, Y0

	// Carry the low half's total into the high half, and both into the next vector.
	VPSHUFB    Y4, Y0, Y2
	VPERM2I128 $0x08, Y2, Y2, Y1
	VPERM2I128 $0x01, Y2, Y2, Y3
	VPADDW     Y1, Y0, Y0
	VPADDW     Y5, Y0, Y0
	VPADDW     Y3, Y2, Y2
	VPADDW     Y2, Y5, Y5
	VMOVDQU    Y0, (DI)(AX*2)
	ADDQ       $16, AX
	CMPQ       AX, CX
	JLT        loop
	VZEROUPPER
	RET

// func runDownAVX2(sums, before *uint16, n int)
TEXT ·runDownAVX2(SB), NOSPLIT, $0-24
	MOVQ sums+0(FP), DI
	MOVQ before+8(FP), SI
	MOVQ n+16(FP), CX
	XORQ AX, AX

loop:
	VMOVDQU (DI)(AX*2), Y0
	VPADDW  (SI)(AX*2), Y0, Y0
	VMOVDQU Y0, (DI)(AX*2)
	ADDQ    $16, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

// func countAVX2(counts, sums *uint16, n int, terms *placedTerm, termCount int)
TEXT ·countAVX2(SB), NOSPLIT, $0-40
	MOVQ counts+0(FP), DI
	MOVQ sums+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ terms+24(FP), R8
	MOVQ termCount+32(FP), R9
	LEAQ (R8)(R9*8), R9

cells:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	MOVQ  R8, BX

term:
	MOVLQSX      placedTerm_offset(BX), AX
	VPBROADCASTW placedTerm_weight(BX), Y2
	VPMULLW      (SI)(AX*2), Y2, Y3
	VPMULLW      32(SI)(AX*2), Y2, Y4
	VPADDW       Y3, Y0, Y0
	VPADDW       Y4, Y1, Y1
	ADDQ         $placedTerm__size, BX
	CMPQ         BX, R9
	JNE          term

	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ    $64, DI
	ADDQ    $64, SI
	SUBQ    $32, CX
	JGT     cells
	VZEROUPPER
	RET

// MATCH sets the bytes of result whose counts, in Y0 and Y1, lie in one of the spans.
#define MATCH(spans, result, loop, done) \
	VPXOR        Y2, Y2, Y2               \
	VPXOR        Y3, Y3, Y3               \
	MOVQ         spans(R8), BX            \
	MOVQ         (spans+8)(R8), R9        \
loop:                                     \
	SUBQ         $1, R9                   \
	JLT          done                     \
	VPBROADCASTW (BX)(R9*4), Y4           \
	VPBROADCASTW 2(BX)(R9*4), Y5          \
	VPSUBW       Y4, Y0, Y6               \
	VPSUBW       Y4, Y1, Y7               \
	VPMAXUW      Y5, Y6, Y6               \
	VPMAXUW      Y5, Y7, Y7               \
	VPCMPEQW     Y5, Y6, Y6               \
	VPCMPEQW     Y5, Y7, Y7               \
	VPOR         Y6, Y2, Y2               \
	VPOR         Y7, Y3, Y3               \
	JMP          loop                     \
done:                                     \
	VPACKSSWB    Y3, Y2, result           \
	VPERMQ       $0xd8, result, result

// func decideAVX2(next, cells *uint8, counts *uint16, n int, f *vectorFate)
TEXT ·decideAVX2(SB), NOSPLIT, $0-40
	MOVQ         next+0(FP), DI
	MOVQ         cells+8(FP), SI
	MOVQ         counts+16(FP), DX
	MOVQ         n+24(FP), CX
	MOVQ         f+32(FP), R8
	VPBROADCASTB vectorFate_born(R8), Y10
	VPBROADCASTB vectorFate_fallen(R8), Y11
	VPBROADCASTB vectorFate_ageing(R8), Y12
	VPBROADCASTB vectorFate_expired(R8), Y13
	VPCMPEQB     Y14, Y14, Y14
	VPABSB       Y14, Y14 // 1 in each byte
	XORQ         AX, AX

cells:
	VMOVDQU (DX)(AX*2), Y0
	VMOVDQU 32(DX)(AX*2), Y1
	MATCH(vectorFate_births, Y8, births, birthsDone)
	MATCH(vectorFate_survivals, Y9, survivals, survivalsDone)

	// Work out what each cell would become from state 0, from 1, and from any other.
	VMOVDQU   (SI)(AX*1), Y0
	VPAND     Y10, Y8, Y8
	VPBLENDVB Y9, Y14, Y11, Y9
	VPADDB    Y12, Y0, Y1
	VPCMPEQB  Y13, Y1, Y2
	VPANDN    Y1, Y2, Y1

	// Then pick by its state.
	VPCMPEQB  Y14, Y0, Y2
	VPBLENDVB Y2, Y9, Y1, Y1
	VPXOR     Y2, Y2, Y2
	VPCMPEQB  Y2, Y0, Y2
	VPBLENDVB Y2, Y8, Y1, Y1
	VMOVDQU   Y1, (DI)(AX*1)
	ADDQ      $32, AX
	CMPQ      AX, CX
	JLT       cells
	VZEROUPPER
	RET
