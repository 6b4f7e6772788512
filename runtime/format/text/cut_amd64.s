#include "textflag.h"

// GATHER sets a register to the top bits of the bytes of two vectors, where those are in the line.
#define GATHER(low, high, to) \
	VPMOVMSKB low, to  \
	VPMOVMSKB high, DX \
	SHLQ      $32, DX  \
	ORQ       DX, to   \
	ANDQ      R9, to

#define BROADCAST(value, x, y) \
	MOVL         value, AX \
	VMOVD        AX, x     \
	VPBROADCASTB x, y

// CHECK_QUOTES sets bits in R14 for an opening quote that does not start a field, and for a closing one that does not end it.
// AX has the delimiters, BX the quotes and CX the bytes inside quotes. R12 and R13 carry the last delimiter and closing quote to the next round.
#define CHECK_QUOTES \
	LEAQ  (R12)(AX*2), DX \
	ANDNQ BX, DX, DX      \
	ANDQ  CX, DX          \
	ORQ   DX, R14         \
	MOVQ  AX, R12         \
	SHRQ  $63, R12        \
	ANDNQ BX, CX, BX      \
	LEAQ  (R13)(BX*2), DX \
	ANDQ  R9, DX          \
	ANDNQ DX, AX, DX      \
	ORQ   DX, R14         \
	MOVQ  BX, R13         \
	SHRQ  $63, R13

// Each round takes 64 bytes. A carry-less product with all ones gives, for each byte, whether an odd number of quotes reach up to it.
//
// func scanAVX2(line *byte, size int, delimiter byte, delimiters *uint64) (quotes int, found traits)
TEXT ·scanAVX2(SB), NOSPLIT, $24-44
	MOVQ    line+0(FP), SI
	MOVQ    size+8(FP), DI
	MOVQ    delimiters+24(FP), R8
	MOVBLZX delimiter+16(FP), BX
	BROADCAST(BX, X0, Y0)
	BROADCAST($34, X1, Y1)
	BROADCAST($92, X2, Y2)
	BROADCAST($31, X3, Y3)
	VPCMPEQB X10, X10, X10
	XORL     R11, R11          // all ones if the last round ended inside quotes
	MOVL     $1, R12           // 1 if a field starts with the round
	XORL     R13, R13          // 1 if the last round ended with a closing quote
	XORL     R14, R14          // the places of irregular quotes
	MOVQ     $0, quoted-8(SP)
	MOVQ     $0, high-16(SP)
	MOVQ     $0, escaped-24(SP)

round:
	MOVL    $64, AX
	CMPQ    DI, AX
	CMOVQLT DI, AX
	MOVQ    $-1, R9
	BZHIQ   AX, R9, R9 // the bytes that are in the line
	VMOVDQU (SI), Y4
	VMOVDQU 32(SI), Y5

	GATHER(Y4, Y5, AX)
	ORQ      AX, high-16(SP)
	VPMINUB  Y4, Y3, Y6
	VPMINUB  Y5, Y3, Y7
	VPCMPEQB Y4, Y6, Y6
	VPCMPEQB Y5, Y7, Y7
	VPCMPEQB Y4, Y2, Y8
	VPCMPEQB Y5, Y2, Y9
	VPOR     Y6, Y8, Y6
	VPOR     Y7, Y9, Y7
	GATHER(Y6, Y7, AX)
	ORQ      AX, escaped-24(SP)

	VPCMPEQB   Y4, Y1, Y6
	VPCMPEQB   Y5, Y1, Y7
	GATHER(Y6, Y7, BX)             // quotes
	POPCNTQ    BX, DX
	ADDQ       DX, quoted-8(SP)
	VMOVQ      BX, X6
	VPCLMULQDQ $0, X10, X6, X6
	VMOVQ      X6, CX
	XORQ       R11, CX             // the bytes inside quotes, with the opening ones
	MOVQ       CX, R11
	SARQ       $63, R11
	VPCMPEQB   Y4, Y0, Y6
	VPCMPEQB   Y5, Y0, Y7
	GATHER(Y6, Y7, AX)
	ANDNQ      AX, CX, AX          // the delimiters outside quotes

	CHECK_QUOTES

	MOVQ AX, (R8)
	ADDQ $8, R8
	ADDQ $64, SI
	SUBQ $64, DI
	JG   round

	MOVQ  quoted-8(SP), AX
	MOVQ  AX, quotes+32(FP)
	XORL  AX, AX
	XORL  BX, BX
	XORL  CX, CX
	ORQ   R11, R14
	SETNE AX
	CMPQ  high-16(SP), $0
	SETNE BX
	CMPQ  escaped-24(SP), $0
	SETNE CX
	LEAL  (AX)(BX*2), AX
	LEAL  (AX)(CX*4), AX
	MOVL  AX, found+40(FP)
	VZEROUPPER
	RET

