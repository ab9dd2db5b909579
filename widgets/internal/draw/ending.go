package draw

import (
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
)

// Ending says in a sentence why training stopped.
func Ending(run *perceptron.Run) string {
	epochs := phrase.Count(run.Epochs(), "epoch")
	switch run.Stop() {
	case perceptron.Converged:
		return "Training converged after " + epochs + " and " + phrase.Count(run.Mistakes(), Noun(run.Trainer())) + "."
	case perceptron.EpochLimit:
		return "Training stopped at its limit of " + epochs + "."
	case perceptron.UpdateLimit:
		return "Training stopped at its limit of " + phrase.Count(run.Mistakes(), "update") + "."
	}
	return "Training " + run.String() + "."
}
