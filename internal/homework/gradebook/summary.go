package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// A Summary describes the class. Its figures are over the notebooks that were graded.
type Summary struct {
	Graded, Unmarked              int
	Max                           float64
	Mean, Median, Lowest, Highest float64
	Exercises                     []ExerciseSummary
	Results                       []Result
	ToReview                      int      // the rows whose review column is filled
	Attention                     []string // a line for each row that has a note
	Notices                       []string
	Cases                         int
}

// An ExerciseSummary describes one exercise.
type ExerciseSummary struct {
	grade.Exercise
	Scored, Full   int // how many have a score, and how many all the points
	Mean           float64
	Causes         []Tally // why points were lost
	Misconceptions []Tally
	Conventions    []Tally
}

// A Tally is how many students something holds for.
type Tally struct {
	Name  string
	Count int
}

func (t Tally) String() string { return fmt.Sprintf("%s (%d)", t.Name, t.Count) }

func summarize(h *grade.Homework, cards []*card, cases int) *Summary {
	s := &Summary{Max: h.Max(), Cases: cases}
	var graded []*card
	var totals []float64
	for _, c := range cards {
		if c.Graded() {
			graded, totals, s.Mean = append(graded, c), append(totals, c.Total), s.Mean+c.Total
		}
		if c.Partner == "" {
			s.Unmarked += c.Unmarked
		}
		if c.ToReview != "" {
			s.ToReview++
		}
		if remarks := c.remarks(); c.Status != submission.Graded || len(remarks) > 0 {
			s.Attention = append(s.Attention, fmt.Sprintf("%s (%s): %s", c.Student, c.Status, sentences(remarks...)))
		}
	}
	if s.Graded = len(totals); s.Graded > 0 {
		slices.Sort(totals)
		n := len(totals)
		s.Mean, s.Median, s.Lowest, s.Highest = s.Mean/float64(n), (totals[(n-1)/2]+totals[n/2])/2, totals[0], totals[n-1]
	}
	for i, e := range h.Exercises {
		s.Exercises = append(s.Exercises, summarizeExercise(e, i, graded))
	}
	return s
}

func summarizeExercise(e grade.Exercise, index int, cards []*card) ExerciseSummary {
	s := ExerciseSummary{Exercise: e}
	causes, misconceptions, conventions := map[string]int{}, map[string]int{}, map[string]int{}
	for _, c := range cards {
		en := c.Entries[index]
		if !en.Pending {
			s.Scored, s.Mean = s.Scored+1, s.Mean+en.Earned
		}
		if en.Full() {
			s.Full++
		} else {
			causes[en.Label()]++
		}
		misconceptions[en.Misconception]++
		conventions[en.Convention]++
	}
	s.Mean /= float64(max(1, s.Scored))
	s.Causes, s.Misconceptions, s.Conventions = tally(causes), tally(misconceptions), tally(conventions)
	return s
}

// Full reports whether the entry has all its points; one worth none must still be right.
func (e entry) Full() bool {
	return e.Marked && e.Earned == e.Points || !e.Marked && e.Verdict == grade.Passed
}

// Label says in a few words how the entry came by its points.
func (e entry) Label() string {
	switch {
	case e.Marked:
		return "marked by the instructor"
	case e.Pending:
		return "not marked yet"
	}
	return string(cmp.Or(e.Verdict, grade.Unanswered))
}

func tally(counts map[string]int) (all []Tally) {
	delete(counts, "")
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		all = append(all, Tally{name, counts[name]})
	}
	slices.SortStableFunc(all, func(a, b Tally) int { return b.Count - a.Count })
	return all
}

// String returns the summary for a terminal.
func (s *Summary) String() string {
	var text strings.Builder
	if s.ToReview > 0 {
		text.WriteString("To review:\n")
		for _, r := range s.Results {
			if r.Review != "" {
				text.WriteString("  " + Printable(r.Row.Student+": "+r.Review) + "\n")
			}
		}
		text.WriteString("\n")
	}
	if s.Graded > 0 {
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(table, "exercise\tmean\tall points\tmisconceptions")
		for _, e := range s.Exercises {
			seen := phrase.Each(e.Misconceptions, Tally.String)
			full := "to mark"
			if e.Scored > 0 {
				full = fmt.Sprintf("%d of %d", e.Full, e.Scored)
			}
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", e.ID, e.MeanText(), full, Printable(strings.Join(seen, ", ")))
		}
		_ = table.Flush()
		fmt.Fprintf(&text, "\nGraded %s: mean %.1f, median %s, out of %s.\n", phrase.Count(s.Graded, "notebook"), s.Mean, Number(s.Median), Number(s.Max))
	} else {
		text.WriteString("No notebook could be graded.\n")
	}
	for _, line := range slices.Concat(s.Attention, s.Notices) {
		text.WriteString("  " + Printable(line) + "\n")
	}
	return text.String()
}

// MeanText returns the mean out of the exercise's points, or a dash if nobody has a score yet.
func (e ExerciseSummary) MeanText() string {
	if e.Scored == 0 {
		return "– / " + Number(e.Points)
	}
	return fmt.Sprintf("%.1f / %s", e.Mean, Number(e.Points))
}

// Printable keeps a student's text, such as a file's name, from driving the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
