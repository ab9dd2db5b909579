package analyze

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
)

// mostInDetail is the most pairs that get a block each. More get a line each.
const mostInDetail = 6

// WriteReading writes what was read, which is known before any pair is solved.
func (a *Analysis) WriteReading(w io.Writer) error { return writeLines(w, a.describeTable()) }

// WriteResults writes each pair's verdict, numbers and run.
func (a *Analysis) WriteResults(w io.Writer) error {
	if len(a.Pairs) > mostInDetail {
		return writeLines(w, append([]string{""}, a.overview()...))
	}
	var lines []string
	for _, p := range a.Pairs {
		lines = append(append(lines, ""), p.details()...)
	}
	return writeLines(w, lines)
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

func (a *Analysis) describeTable() []string {
	t := a.Table
	classes := t.Classes()
	for i, count := range t.Counts() {
		classes[i] += fmt.Sprintf(" (%s)", phrase.Whole(float64(count)))
	}
	lines := []string{
		fmt.Sprintf("%s: %s, %s", a.Name, phrase.Count(t.Len(), "row"), phrase.Count(t.Dim(), "feature")),
		"  features  " + phrase.List(t.Features()),
		"  label     " + t.Label(),
		"  classes   " + phrase.List(classes),
	}
	if a.Test != nil {
		lines = append(lines, fmt.Sprintf("  test      %s: %s", a.TestName, phrase.Count(a.Test.Len(), "row")))
	}
	for _, note := range a.Notes() {
		lines = append(lines, "  note      "+note)
	}
	return lines
}

func (p *Pair) details() []string {
	lines := []string{fmt.Sprintf("%s against %s: %s", labelled(p.Positive, "+1"), labelled(p.Negative, "-1"), p.outcome())}
	for _, sentence := range p.sentences() {
		lines = append(lines, "  "+sentence)
	}
	lines = append(append(lines, ""), aligned([][]string{
		{"space", "verdict", "R", "γ", "most mistakes"},
		append([]string{"augmented (with bias)", p.Augmented.Verdict().String()}, numbersOf(p.Augmented)...),
		append([]string{"through the origin", p.ThroughOrigin.Verdict().String()}, numbersOf(p.ThroughOrigin)...),
	})...)
	if p.hasWidestBand() {
		lines = append(lines, "  widest empty band: half-width "+phrase.Number(p.Band.HalfWidth())+" (its bias is free, so it is not γ)")
	}
	last := p.Run.Last()
	return append(lines, fmt.Sprintf("  last plane (%v): w = %s, b = %s",
		p.Run.Trainer().Space, phrase.Vector(last.W, 4), phrase.Number(last.B)))
}

func labelled(class, label string) string {
	if class == label || "+"+class == label {
		return label
	}
	if _, err := strconv.ParseFloat(class, 64); err == nil {
		class = "class " + class
	}
	return class + " (" + label + ")"
}

func numbersOf(g *perceptron.Geometry) []string {
	if g.Verdict() != perceptron.Separable {
		return []string{phrase.Number(g.R()), "-", "-"}
	}
	if g.LostInRounding() {
		return []string{phrase.Number(g.R()), "lost in rounding", "-"}
	}
	return []string{phrase.Number(g.R()), phrase.Number(g.Gamma()), phrase.Whole(g.MaxMistakes())}
}

// ownNumbers are those of the run's space, with the hinge bound where there is no (R/γ)².
func (p *Pair) ownNumbers() []string {
	numbers := numbersOf(p.Geometry())
	if p.Guarantee != nil {
		numbers[2] = phrase.Whole(p.Guarantee.MaxMistakes()) + " (hinge)"
	}
	return numbers
}

func (p *Pair) hasWidestBand() bool {
	return p.Band.Verdict() == perceptron.Separable && !p.Band.LostInRounding()
}

// overview gives a line to each pair, and then counts the outcomes.
func (a *Analysis) overview() []string {
	rows := [][]string{{"+1", "-1", "R", "γ", "most mistakes", "mistakes", "epochs", "outcome"}}
	if a.Test != nil {
		rows[0] = slices.Insert(rows[0], len(rows[0])-1, "test errors")
	}
	var outcomes []string
	counts := map[string]int{}
	for _, p := range a.Pairs {
		outcome := p.outcome()
		if counts[outcome]++; counts[outcome] == 1 {
			outcomes = append(outcomes, outcome)
		}
		run := []string{phrase.Whole(float64(p.Run.Mistakes())), phrase.Whole(float64(p.Run.Epochs()))}
		if p.Test != nil {
			run = append(run, p.Test.String())
		}
		rows = append(rows, slices.Concat([]string{p.Positive, p.Negative}, p.ownNumbers(), run, []string{outcome}))
	}
	lines := append(aligned(rows), "", fmt.Sprintf("%s (%v):", phrase.Count(len(a.Pairs), "pair"), a.Pairs[0].Geometry().Space()))
	for _, outcome := range outcomes {
		lines = append(lines, fmt.Sprintf("  %4d  %s", counts[outcome], outcome))
	}
	return append(lines, "For one pair in full, add --positive and --negative.")
}

func aligned(rows [][]string) []string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(columns, "  "+strings.Join(row, "\t")) // a Builder cannot fail
	}
	_ = columns.Flush()
	return strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
}
