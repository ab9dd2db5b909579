// Package notebook turns a notebook's cells into the program of one of them. The
// kernel on this machine, the kernel in a browser and the grader all call it, so
// they cannot disagree. It starts no program and reads no file.
//
// A cell keeps no values, only declarations, so its meaning follows from the
// notebook's text alone. Read the files in this order:
//
//	notebook.go  the cells, and what each declares
//	names.go     what a name means
//	program.go   what a cell reaches; sets.go adds what sets its variables
//	rules.go     what an answer may not use
//	source.go    the Go that is compiled
//	explain.go   the compiler's errors; crash.go has those of a run
//	habits.go    the way out of Python's habits; notes.go has those that run
//	stamp.go     whether an output is out of date
//	session.go   the steps of running a cell, for a kernel
//
// The packages below it read notebook files (nb) and single cells (cell), complete
// names (complete), and list the packages that cells may import (golist).
package notebook
