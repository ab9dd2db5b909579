// Package check tells a student whether an answer is right, and if not, why.
//
// There is one function for each exercise in notebooks/homework. Call it below
// the answer, in the same cell:
//
//	func score(w []float64, b float64, x []float64) float64 { … }
//
//	%%
//	check.Score(score)
//
// A check that passes prints one line. One that fails prints the smallest failing
// input, names the likely misconception, and ends the cell with status 1.
//
// The answer runs in a second copy of the cell's program, so a panic, os.Exit, an
// endless loop or output to stderr decides that exercise and no other. The second
// copy repeats, unseen, whatever the cell does before the check. In a browser and
// in grading, the program's host gives the same protection.
//
// For an exercise that an instructor writes in one cell, `novikoff assign` writes the
// calls of [Key], [Recorded] and [Judged]. Other checks are built with [Exercise].
package check
