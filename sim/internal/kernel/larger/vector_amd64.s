//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each kernel comes for lanes of 16 bits and of 32. weigh and the runs take a
// vector of lanes at a time, count four vectors, and the others 32 cells. All take n > 0.

// func weigh16(sums *uint16, cells *uint8, n int)
TEXT ·weigh16(SB), NOSPLIT, $0-24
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

// func runAlong16(sums *uint16, n int)
TEXT ·runAlong16(SB), NOSPLIT, $0-16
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

// func runDown16(sums, before *uint16, n int)
TEXT ·runDown16(SB), NOSPLIT, $0-24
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

// func count16(counts, sums *uint16, n int, terms *placedTerm, termCount int)
TEXT ·count16(SB), NOSPLIT, $0-40
	MOVQ counts+0(FP), DI
	MOVQ sums+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ terms+24(FP), R8
	MOVQ termCount+32(FP), R9
	LEAQ (R8)(R9*8), R9

cells:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	MOVQ  R8, BX

term:
	MOVLQSX      placedTerm_offset(BX), AX
	VPBROADCASTW placedTerm_weight(BX), Y4
	VPMULLW      (SI)(AX*2), Y4, Y5
	VPMULLW      32(SI)(AX*2), Y4, Y6
	VPMULLW      64(SI)(AX*2), Y4, Y7
	VPMULLW      96(SI)(AX*2), Y4, Y8
	VPADDW       Y5, Y0, Y0
	VPADDW       Y6, Y1, Y1
	VPADDW       Y7, Y2, Y2
	VPADDW       Y8, Y3, Y3
	ADDQ         $placedTerm__size, BX
	CMPQ         BX, R9
	JNE          term

	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	ADDQ    $128, DI
	ADDQ    $128, SI
	SUBQ    $64, CX
	JGT     cells
	VZEROUPPER
	RET

// func weigh32(sums *uint32, cells *uint8, n int)
TEXT ·weigh32(SB), NOSPLIT, $0-24
	MOVQ     sums+0(FP), DI
	MOVQ     cells+8(FP), SI
	MOVQ     n+16(FP), CX
	VPCMPEQD Y1, Y1, Y1
	VPSRLD   $31, Y1, Y1
	XORQ     AX, AX

loop:
	VPMOVZXBD (SI)(AX*1), Y0
	VPCMPEQD  Y1, Y0, Y0
	VPAND     Y1, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*4)
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       loop
	VZEROUPPER
	RET

// func runAlong32(sums *uint32, n int)
TEXT ·runAlong32(SB), NOSPLIT, $0-16
	MOVQ  sums+0(FP), DI
	MOVQ  n+8(FP), CX
	VPXOR Y5, Y5, Y5
	XORQ  AX, AX

loop:
	VMOVDQU    (DI)(AX*4), Y0
	VPSLLDQ    $4, Y0, Y1
	VPADDD     Y1, Y0, Y0
	VPSLLDQ    $8, Y0, Y1
	VPADDD     Y1, Y0, Y0
	VPSHUFD    $0xff, Y0, Y2
	VPERM2I128 $0x08, Y2, Y2, Y1
	VPERM2I128 $0x01, Y2, Y2, Y3
	VPADDD     Y1, Y0, Y0
	VPADDD     Y5, Y0, Y0
	VPADDD     Y3, Y2, Y2
	VPADDD     Y2, Y5, Y5
	VMOVDQU    Y0, (DI)(AX*4)
	ADDQ       $8, AX
	CMPQ       AX, CX
	JLT        loop
	VZEROUPPER
	RET

// func runDown32(sums, before *uint32, n int)
TEXT ·runDown32(SB), NOSPLIT, $0-24
	MOVQ sums+0(FP), DI
	MOVQ before+8(FP), SI
	MOVQ n+16(FP), CX
	XORQ AX, AX

loop:
	VMOVDQU (DI)(AX*4), Y0
	VPADDD  (SI)(AX*4), Y0, Y0
	VMOVDQU Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

// func count32(counts, sums *uint32, n int, terms *placedTerm, termCount int)
TEXT ·count32(SB), NOSPLIT, $0-40
	MOVQ counts+0(FP), DI
	MOVQ sums+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ terms+24(FP), R8
	MOVQ termCount+32(FP), R9
	LEAQ (R8)(R9*8), R9

cells:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	MOVQ  R8, BX

term:
	MOVLQSX      placedTerm_offset(BX), AX
	VPBROADCASTD placedTerm_weight(BX), Y4
	VPMULLD      (SI)(AX*4), Y4, Y5
	VPMULLD      32(SI)(AX*4), Y4, Y6
	VPMULLD      64(SI)(AX*4), Y4, Y7
	VPMULLD      96(SI)(AX*4), Y4, Y8
	VPADDD       Y5, Y0, Y0
	VPADDD       Y6, Y1, Y1
	VPADDD       Y7, Y2, Y2
	VPADDD       Y8, Y3, Y3
	ADDQ         $placedTerm__size, BX
	CMPQ         BX, R9
	JNE          term

	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	ADDQ    $128, DI
	ADDQ    $128, SI
	SUBQ    $32, CX
	JGT     cells
	VZEROUPPER
	RET

