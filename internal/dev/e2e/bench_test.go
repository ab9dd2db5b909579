package e2e

import (
	"fmt"
	"os/exec"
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
		plain := medians(b, PlainGoNB(b, env), "plain", emptyCell)[0]
		Report(b, plain, "s/plain-GoNB-empty")
		for i, seconds := range medians(b, env.PythonCommand(b.Context()), "novikoff", cells...) {
			Report(b, seconds, "s/"+names[i])
			Report(b, seconds/plain, names[i]+"/plain-GoNB-empty")
		}
	}
}

func medians(b *testing.B, python *exec.Cmd, kernel string, cells ...string) []float64 {
	const warmUps, rounds = 2, 15
	var all []string
	for range warmUps + rounds {
		for _, cell := range cells { // a new program each time, or go would not build it
			all = append(all, fmt.Sprintf("%sif len(os.Args) > 9 { panic(%d) }", cell, time.Now().UnixNano()))
		}
	}
	times := make([][]float64, len(cells))
	for i, seconds := range TimeCells(b, python, kernel, all...).Cells[warmUps*len(cells):] {
		times[i%len(cells)] = append(times[i%len(cells)], seconds)
	}
	var result []float64
	for _, seconds := range times {
		slices.Sort(seconds)
		result = append(result, seconds[rounds/2])
	}
	return result
}
