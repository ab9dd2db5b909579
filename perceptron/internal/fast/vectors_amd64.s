//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define STATE R8
#define W     DI
#define POINT SI
#define LATER R9  // the point to prefetch
#define ROWS  R10
#define LAST  R11 // the last index into ROWS
#define I     BX
#define BYTES CX  // in a point
#define BY8   R12 // BYTES, rounded down to eight numbers
#define BY4   R13 // and to four
#define AT    AX

#define ABS   Y14 // clears the sign of each lane
#define ABSX  X14
#define BIAS  X13
#define BAR   X12 // the threshold
#define BASE  X11 // where the sum of the magnitudes starts, but for the bias
#define DOUBT X10
#define HUGE  X9  // below this, no order of summing overflows
#define LABEL X8

// SCORE8 adds the next eight products to Y0, and their magnitudes to Y1.
#define SCORE8 \
	VMOVUPD (POINT)(AT*1), Y2   \
	VMOVUPD 32(POINT)(AT*1), Y3 \
	VMULPD  (W)(AT*1), Y2, Y2   \
	VMULPD  32(W)(AT*1), Y3, Y3 \
	VADDPD  Y2, Y3, Y4          \
	VANDPD  ABS, Y2, Y2         \
	VANDPD  ABS, Y3, Y3         \
	VADDPD  Y4, Y0, Y0          \
	VADDPD  Y2, Y3, Y2          \
	VADDPD  Y2, Y1, Y1          \
	ADDQ    $64, AT

// STREAM asks for one cache line of the next 32 KB, from each of its eight pages in turn.
// Memory serves several pages at once faster than one after another.
#define STREAM \
	LEAQ       (POINT)(AT*1), DX \
	MOVQ       DX, R14           \
	ANDQ       $0x1c0, R14       \
	SHLQ       $6, R14           \
	MOVQ       DX, LATER         \
	ANDQ       $0x7e00, LATER    \
	SHRQ       $3, LATER         \
	ADDQ       R14, LATER        \
	ANDQ       $-0x8000, DX      \
	PREFETCHT0 0x8000(DX)(LATER*1)

// func visitAVX(s *State, x, y *float64, rows []int, ahead int, doubt float64) (visited int)
TEXT ·visitAVX(SB), NOSPLIT, $0-72
	MOVQ s+0(FP), STATE
	MOVQ State_W(STATE), W
	MOVQ State_W+8(STATE), BYTES
	SHLQ $3, BYTES
	MOVQ BYTES, BY8
	ANDQ $-64, BY8
	MOVQ BYTES, BY4
	ANDQ $-32, BY4
	MOVQ rows_base+24(FP), ROWS
	MOVQ rows_len+32(FP), LAST
	DECQ LAST
	XORQ I, I

	VBROADCASTSD allButSign<>(SB), ABS
	VMOVSD       State_B(STATE), BIAS
	VMOVSD       State_Threshold(STATE), BAR
	VADDSD       tiny<>(SB), BAR, BASE
	VMOVSD       doubt+56(FP), DOUBT
	VMOVSD       huge<>(SB), HUGE

visit:
	MOVQ   (ROWS)(I*8), POINT
	MOVQ   y+16(FP), AT
	VMOVSD (AT)(POINT*8), LABEL
	IMULQ  BYTES, POINT
	ADDQ   x+8(FP), POINT

	// Y0 sums b − y·threshold and the products, and Y1 their magnitudes.
	VMULSD BAR, LABEL, X0
	VSUBSD X0, BIAS, X0
	VANDPD ABSX, BIAS, X1
	VADDSD BASE, X1, X1
	XORQ   AT, AT

	MOVQ       ahead+48(FP), LATER
	TESTQ      LATER, LATER
	JEQ        streamEight
	ADDQ       I, LATER
	CMPQ       LATER, LAST
	CMOVQGT    LAST, LATER
	MOVQ       (ROWS)(LATER*8), LATER
	IMULQ      BYTES, LATER
	ADDQ       x+8(FP), LATER
	PREFETCHT0 (LATER)(BY8*1)
	TESTQ      BY8, BY8
	JEQ        scoreFour

scoreEight:
	PREFETCHT0 (LATER)(AT*1)
	SCORE8
	CMPQ       AT, BY8
	JLT        scoreEight

scoreFour:
	CMPQ    AT, BY4
	JGE     fold
	VMOVUPD (POINT)(AT*1), Y2
	VMULPD  (W)(AT*1), Y2, Y2
	VADDPD  Y2, Y0, Y0
	VANDPD  ABS, Y2, Y2
	VADDPD  Y2, Y1, Y1
	ADDQ    $32, AT

fold:
	VEXTRACTF128 $1, Y0, X2
	VEXTRACTF128 $1, Y1, X3
	VADDPD       X2, X0, X0
	VADDPD       X3, X1, X1
	VUNPCKHPD    X0, X0, X2
	VUNPCKHPD    X1, X1, X3
	VADDSD       X2, X0, X0
	VADDSD       X3, X1, X1
	CMPQ         AT, BYTES
	JLT          scoreOne

judge:
	// The doubt is tested apart from the sign, so that the branch that is hard to predict need not wait for it.
	VUCOMISD  X1, HUGE
	JLS       stop          // taken for NaN too
	VMULSD    DOUBT, X1, X1
	VANDPD    ABSX, X0, X2
	VUCOMISD  X1, X2
	JLS       stop
	VXORPD    LABEL, X0, X0
	VMOVMSKPD X0, AT
	TESTL     $1, AT
	JNE       mistake

next:
	INCQ I
	CMPQ I, LAST
	JLE  visit

stop:
	VMOVSD BIAS, State_B(STATE)
	MOVQ   I, visited+64(FP)
	VZEROUPPER
	RET

streamEight:
	STREAM
	CMPQ AT, BY8
	JGE  scoreFour
	SCORE8
	JMP  streamEight

scoreOne:
	VMOVSD (POINT)(AT*1), X2
	VMULSD (W)(AT*1), X2, X2
	VADDSD X2, X0, X0
	VANDPD ABSX, X2, X2
	VADDSD X2, X1, X1
	ADDQ   $8, AT
	CMPQ   AT, BYTES
	JLT    scoreOne
	JMP    judge

mistake:
	INCQ        State_Mistakes(STATE)
	VMULSD      State_Rate(STATE), LABEL, X0
	VMULSD      State_BiasStep(STATE), X0, X1
	VADDSD      X1, BIAS, BIAS
	VMOVDDUP    X0, X0
	VINSERTF128 $1, X0, Y0, Y0
	XORQ        AT, AT

updateFour:
	VMULPD  (POINT)(AT*1), Y0, Y2
	VADDPD  (W)(AT*1), Y2, Y2
	VMOVUPD Y2, (W)(AT*1)
	ADDQ    $32, AT
	CMPQ    AT, BY4
	JLT     updateFour

updateOne:
	CMPQ   AT, BYTES
	JGE    next
	VMULSD (POINT)(AT*1), X0, X2
	VADDSD (W)(AT*1), X2, X2
	VMOVSD X2, (W)(AT*1)
	ADDQ   $8, AT
	JMP    updateOne

DATA  allButSign<>(SB)/8, $0x7fffffffffffffff
GLOBL allButSign<>(SB), RODATA|NOPTR, $8

// tiny keeps the doubt from underflowing.
DATA  tiny<>(SB)/8, $1e-280
GLOBL tiny<>(SB), RODATA|NOPTR, $8

DATA  huge<>(SB)/8, $1e300
GLOBL huge<>(SB), RODATA|NOPTR, $8
