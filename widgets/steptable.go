package widgets

import (
	"fmt"
	"strconv"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/tally"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// The most rows of a table, and how many of them come from the end of a longer run.
const (
	mostRows = 40
	lastRows = 10
)

// StepTable lists a run's steps. A run of up to 40 visits is listed whole. Of a
// longer one it lists the updates, and of more than 40 of those the first 30 and
// the last 10.
func StepTable(run *perceptron.Run, options ...Option) *Figure {
	const name = "StepTable"
	need(name, "run", run)
	table := &scene.Table{Header: []string{"k", "epoch", "row", "x", "y", "score", "action", "w after", "b after"}}
	judge := tally.NewJudge(dense.Of(run.Set()))
	for step := range run.Steps() {
		if table.Rows = append(table.Rows, stepRow(step, judge)); len(table.Rows) > mostRows {
			break
		}
	}
	caption, note := "Every visit of the run: ", ""
	if len(table.Rows) > mostRows {
		caption, table.Rows = "The updates of the run: ", updateRows(run, judge)
		if run.Mistakes() > mostRows {
			note = fmt.Sprintf("Thinned: the first %d and the last %d are listed.", mostRows-lastRows, lastRows)
		}
	}
	if len(table.Rows) == 0 {
		table.Rows = [][]string{{"no update"}}
	}
	caption += run.String() + ". k counts the " + draw.Noun(run.Trainer()) + "s, and the score is w·x + b before the visit."
	return newFigure(name, &scene.Scene{Table: table, Caption: caption}, settingsOf(options), note)
}

func updateRows(run *perceptron.Run, judge tally.Judge) [][]string {
	const firstRows = mostRows - lastRows
	var rows [][]string
	skipped := run.Mistakes() - mostRows
	for step := range run.Updates() {
		if step.K <= firstRows || step.K > firstRows+skipped {
			rows = append(rows, stepRow(step, judge))
		} else if step.K == firstRows+1 {
			rows = append(rows, []string{"… " + phrase.Count(skipped, "more update") + " …"})
		}
	}
	return rows
}

// stepRow leaves blank what a visit did not change, so that the updates stand out.
func stepRow(s perceptron.Step, judge tally.Judge) []string {
	k, action, w, b := "", "right", "", ""
	if s.Mistake {
		k, action, w, b = scene.Count(s.K), "update", vector(s.After.W), decimal(s.After.B)
	}
	switch place := judge.Place(s.Before.W, s.Before.B, s.X, s.Y); {
	case place == tally.Near:
		action += " (on the line within rounding)"
	case place == tally.On && !s.Mistake:
		action += " (on the line)"
	}
	return []string{k, scene.Count(s.Epoch), strconv.Itoa(s.Row), vector(s.X), label(s.Y), decimal(s.Score), action, w, b}
}
