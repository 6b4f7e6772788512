#include "textflag.h"

// LIST_BYTE lists one byte of the word, and may write eight offsets whatever it has.
#define LIST_BYTE(at) \
	MOVBLZX   at(SI), DX     \
	VPMOVZXBD (R9)(DX*8), Y2 \
	VPADDD    Y0, Y2, Y2     \
	VMOVDQU   Y2, (R8)(BX*4) \
	VPADDD    Y1, Y0, Y0     \
	POPCNTL   DX, DX         \
	ADDQ      DX, BX

// func listAVX2(words *uint64, size int, into *uint32) (count int)
TEXT ·listAVX2(SB), NOSPLIT, $0-32
	MOVQ         words+0(FP), SI
	MOVQ         size+8(FP), DI
	MOVQ         into+16(FP), R8
	LEAQ         ·OfByte(SB), R9
	VPXOR        Y0, Y0, Y0 // the offset of the byte
	MOVL         $8, AX
	VMOVD        AX, X1
	VPBROADCASTD X1, Y1
	XORL         BX, BX

word:
	LIST_BYTE(0)
	LIST_BYTE(1)
	LIST_BYTE(2)
	LIST_BYTE(3)
	LIST_BYTE(4)
	LIST_BYTE(5)
	LIST_BYTE(6)
	LIST_BYTE(7)
	ADDQ $8, SI
	DECQ DI
	JG   word

	MOVQ BX, count+24(FP)
	VZEROUPPER
	RET

// offsets holds the bytes 1 to 64.
DATA offsets<>+0(SB)/8, $0x0807060504030201
DATA offsets<>+8(SB)/8, $0x100f0e0d0c0b0a09
DATA offsets<>+16(SB)/8, $0x1817161514131211
DATA offsets<>+24(SB)/8, $0x201f1e1d1c1b1a19
DATA offsets<>+32(SB)/8, $0x2827262524232221
DATA offsets<>+40(SB)/8, $0x302f2e2d2c2b2a29
DATA offsets<>+48(SB)/8, $0x3837363534333231
DATA offsets<>+56(SB)/8, $0x403f3e3d3c3b3a39
GLOBL offsets<>(SB), RODATA|NOPTR, $64

// func listAVX512(words *uint64, size int, into *uint32) (count int)
TEXT ·listAVX512(SB), NOSPLIT, $0-32
	MOVQ         words+0(FP), SI
	MOVQ         size+8(FP), DI
	MOVQ         into+16(FP), R8
	MOVL         $64, AX
	VPBROADCASTD AX, Z20
	VMOVDQU8     offsets<>(SB), Z21
	VPXORD       Z22, Z22, Z22 // the offset of the word
	XORL         BX, BX

word:
	KMOVQ       (SI), K3
	POPCNTQ     (SI), DX
	VMOVDQA64   Z21, Z25
	VPCOMPRESSB Z21, K3, Z25
	LEAQ        (R8)(BX*4), CX
	ADDQ        DX, BX

sixteenBits:
	VPMOVZXBD X25, Z26
	VPADDD    Z22, Z26, Z26
	VMOVDQU32 Z26, (CX)
	VALIGND   $4, Z25, Z25, Z25
	ADDQ      $64, CX
	SUBQ      $16, DX
	JG        sixteenBits

	VPADDD Z20, Z22, Z22
	ADDQ   $8, SI
	DECQ   DI
	JG     word

	MOVQ BX, count+24(FP)
	RET
