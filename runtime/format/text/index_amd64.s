#include "textflag.h"

// MARK stores the offset after the lowest set bit of AX, and clears that bit.
#define MARK(at) \
	TZCNTQ AX, DX      \
	ADDL   R10, DX     \
	MOVL   DX, at(R13) \
	BLSRQ  AX, AX

// MARK_BYTE stores the offset after each set bit of a byte, as package bitmap does.
#define MARK_BYTE(from) \
	MOVBLZX   from, DX         \
	VPMOVZXBD (R14)(DX*8), Y12 \
	VPADDD    Y10, Y12, Y12    \
	VMOVDQU   Y12, (R8)(R11*4) \
	VPADDD    Y11, Y10, Y10    \
	POPCNTL   DX, DX           \
	ADDQ      DX, R11

#define MARK_TWO_BYTES \
	MARK_BYTE(AL) \
	MARK_BYTE(AH) \
	SHRQ $16, AX

// LINE stores the index among the marks of the lowest line end in BX.
#define LINE(at) \
	BLSMSKQ BX, DX  \
	ANDQ    AX, DX  \
	POPCNTQ DX, DX  \
	LEAL    -1(R11)(DX*1), DX \
	MOVL    DX, at(R13) \
	BLSRQ   BX, BX

// Each round takes 64 bytes. It stores a fixed number of results whether or
// not there are that many, since a loop of varying length mispredicts.
//
// func indexAVX2(data *byte, size int, delimiter byte, marks, lines *uint32) (markCount, lineCount int, high uint32)
TEXT ·indexAVX2(SB), NOSPLIT, $0-60
	MOVQ         data+0(FP), SI
	MOVQ         size+8(FP), DI
	ADDQ         SI, DI
	MOVQ         marks+24(FP), R8
	MOVQ         lines+32(FP), R9
	MOVBLZX      delimiter+16(FP), AX
	VMOVD        AX, X0
	VPBROADCASTB X0, Y0
	MOVL         $10, AX
	VMOVD        AX, X1
	VPBROADCASTB X1, Y1
	MOVL         $13, AX
	VMOVD        AX, X2
	VPBROADCASTB X2, Y2
	MOVL         $34, AX
	VMOVD        AX, X9
	VPBROADCASTB X9, Y9
	VPXOR        Y3, Y3, Y3 // the bits of all bytes, and all bits for a quote
	MOVQ         ·offsetsOfByte(SB), R14
	MOVL         $8, AX
	VMOVD        AX, X11
	VPBROADCASTD X11, Y11
	VPXOR        Y10, Y10, Y10 // the offset of the next eight bytes
	MOVL         $1, R10       // the offset of the round, plus one
	XORL         R11, R11      // marks so far
	XORL         R12, R12      // lines so far

round:
	VMOVDQU   (SI), Y4
	VMOVDQU   32(SI), Y5
	VPOR      Y4, Y3, Y3
	VPOR      Y5, Y3, Y3
	VPCMPEQB  Y4, Y9, Y6
	VPCMPEQB  Y5, Y9, Y7
	VPOR      Y6, Y7, Y6
	VPOR      Y6, Y3, Y3
	VPCMPEQB  Y4, Y1, Y6
	VPCMPEQB  Y4, Y2, Y7
	VPOR      Y6, Y7, Y6
	VPCMPEQB  Y5, Y1, Y8
	VPCMPEQB  Y5, Y2, Y7
	VPOR      Y8, Y7, Y8
	VPMOVMSKB Y6, BX
	VPMOVMSKB Y8, DX
	SHLQ      $32, DX
	ORQ       DX, BX        // line ends
	VPCMPEQB  Y4, Y0, Y4
	VPCMPEQB  Y5, Y0, Y5
	VPMOVMSKB Y4, AX
	VPMOVMSKB Y5, DX
	SHLQ      $32, DX
	ORQ       DX, AX
	ORQ       BX, AX        // all marks

	LEAQ    (R9)(R12*4), R13
	POPCNTQ BX, CX
	ADDQ    CX, R12

twoLines:
	LINE(0)
	LINE(4)
	LEAQ 8(R13), R13
	JNE  twoLines

	CMPB delimiter+16(FP), $10
	JEQ  onlyLines
	MARK_TWO_BYTES
	MARK_TWO_BYTES
	MARK_TWO_BYTES
	MARK_TWO_BYTES