// scanAVX512 takes the steps of scanAVX2.
//
// func scanAVX512(line *byte, size int, delimiter byte, delimiters *uint64) (quotes int, found traits)
TEXT ·scanAVX512(SB), NOSPLIT, $0-44
	MOVQ         line+0(FP), SI
	MOVQ         size+8(FP), DI
	MOVQ         delimiters+24(FP), R8
	VPBROADCASTB delimiter+16(FP), Z16
	VPBROADCASTB sought<>+0(SB), Z17 // a quote
	VPBROADCASTB sought<>+1(SB), Z18 // a backslash
	VPBROADCASTB sought<>+2(SB), Z19 // a space
	VPXORD       Z23, Z23, Z23       // the bits of all bytes
	VPCMPEQB     X10, X10, X10
	KXORQ        K6, K6, K6          // the places of escapes
	XORL         R10, R10            // quotes so far
	XORL         R11, R11
	MOVL         $1, R12
	XORL         R13, R13
	XORL         R14, R14

round:
	MOVL       $64, AX
	CMPQ       DI, AX
	CMOVQLT    DI, AX
	MOVQ       $-1, R9
	BZHIQ      AX, R9, R9
	KMOVQ      R9, K1
	VMOVDQU8.Z (SI), K1, Z24
	VPCMPEQB   Z24, Z17, K2
	VPCMPEQB   Z24, Z16, K1, K3
	KMOVQ      K2, BX
	KMOVQ      K3, AX
	VPORD      Z24, Z23, Z23
	VPCMPEQB   Z24, Z18, K4
	VPCMPUB    $1, Z19, Z24, K1, K5
	KORQ       K4, K5, K4
	KORQ       K4, K6, K6

	POPCNTQ    BX, DX
	ADDQ       DX, R10
	VMOVQ      BX, X6
	VPCLMULQDQ $0, X10, X6, X6
	VMOVQ      X6, CX
	XORQ       R11, CX
	MOVQ       CX, R11
	SARQ       $63, R11
	ANDNQ      AX, CX, AX

	CHECK_QUOTES

	MOVQ   AX, (R8)
	ADDQ   $8, R8
	ADDQ   $64, SI
	SUBQ   $64, DI
	JG     round

	MOVQ     R10, quotes+32(FP)
	XORL     AX, AX
	XORL     BX, BX
	XORL     CX, CX
	ORQ      R11, R14
	SETNE    AX
	VPMOVB2M Z23, K1
	KORTESTQ K1, K1
	SETNE    BX
	KORTESTQ K6, K6
	SETNE    CX
	LEAL     (AX)(BX*2), AX
	LEAL     (AX)(CX*4), AX
	MOVL     AX, found+40(FP)
	RET                              // only the registers from 16 up have their upper parts in use

DATA sought<>+0(SB)/4, $0x00205c22
GLOBL sought<>(SB), RODATA|NOPTR, $4
