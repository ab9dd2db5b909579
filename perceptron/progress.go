package perceptron

import (
	"context"
	"fmt"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// Progress says how far a long computation has come.
type Progress struct {
	Task  string // such as "finding γ"
	Done  int    // steps so far
	Total int    // steps in all, or 0 if nobody can know

	_ struct{} // forces keyed fields, so that adding one breaks nobody
}

// String tells the progress in one line, such as "filling the pocket: 40%".
func (p Progress) String() string {
	if p.Total == 0 {
		return fmt.Sprintf("%s: %s so far", p.Task, phrase.Count(p.Done, "step"))
	}
	return fmt.Sprintf("%s: %d%%", p.Task, 100*int64(p.Done)/int64(p.Total))
}

// WithProgress returns a context that makes [NovikoffContext], [WidestBandContext], [NovikoffKernelContext],
// [FreundSchapireContext], [FewestErrorsContext], [Trainer.GuaranteeContext] and [Run.PocketContext] call report every
// second or two, and later more seldom. A short computation never calls it. The calls are spaced by the work done and not by the
// clock, so a slow machine prints no more than a fast one. For training, see [Trainer.Progress].
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return work.WithReport(ctx, func(task string, done, total int) { report(Progress{Task: task, Done: done, Total: total}) })
}