next:
	ADDQ $64, SI
	CMPQ SI, DI
	JB   round

	VPMOVMSKB Y3, AX
	MOVQ      R11, markCount+40(FP)
	MOVQ      R12, lineCount+48(FP)
	MOVL      AX, high+56(FP)
	VZEROUPPER
	RET

	// Lines that are not cut into fields have so few marks that it is quicker to take them one by one.
onlyLines:
	LEAQ (R8)(R11*4), R13
	MOVQ R12, R11

twoMarks:
	MARK(0)
	MARK(4)
	LEAQ 8(R13), R13
	JNE  twoMarks
	ADDL $64, R10
	JMP  next

// offsets holds the bytes 1 to 64: the offset after each byte of a round.
DATA offsets<>+0(SB)/8, $0x0807060504030201
DATA offsets<>+8(SB)/8, $0x100f0e0d0c0b0a09
DATA offsets<>+16(SB)/8, $0x1817161514131211
DATA offsets<>+24(SB)/8, $0x201f1e1d1c1b1a19
DATA offsets<>+32(SB)/8, $0x2827262524232221
DATA offsets<>+40(SB)/8, $0x302f2e2d2c2b2a29
DATA offsets<>+48(SB)/8, $0x3837363534333231
DATA offsets<>+56(SB)/8, $0x403f3e3d3c3b3a39
GLOBL offsets<>(SB), RODATA|NOPTR, $64

// One instruction packs the offsets of all marks of a round, so the time does not grow with their number.
//
// func indexAVX512(data *byte, size int, delimiter byte, marks, lines *uint32) (markCount, lineCount int, high uint32)
TEXT ·indexAVX512(SB), NOSPLIT, $0-60
	MOVQ         data+0(FP), SI
	MOVQ         size+8(FP), DI
	ADDQ         SI, DI
	MOVQ         marks+24(FP), R8
	MOVQ         lines+32(FP), R9
	MOVBLZX      delimiter+16(FP), AX
	VPBROADCASTB AX, Z0
	MOVL         $10, AX
	VPBROADCASTB AX, Z1
	MOVL         $13, AX
	VPBROADCASTB AX, Z2
	MOVL         $34, AX
	VPBROADCASTB AX, Z9
	MOVL         $64, AX
	VPBROADCASTD AX, Z11
	VMOVDQU8     offsets<>(SB), Z8
	VPXORD       Z3, Z3, Z3    // the bits of all bytes
	VPXORD       Z10, Z10, Z10 // the offset of the round
	KXORQ        K5, K5, K5    // quotes
	XORL         R11, R11      // marks so far
	XORL         R12, R12      // lines so far

round:
	VMOVDQU8      (SI), Z4
	VPORD         Z4, Z3, Z3
	VPCMPEQB      Z4, Z9, K4
	KORQ          K4, K5, K5
	VPCMPEQB      Z4, Z1, K1
	VPCMPEQB      Z4, Z2, K2
	VPCMPEQB      Z4, Z0, K3
	KORQ          K1, K2, K1
	KORQ          K1, K3, K3
	KMOVQ         K1, BX // line ends
	KMOVQ         K3, AX // all marks
	VMOVDQA64     Z8, Z6
	VPCOMPRESSB   Z8, K3, Z6

	LEAQ    (R9)(R12*4), R13
	POPCNTQ BX, CX
	ADDQ    CX, R12

twoLines:
	LINE(0)
	LINE(4)
	LEAQ 8(R13), R13
	JNE  twoLines

	LEAQ    (R8)(R11*4), R13
	POPCNTQ AX, CX
	ADDQ    CX, R11

sixteenMarks:
	VPMOVZXBD X6, Z7
	VPADDD    Z10, Z7, Z7
	VMOVDQU32 Z7, (R13)
	VALIGND   $4, Z6, Z6, Z6
	ADDQ      $64, R13
	SUBQ      $16, CX
	JG        sixteenMarks

	VPADDD Z11, Z10, Z10
	ADDQ   $64, SI
	CMPQ   SI, DI
	JB     round

	VPMOVB2M Z3, K1
	KORQ     K1, K5, K1
	KMOVQ    K1, AX
	MOVQ     AX, DX
	SHRQ     $32, DX
	ORL      DX, AX
	MOVQ     R11, markCount+40(FP)
	MOVQ     R12, lineCount+48(FP)
	MOVL     AX, high+56(FP)
	VZEROUPPER
	RET
