package perceptron

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// Accuracy returns the share of the set's points that c labels rightly. A point on the boundary is wrong.
func Accuracy(c Classifier, set *data.Set) float64 { return Confusion(c, set).Accuracy() }

// predict returns a number for each point whose sign is c's prediction.
func predict(c Classifier, set *data.Set) (signs []float64) {
	if plane, ok := c.(Plane); ok {
		return plane.scores(set)
	}
	for x := range set.All() {
		signs = append(signs, c.Predict(x))
	}
	return signs
}

// Confusion counts what c predicts for each class of the set. The class labelled +1 comes first.
func Confusion(c Classifier, set *data.Set) *ConfusionMatrix {
	positive, negative := set.Classes()
	m := newConfusionMatrix(positive, negative)
	predictions := predict(c, set)
	for row, y := range dense.Labels(set) {
		actual := 0
		if y < 0 {
			actual = 1
		}
		switch predicted := predictions[row]; {
		case predicted > 0:
			m.counts[actual][0]++
		case predicted < 0:
			m.counts[actual][1]++
		default:
			m.ties[actual]++
		}
	}
	return m
}

// A ConfusionMatrix counts points by their actual class and the class that was predicted.
type ConfusionMatrix struct {
	classes []string
	counts  [][]int
	ties    []int
}

func newConfusionMatrix(classes ...string) *ConfusionMatrix {
	m := new(ConfusionMatrix)
	for _, class := range classes {
		m.place(class)
	}
	return m
}

// place returns the index of a class, after making room for a new one.
func (m *ConfusionMatrix) place(class string) int {
	if c := slices.Index(m.classes, class); c >= 0 {
		return c
	}
	for c := range m.counts {
		m.counts[c] = append(m.counts[c], 0)
	}
	m.classes, m.ties = append(m.classes, class), append(m.ties, 0)
	m.counts = append(m.counts, make([]int, len(m.classes)))
	return len(m.classes) - 1
}

func (m *ConfusionMatrix) add(actual, predicted string, count int) {
	row, column := m.place(actual), m.place(predicted)
	m.counts[row][column] += count
}

func (m *ConfusionMatrix) merge(other *ConfusionMatrix) {
	for a, actual := range other.classes {
		for p, predicted := range other.classes {
			m.add(actual, predicted, other.counts[a][p])
		}
		m.ties[m.place(actual)] += other.ties[a]
	}
}

// Classes returns the names of the rows, which are also those of the columns.
func (m *ConfusionMatrix) Classes() []string { return slices.Clone(m.classes) }

// Counts returns the matrix: Counts()[i][j] points of class i were predicted to be of class j.
func (m *ConfusionMatrix) Counts() [][]int { return mapped(m.counts, slices.Clone) }

// Ties returns, for each class, the points that lay on the boundary. They are in no column, and count as wrong.
func (m *ConfusionMatrix) Ties() []int { return slices.Clone(m.ties) }

// Accuracy returns the share of the points that were predicted rightly.
func (m *ConfusionMatrix) Accuracy() float64 {
	right, all := m.totals()
	return float64(right) / float64(all)
}

func (m *ConfusionMatrix) totals() (right, all int) {
	for c, row := range m.counts {
		right += row[c]
		all += m.ties[c]
		for _, count := range row {
			all += count
		}
	}
	return right, all
}

// String lays the matrix out with the actual classes down the side, and gives the accuracy.
func (m *ConfusionMatrix) String() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	anyTie := slices.ContainsFunc(m.ties, func(count int) bool { return count > 0 })
	line := func(first string, cells []string, tie any) {
		if anyTie {
			cells = append(cells, fmt.Sprint(tie))
		}
		_, _ = fmt.Fprintf(columns, "%s\t%s\t\n", first, strings.Join(cells, "\t")) // a Builder cannot fail
	}
	line("actual \\ predicted", m.Classes(), "on the boundary")
	for c, class := range m.classes {
		line(class, phrase.Each(m.counts[c], strconv.Itoa), m.ties[c])
	}
	_ = columns.Flush()
	return text.String() + m.describeAccuracy()
}

func (m *ConfusionMatrix) describeAccuracy() string {
	right, all := m.totals()
	return fmt.Sprintf("%s of %s right, accuracy %s",
		phrase.Whole(float64(right)), phrase.Whole(float64(all)), phrase.Number(m.Accuracy()))
}
