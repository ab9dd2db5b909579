package cellcases

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook"
)

//go:embed habits.txt
var habits string

// declared is the cell above each habit's.
const declared = `--
var w, x = []float64{3, 4}, 1.5
var xs = [][]float64{w}
var easy = data.AND()
func dot(a, b []float64) float64 { return floats.Dot(a, b) }
--
%%
elsewhere := 1
_ = elsewhere
--
`

// A Habit is a cell as a reader who knows Python writes it.
type Habit struct {
	notebook.Request
	// Want is a part of the advice or the note, or "" if there is to be neither.
	Want string
}

// Habits returns those of habits.txt, which explains its format.
func Habits() (all []Habit) {
	for line := range strings.Lines(strings.SplitN(habits, "\n\n", 2)[1]) {
		if code, want, found := strings.Cut(line, " ->"); found {
			code = strings.ReplaceAll(strings.TrimSpace(code), " ⏎ ", "\n")
			if above, isWhole := strings.CutPrefix(code, "^ "); isWhole {
				code = above
			} else {
				code = "%%\n" + code
			}
			cells := Cells(declared + code)
			all = append(all, Habit{notebook.Request{Code: code, CellID: cells[2].ID, Cells: cells}, strings.TrimSpace(want)})
		}
	}
	return all
}

// Check returns an error unless the cell got its advice below the quoted line, or its note as the last line.
func (h Habit) Check(stdout, failure string) error {
	help := ""
	if _, note, found := strings.Cut("\n"+stdout, "\nnote: "); found && failure == "" && strings.Count(note, "\n") == 1 {
		help = "note: " + note
	}
	for _, line := range strings.Split(h.Code, "\n") {
		for _, below := range strings.Split(failure, "\n    "+strings.TrimSpace(line)+"\n    ")[1:] {
			advice, _, _ := strings.Cut(below, "\n")
			help += advice + "\n"
		}
	}
	if !strings.Contains(help, h.Want) || h.Want == "" && help != "" {
		return fmt.Errorf("%q: want %q, got %q and the error %q", h.Code, h.Want, stdout, failure)
	}
	return nil
}
