package verdict

import "time"

// The limits on a check, in both kernels and in grading.
const (
	// CallTime is the processor time for one call of a student's function. It is not time
	// on the clock, so that a busy machine fails no right answer.
	CallTime = 2 * time.Second
	// TabCallTime takes its place in a browser, which has only a clock.
	TabCallTime = 10 * time.Second
	// Slowdown is how many times slower than an ordinary program one in the grader's sandbox may
	// be. Its limits on time are that many times longer, and its clock runs that many times slower.
	Slowdown = 10

	// CallWait is time on the clock for one call, and CheckTime for all of a check's calls.
	CallWait  = 15 * time.Second
	CheckTime = 60 * time.Second

	// Memory is the heap on an operating system, and all the memory of a WebAssembly program.
	Memory = 512 << 20
	// Stack ends a recursion without end before it takes all the memory.
	Stack = 64 << 20
)