// LIVE_SO_FAR counts, in each byte of Y0, the live cells up to it in its half of the 32
// cells at AX. Bytes are twice as quick as lanes. Y1 has a 1 in each.
#define LIVE_SO_FAR \
	VPCMPEQB (SI)(AX*1), Y1, Y0 \
	VPAND    Y1, Y0, Y0         \
	VPSLLDQ  $1, Y0, Y2         \
	VPADDB   Y2, Y0, Y0         \
	VPSLLDQ  $2, Y0, Y2         \
	VPADDB   Y2, Y0, Y0         \
	VPSLLDQ  $4, Y0, Y2         \
	VPADDB   Y2, Y0, Y0         \
	VPSLLDQ  $8, Y0, Y2         \
	VPADDB   Y2, Y0, Y0

// func sumAreas16(sums, before *uint16, cells *uint8, n int)
TEXT ·sumAreas16(SB), NOSPLIT, $0-32
	MOVQ         sums+0(FP), DI
	MOVQ         before+8(FP), DX
	MOVQ         cells+16(FP), SI
	MOVQ         n+24(FP), CX
	VPCMPEQB     Y1, Y1, Y1
	VPABSB       Y1, Y1
	MOVL         $0x800f, AX
	VMOVD        AX, X4
	VPBROADCASTW X4, Y4     // widens the last byte of each half
	VPXOR        Y5, Y5, Y5 // the live cells before these
	XORQ         AX, AX

loop:
	LIVE_SO_FAR
	VPSHUFB      Y4, Y0, Y6
	VPERMQ       $0xff, Y6, Y7
	VPBROADCASTQ X6, Y6
	VEXTRACTI128 $1, Y0, X3
	VPMOVZXBW    X0, Y2
	VPMOVZXBW    X3, Y3
	VPADDW       Y5, Y2, Y2
	VPADDW       Y6, Y5, Y5
	VPADDW       Y5, Y3, Y3
	VPADDW       Y7, Y5, Y5
	VPADDW       (DX)(AX*2), Y2, Y2
	VPADDW       32(DX)(AX*2), Y3, Y3
	VMOVDQU      Y2, (DI)(AX*2)
	VMOVDQU      Y3, 32(DI)(AX*2)
	ADDQ         $32, AX
	CMPQ         AX, CX
	JLT          loop
	VZEROUPPER
	RET

// STORE_SIXTEEN widens the counts in half, adds the sums so far and those of the row
// before, stores them at an offset, and moves the sum so far on.
#define STORE_SIXTEEN(half, offset) \
	VPMOVZXBD half, Y2                      \
	VPSRLDQ   $8, half, X3                  \
	VPMOVZXBD X3, Y3                        \
	VPERMD    Y3, Y4, Y6                    \
	VPADDD    Y5, Y2, Y2                    \
	VPADDD    Y5, Y3, Y3                    \
	VPADDD    Y6, Y5, Y5                    \
	VPADDD    offset(DX)(AX*4), Y2, Y2      \
	VPADDD    (offset+32)(DX)(AX*4), Y3, Y3 \
	VMOVDQU   Y2, offset(DI)(AX*4)          \
	VMOVDQU   Y3, (offset+32)(DI)(AX*4)

// func sumAreas32(sums, before *uint32, cells *uint8, n int)
TEXT ·sumAreas32(SB), NOSPLIT, $0-32
	MOVQ     sums+0(FP), DI
	MOVQ     before+8(FP), DX
	MOVQ     cells+16(FP), SI
	MOVQ     n+24(FP), CX
	VPCMPEQB Y1, Y1, Y1
	VPSRLD   $29, Y1, Y4 // picks the last lane
	VPABSB   Y1, Y1
	VPXOR    Y5, Y5, Y5
	XORQ     AX, AX

loop:
	LIVE_SO_FAR
	VEXTRACTI128 $1, Y0, X7
	STORE_SIXTEEN(X0, 0)
	STORE_SIXTEEN(X7, 64)
	ADDQ         $32, AX
	CMPQ         AX, CX
	JLT          loop
	VZEROUPPER
	RET

// MATCH16 sets the bytes of result whose counts, in Y0 and Y1, lie in one of the spans.
#define MATCH16(spans, result, loop, done) \
	VPXOR        Y2, Y2, Y2               \
	VPXOR        Y3, Y3, Y3               \
	MOVQ         spans(R8), BX            \
	MOVQ         (spans+8)(R8), R9        \
