#include "go_asm.h"
#include "textflag.h"

// These need only what every amd64 processor has. One that lacks TZCNT runs it as BSF, which is the same unless the operand is 0.

// func hashShortKeys(t *keyTable, b *keyBatch, ends []keyEnd) (long rowSet)
TEXT ·hashShortKeys(SB), NOSPLIT, $8-44
	MOVL $0, long+40(FP)
	MOVQ t+0(FP), R8
	MOVQ b+8(FP), R9
	MOVQ ends_base+16(FP), R10
	MOVQ keyBatch_data(R9), SI
	LEAQ keyBatch_keys(R9), DI
	MOVQ (keyTable_slots+8)(R8), AX
	DECQ AX
	MOVQ AX, mask-8(SP)
	MOVQ keyTable_slots(R8), R14
	XORL R11, R11 // the start of the key
	XORL CX, CX   // the row
	JMP  test

next:
	MOVL keyEnd_key(R10)(CX*8), BX
	SUBL R11, BX // the size
	CMPL BX, $const_longestShortKey
	JA   isLong

	// The two sizes, for the top of the last word.
	MOVL keyEnd_group(R10)(CX*8), R12
	SUBL R11, R12
	MOVL BX, AX
	SHLL $8, AX
	LEAL 256(AX)(R12*1), R12
	SHLQ $48, R12

	SHLL $5, BX
	LEAQ ·headMasks(SB), AX
	ADDQ AX, BX
	MOVQ (SI)(R11*1), AX
	MOVQ 8(SI)(R11*1), DX
	MOVQ 16(SI)(R11*1), R13
	ANDQ head_a(BX), AX
	ANDQ head_b(BX), DX
	ANDQ head_c(BX), R13
	MOVQ head_d(BX), BX
	ANDQ 24(SI)(R11*1), BX
	ORQ  R12, BX
	MOVQ AX, head_a(DI)
	MOVQ DX, head_b(DI)
	MOVQ R13, head_c(DI)
	MOVQ BX, head_d(DI)

	// As hashHead.
	XORQ (keyTable_hasher+hasher_a)(R8), AX
	XORQ (keyTable_hasher+hasher_b)(R8), DX
	XORQ (keyTable_hasher+hasher_b)(R8), BX
	MULQ DX
	XORQ R13, AX
	XORQ DX, AX
	MULQ BX
	XORQ DX, AX
	SHRQ $32, AX
	MOVL AX, keyBatch_hashes(R9)(CX*4)

	ANDL       mask-8(SP), AX
	PREFETCHT0 (R14)(AX*4)

advance:
	MOVL keyEnd_key(R10)(CX*8), R11
	ADDQ $head__size, DI
	INCQ CX

test:
	CMPQ CX, ends_len+24(FP)
	JB   next
	RET

isLong:
	MOVL $1, AX
	SHLL CX, AX
	ORL  AX, long+40(FP)
	JMP  advance

// func guessCells(t *keyTable, b *keyBatch)
TEXT ·guessCells(SB), NOSPLIT, $0-16
	MOVQ t+0(FP), R8
	MOVQ b+8(FP), R9
	MOVQ keyTable_slots(R8), SI
	MOVQ (keyTable_slots+8)(R8), R10
	DECQ R10 // the mask
	MOVQ keyTable_chunks(R8), DI
	MOVQ keyTable_cellSize(R8), R11
	MOVQ keyBatch_count(R9), R12
	XORL R13, R13
	XORL CX, CX
	JMP  test

next:
	MOVL     keyBatch_hashes(R9)(CX*4), AX
	MOVQ     AX, X0
	PSHUFD   $0, X0, X0
	ANDL     R10, AX
	MOVOU    (SI)(AX*4), X1
	PCMPEQB  X0, X1
	MOVMSKPS X1, DX // a tag is the top byte of a slot

	LEAL    16(DX), BX
	TZCNTL  BX, BX
	ADDL    BX, AX
	MOVL    (SI)(AX*4), AX
	TESTL   DX, DX
	CMOVLEQ R13, AX
	ANDL    $const_indexMask, AX
	SUBL    $1, AX
	ADCL    $0, AX // no slot, or an empty one, gives the first cell

	MOVBLZX    AX, DX // a chunk has 256 cells
	SHRL       $8, AX
	IMULQ      R11, DX
	ADDQ       (DI)(AX*8), DX
	MOVQ       DX, keyBatch_cells(R9)(CX*8)
	PREFETCHT0 (DX)
	PREFETCHT0 -1(DX)(R11*1)
	INCQ       CX

test:
	CMPQ CX, R12
	JB   next
	RET

// func wrongGuesses(b *keyBatch) (wrong rowSet)
TEXT ·wrongGuesses(SB), NOSPLIT, $0-12
	MOVQ b+0(FP), R9
	MOVQ keyBatch_count(R9), CX
	MOVQ CX, DI
	SHLQ $5, DI
	LEAQ keyBatch_keys(R9)(DI*1), DI
	XORL BX, BX
	JMP  test

next:
	SUBQ     $head__size, DI
	MOVQ     keyBatch_cells(R9)(CX*8), SI
	MOVOU    (SI), X0
	MOVOU    16(SI), X1
	MOVOU    (DI), X2
	MOVOU    16(DI), X3
	PCMPEQB  X2, X0
	PCMPEQB  X3, X1
	PAND     X1, X0
	PMOVMSKB X0, AX
	CMPL     AX, $0xffff
	ADCL     BX, BX // shifts in a 1 if any byte differs

test:
	DECQ CX
	JGE  next
	MOVL BX, wrong+8(FP)
	RET
