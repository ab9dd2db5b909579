//go:build !purego

#include "textflag.h"

#define W       AX
#define COLUMNS BX
#define VALUES  DX
#define A       SI // the next entry of one row
#define B       DI // and of the other
#define LEFT    CX

// TERM adds to sum the product of the entry that is k after the given one.
#define TERM(entry, k, sum) \
	MOVL  (4*k)(COLUMNS)(entry*4), R8 \
	MOVSD (W)(R8*8), X2               \
	MULSD (8*k)(VALUES)(entry*8), X2  \
	ADDSD X2, sum

// TWO is TERM for k and then k + 1, with fewer loads.
#define TWO(entry, k, sum) \
	MOVQ     (4*k)(COLUMNS)(entry*4), R8 \
	MOVL     R8, R9                      \
	SHRQ     $32, R8                     \
	MOVSD    (W)(R9*8), X2               \
	MOVHPD   (W)(R8*8), X2               \
	MOVUPD   (8*k)(VALUES)(entry*8), X3  \
	MULPD    X3, X2                      \
	ADDSD    X2, sum                     \
	UNPCKHPD X2, X2                      \
	ADDSD    X2, sum

// AHEAD asks memory for entries that are some rows further on.
#define AHEAD(entry) \
	PREFETCHT1 4096(COLUMNS)(entry*4) \
	PREFETCHT1 8192(VALUES)(entry*8)

// func dots(w *float64, columns *int32, values *float64, a, endA, b, endB int) (sumA, sumB float64)
TEXT ·dots(SB), NOSPLIT, $0-72
	MOVQ  w+0(FP), W
	MOVQ  columns+8(FP), COLUMNS
	MOVQ  values+16(FP), VALUES
	MOVQ  a+24(FP), A
	MOVQ  endA+32(FP), R10
	MOVQ  b+40(FP), B
	MOVQ  endB+48(FP), R11
	XORPS X0, X0
	XORPS X1, X1

	// LEFT is the length of the shorter row.
	MOVQ    R10, LEFT
	SUBQ    A, LEFT
	MOVQ    R11, R9
	SUBQ    B, R9
	CMPQ    R9, LEFT
	CMOVQLT R9, LEFT

both:
	SUBQ $4, LEFT
	JLT  restOfA
	AHEAD(A)
	AHEAD(B)
	TWO(A, 0, X0)
	TWO(B, 0, X1)
	TWO(A, 2, X0)
	TWO(B, 2, X1)
	ADDQ $4, A
	ADDQ $4, B
	JMP  both

restOfA:
	CMPQ A, R10
	JGE  restOfB
	TERM(A, 0, X0)
	INCQ A
	JMP  restOfA

restOfB:
	CMPQ B, R11
	JGE  done
	TERM(B, 0, X1)
	INCQ B
	JMP  restOfB

done:
	MOVSD X0, sumA+56(FP)
	MOVSD X1, sumB+64(FP)
	RET
