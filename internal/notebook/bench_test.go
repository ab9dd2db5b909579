package notebook_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// What the extension asks after each edit.
func BenchmarkOutputs(b *testing.B) {
	lesson, err := nb.ReadFile("../../notebooks/homework/hw1-update-rule.ipynb")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := (notebook.Question{Name: "outputs", Cells: lesson.Cells}).Answer(noPackages); err != nil {
			b.Fatal(err)
		}
	}
}

// An answer that reaches a thousand variables, far more than a student writes.
func BenchmarkLargeProgram(b *testing.B) {
	var cells strings.Builder
	cells.WriteString("-- answer\nvar v0 = 1\n")
	for i := range 1000 {
		fmt.Fprintf(&cells, "func f%d() int { fmt.Println(v%[1]d); return v%[1]d }\nvar v%d = f%[1]d()\n", i, i+1)
	}
	for b.Loop() {
		p := read(cells.String() + "-- test\nv1000").Program(1)
		_, _ = p.Source(), p.Fingerprint()
	}
}
