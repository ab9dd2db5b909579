package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/dev/testenv"
)

// From the command until JupyterLab answers.
func BenchmarkLaterLaunch(b *testing.B) {
	env, dir := testenv.Get(b), b.TempDir()
	launch := func() time.Duration {
		start := time.Now()
		defer StartLab(b, env.Command(b, "lab", "--dir", dir, "--port", "0", "--no-browser")).Stop(b)
		return time.Since(start)
	}
	launch()
	var total time.Duration
	for b.Loop() {
		total += launch()
	}
	Report(b, total.Seconds()/float64(b.N), "s/launch")
}

// The median time of a changed cell, from request to reply, and its ratio to an
// empty cell in GoNB as it comes. The kinds of cell take turns.
func BenchmarkWarmCell(b *testing.B) {
	env := testenv.Get(b)
	names, cells := []string{"empty", "training", "figure"}, []string{emptyCell, trainingCell, FigureCell}
	for b.Loop() {
		plain := medians(b, PlainGoNB(b, env), "plain", nil, emptyCell)[0]
		Report(b, plain, "s/plain-GoNB-empty")
		for i, seconds := range medians(b, env.PythonCommand(b.Context()), "novikoff", nil, cells...) {
			Report(b, seconds, "s/"+names[i])
			Report(b, seconds/plain, names[i]+"/plain-GoNB-empty")
		}
	}
}

// The median time of a cell that uses no data, in an empty notebook and in one that has a var with 100 MB of it.
func BenchmarkUnusedData(b *testing.B) {
	env, path := testenv.Get(b), filepath.Join(b.TempDir(), "large.csv")
	const rows = "0.1234567,1.2345678,2.3456789,3.4567891,4.5678912,a\n0.7654321,8.7654321,9.8765432,1.9876543,2.1987654,b\n"
	Must(b, os.WriteFile(path, bytes.Repeat([]byte(rows), 100_000_000/len(rows)), 0o644))
	load := fmt.Sprintf("var large = data.Must(data.ReadFile(%q))", path)
	for b.Loop() {
		Report(b, medians(b, env.PythonCommand(b.Context()), "novikoff", nil, emptyCell)[0], "s/empty-notebook")
		Report(b, medians(b, env.PythonCommand(b.Context()), "novikoff", []string{load}, emptyCell)[0], "s/beside-100MB")
	}
}

// medians times each cell again and again, after the cells above have run once.
func medians(b *testing.B, python *exec.Cmd, kernel string, above []string, cells ...string) []float64 {
	const warmUps, rounds = 2, 15
	all := slices.Clone(above)
	for range warmUps + rounds {
		for _, cell := range cells { // a new program each time, or go would not build it
			all = append(all, fmt.Sprintf("%sif len(os.Args) > 9 { panic(%d) }", cell, time.Now().UnixNano()))
		}
	}
	times := make([][]float64, len(cells))
	for i, seconds := range TimeCells(b, python, kernel, all...).Cells[len(above)+warmUps*len(cells):] {
		times[i%len(cells)] = append(times[i%len(cells)], seconds)
	}
	var result []float64
	for _, seconds := range times {
		slices.Sort(seconds)
		result = append(result, seconds[rounds/2])
	}
	return result
}
