package classtest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

var classSize = flag.Int("class", 100, "how many submissions BenchmarkClass grades")

// handInClass saves the first n of a fixed sequence of students.
func handInClass(b *testing.B, release *nb.Notebook, dir string, n int) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		randomStudent(r, release).handIn(b, release, dir, fmt.Sprintf("s%03d", i))
	}
}

// BenchmarkClass times the whole command on a class, once Go's build cache is warm.
// Of the first 100 students, 19 have an answer that loops or prints without end.
func BenchmarkClass(b *testing.B) {
	env, dir, release := testenv.GetGo(b), b.TempDir(), must(assign.Release(must(nb.ReadFile(homework))))
	handInClass(b, release, filepath.Join(dir, "first"), 1)
	handInClass(b, release, filepath.Join(dir, "class"), *classSize)
	env.Run(b, "grade", homework, filepath.Join(dir, "first"), "--out", b.TempDir())
	var processor time.Duration
	for b.Loop() {
		cmd := env.Command(b, "grade", homework, filepath.Join(dir, "class"), "--out", b.TempDir())
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		processor += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/class")
	b.ReportMetric(processor.Seconds()/float64(b.N), "processor-s/class")
}
