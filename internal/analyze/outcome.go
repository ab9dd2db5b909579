package analyze

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/tally"
	"github.com/novikoff/novikoff/perceptron"
)

// hopelessBound is where asking only for more epochs would be poor advice.
const hopelessBound = 1e8

// howToRescale follows any advice to rescale. The command measures the file as it is, so it has no flag for that.
const howToRescale = "To rescale a feature, change its column in the file: subtract its mean, then divide by its standard deviation. " +
	"In a notebook, set.Standardized() does that."

// outcome is the headline. Its first word comes from the geometry, and never from the run.
func (p *Pair) outcome() string {
	verdict, stop := p.Geometry().Verdict(), p.Run.Stop()
	switch {
	case verdict == perceptron.Undecided:
		return "UNDECIDED"
	case verdict == perceptron.NotSeparable && p.Augmented.Verdict() == perceptron.Separable:
		return "NOT SEPARABLE through the origin"
	case verdict == perceptron.NotSeparable:
		return "NOT SEPARABLE"
	case stop == perceptron.Converged:
		return "SEPARABLE, and the run converged"
	case stop == perceptron.EpochLimit:
		return "SEPARABLE, but the run ran out of epochs"
	}
	return "SEPARABLE, but the run stopped on " + stop.String()
}

// hingeBound gives the bound that holds where Novikoff's does not apply.
func (p *Pair) hingeBound() []string {
	if p.Guarantee == nil {
		return nil
	}
	bound := fmt.Sprintf("Novikoff's bound does not apply, but the hinge bound does: at most %s in %s, in any order",
		phrase.Count(p.Guarantee.MaxMistakes(), "mistake"), phrase.Count(p.Run.Trainer().MaxEpochs, "epoch"))
	if p.Guarantee.Capped() {
		bound += ", which is every visit"
	}
	return []string{bound + "."}
}

// heaviest names the features with the most weight, for a sparse set whose plane is too long to print.
func (p *Pair) heaviest() []string {
	const longestPrinted, named = 13, 8
	if dense.Sparse(p.Set) == nil || p.Set.Dim() <= longestPrinted {
		return nil
	}
	return phrase.Each(strings.Split(p.Run.Last().Heaviest(p.Set, named).String(), "\n"), func(line string) string {
		return "The last plane has most weight " + line + "."
	})
}

// sentences are the explanation, with the sizes of the classes if the table's own counts do not give them, and the test.
func (p *Pair) sentences() (all []string) {
	if plus, minus := p.Set.Counts(); p.rest != 0 {
		all = append(all, fmt.Sprintf("That is %s against %s.", phrase.Count(plus, "row"), phrase.Whole(float64(minus))))
	}
	switch all = slices.Concat(all, p.explanation(), p.hingeBound(), p.heaviest()); {
	case p.Test == nil:
		return all
	case p.Test.Rows == 0:
		return append(all, "The test file has no row of these classes.")
	}
	accuracy := float64(p.Test.Rows-p.Test.Errors) / float64(p.Test.Rows)
	return append(all, fmt.Sprintf("On the test file, the last plane gets %v wrong: accuracy %s.", p.Test, phrase.Number(accuracy)))
}

// String gives the errors, as in "3 of 50".
func (t *Test) String() string {
	return phrase.Whole(float64(t.Errors)) + " of " + phrase.Whole(float64(t.Rows))
}

// explanation says what the run did, and what follows from the verdict.
func (p *Pair) explanation() []string {
	g, sentences := p.Geometry(), []string{p.describeRun()}
	switch {
	case g.Verdict() == perceptron.Undecided:
		return append(sentences, "The solver could certify neither answer; rescale the features, and try again.", howToRescale)
	case g.LostInRounding():
		return append(sentences, "A plane separates the classes, but beside R, γ is lost in rounding; rescale the features.", howToRescale)
	case g.Verdict() == perceptron.NotSeparable && p.Run.Stop() == perceptron.Converged:
		return append(sentences, "Only rounding let it converge: no plane has a margin above rounding error.")
	case g.Verdict() == perceptron.NotSeparable && p.Augmented.Verdict() == perceptron.Separable:
		return append(sentences, "More epochs cannot help, but a bias would: try --space augmented.")
	case g.Verdict() == perceptron.NotSeparable:
		return append(sentences, "More epochs cannot help: the classes overlap, so no plane has every point on its own side.")
	case p.Run.Stop() == perceptron.Overflow:
		return append(sentences, "The numbers outgrew float64; divide the features in the file by a large power of ten.")
	case p.Run.Stop() == perceptron.EpochLimit && p.Run.Last().Errors(p.Set) == 0:
		return append(sentences, "One more epoch would show that it has converged: raise --max-epochs.")
	case p.Run.Stop() == perceptron.EpochLimit && g.Bound() > hopelessBound:
		return append(sentences,
			"It must converge in the end, but γ is so small beside R that it may take up to "+phrase.Whole(g.MaxMistakes())+" mistakes.",
			"Raise --max-epochs, or rescale the features, which usually lowers the bound.", howToRescale)
	case p.Run.Stop() == perceptron.EpochLimit:
		return append(sentences, fmt.Sprintf("More epochs will help: it must converge within %s mistakes. Raise --max-epochs.",
			phrase.Whole(g.MaxMistakes())))
	}
	return append(sentences, "In any order of the rows, the most mistakes it can make is "+phrase.Whole(g.MaxMistakes())+".")
}

func (p *Pair) describeRun() string {
	effort := phrase.Count(p.Run.Epochs(), "epoch") + " and " + phrase.Count(p.Run.Mistakes(), "mistake")
	last := p.Run.Last()
	counted := tally.OfSet(p.Set, last.W, last.B, 0)
	text := "The perceptron converged after " + effort
	if p.Run.Stop() != perceptron.Converged {
		text = fmt.Sprintf("The perceptron stopped after %s, with %s of %s wrong",
			effort, phrase.Whole(float64(counted.Errors)), phrase.Count(p.Set.Len(), "point"))
	}
	if onLine := counted.OnLine(); onLine != "" {
		text += " (" + onLine + ")"
	}
	return text + "."
}