loop:                                     \
	SUBQ         $1, R9                   \
	JLT          done                     \
	VPBROADCASTW (BX)(R9*8), Y4           \
	VPBROADCASTW 4(BX)(R9*8), Y5          \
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

// WITHIN32 adds to found the lanes at an offset from DX that lie in the span in Y4 and Y5.
#define WITHIN32(offset, found) \
	VMOVDQU  offset(DX)(AX*4), Y6 \
	VPSUBD   Y4, Y6, Y6           \
	VPMAXUD  Y5, Y6, Y6           \
	VPCMPEQD Y5, Y6, Y6           \
	VPOR     Y6, found, found

// MATCH32 is MATCH16 for wide counts. Y15 has the order that packing leaves them in.
#define MATCH32(spans, result, loop, done) \
	VPXOR        Y0, Y0, Y0        \
	VPXOR        Y1, Y1, Y1        \
	VPXOR        Y2, Y2, Y2        \
	VPXOR        Y3, Y3, Y3        \
	MOVQ         spans(R8), BX     \
	MOVQ         (spans+8)(R8), R9 \
loop:                              \
	SUBQ         $1, R9            \
	JLT          done              \
	VPBROADCASTD (BX)(R9*8), Y4    \
	VPBROADCASTD 4(BX)(R9*8), Y5   \
	WITHIN32(0, Y0)                \
	WITHIN32(32, Y1)               \
	WITHIN32(64, Y2)               \
	WITHIN32(96, Y3)               \
	JMP          loop              \
done:                              \
	VPACKSSDW    Y1, Y0, Y0        \
	VPACKSSDW    Y3, Y2, Y2        \
	VPACKSSWB    Y2, Y0, Y0        \
	VPERMD       Y0, Y15, result

// SPREAD_FATE puts the bytes of the vectorFate at R8 in Y10 to Y13, and ones in Y14.
#define SPREAD_FATE \
	VPBROADCASTB vectorFate_born(R8), Y10    \
	VPBROADCASTB vectorFate_fallen(R8), Y11  \
	VPBROADCASTB vectorFate_ageing(R8), Y12  \
	VPBROADCASTB vectorFate_expired(R8), Y13 \
	VPCMPEQB     Y14, Y14, Y14               \
	VPABSB       Y14, Y14

// NEXT_STATES takes the births in Y8 and the survivals in Y9. It works out what each
// cell would become from state 0, from 1 and from any other, and picks by its state.
#define NEXT_STATES \
	VMOVDQU   (SI)(AX*1), Y0   \
	VPAND     Y10, Y8, Y8      \
	VPBLENDVB Y9, Y14, Y11, Y9 \
	VPADDB    Y12, Y0, Y1      \
	VPCMPEQB  Y13, Y1, Y2      \
	VPANDN    Y1, Y2, Y1       \
	VPCMPEQB  Y14, Y0, Y2      \
	VPBLENDVB Y2, Y9, Y1, Y1   \
	VPXOR     Y2, Y2, Y2       \
	VPCMPEQB  Y2, Y0, Y2       \
	VPBLENDVB Y2, Y8, Y1, Y1   \
	VMOVDQU   Y1, (DI)(AX*1)

// func decide16(next, cells *uint8, counts *uint16, n int, f *vectorFate)
TEXT ·decide16(SB), NOSPLIT, $0-40
	MOVQ next+0(FP), DI
	MOVQ cells+8(FP), SI
	MOVQ counts+16(FP), DX
	MOVQ n+24(FP), CX
	MOVQ f+32(FP), R8
	XORQ AX, AX
	SPREAD_FATE

cells:
	VMOVDQU (DX)(AX*2), Y0
	VMOVDQU 32(DX)(AX*2), Y1
	MATCH16(vectorFate_births, Y8, births, birthsDone)
	MATCH16(vectorFate_survivals, Y9, survivals, survivalsDone)
	NEXT_STATES
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     cells
	VZEROUPPER
	RET

// func decide32(next, cells *uint8, counts *uint32, n int, f *vectorFate)
TEXT ·decide32(SB), NOSPLIT, $0-40
	MOVQ      next+0(FP), DI
	MOVQ      cells+8(FP), SI
	MOVQ      counts+16(FP), DX
	MOVQ      n+24(FP), CX
	MOVQ      f+32(FP), R8
	MOVQ      $0x0703060205010400, AX
	VMOVQ     AX, X15
	VPMOVZXBD X15, Y15
	XORQ      AX, AX
	SPREAD_FATE

cells:
	MATCH32(vectorFate_births, Y8, births, birthsDone)
	MATCH32(vectorFate_survivals, Y9, survivals, survivalsDone)
	NEXT_STATES
	ADDQ $32, AX
	CMPQ AX, CX
	JLT  cells
	VZEROUPPER
	RET
