package gradebook

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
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
	Changes                       []string // a line for each total that this run changed
	Regraded                      bool     // some total was there before this run
	Notices                       []string
	Cases                         int
}

// A Result is one student's row of the gradebook, with the markers' decisions counted in.
type Result struct {
	Student  string
	Row      *grade.Row // of the notebook that counts
	Total    float64
	Earlier  []Total // those that were complete, and so may have been uploaded, in order
	Counted  bool    // false for a row that is nobody's mark
	Unmarked int     // written answers that the total leaves out
	Review   string  // why a person should look, or ""
	Page     string  // the path of its feedback, if it is counted
	// Notebook returns the feedback as a notebook.
	Notebook func() *nb.Notebook
}

func (b *Book) resultOf(c *card) Result {
	r := Result{Student: c.Student, Row: c.Row, Total: c.Total, Counted: c.Counted, Unmarked: c.Unmarked, Review: c.ToReview}
	if r.Notebook = func() *nb.Notebook { return b.asNotebook(c) }; c.Counted {
		r.Page = b.path(FeedbackDir, c.Page)
	}
	r.Earlier = slices.DeleteFunc(slices.Clone(c.record.Totals), func(t Total) bool { return !t.Complete })
	return r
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

func (b *Book) summarize(cards []*card) *Summary {
	s := &Summary{Max: b.assignment.max(), Cases: b.state.Cases, Notices: b.notices}
	var graded []*card
	var totals []float64
	for _, c := range cards {
		if s.Results = append(s.Results, b.resultOf(c)); c.Graded() {
			graded, totals, s.Mean = append(graded, c), append(totals, c.Total), s.Mean+c.Total
		}
		if c.leader == nil {
			s.Unmarked += c.Unmarked
		}
		if c.ToReview != "" {
			s.ToReview++
		}
		if remarks := c.remarks(); c.Shown() != submission.Graded || len(remarks) > 0 {
			s.Attention = append(s.Attention, fmt.Sprintf("%s (%s): %s", c.Student, c.Shown(), sentences(remarks...)))
		}
	}
	if s.Graded = len(totals); s.Graded > 0 {
		slices.Sort(totals)
		n := len(totals)
		s.Mean, s.Median, s.Lowest, s.Highest = s.Mean/float64(n), (totals[(n-1)/2]+totals[n/2])/2, totals[0], totals[n-1]
	}
	for i, e := range b.assignment.Exercises {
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
		for name := range strings.SplitSeq(en.Misconception, " + ") { // an answer may have several
			misconceptions[name]++
		}
		for name := range strings.SplitSeq(en.Convention, " + ") {
			conventions[name]++
		}
	}
	s.Mean /= float64(max(1, s.Scored))
	s.Causes, s.Misconceptions, s.Conventions = tally(causes), tally(misconceptions), tally(conventions)
	return s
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
				text.WriteString("  " + Printable(r.Student+": "+r.Review) + "\n")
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
	const mostChanges = 40
	if len(s.Changes) > 0 {
		fmt.Fprintf(&text, "%s changed:\n", phrase.Count(len(s.Changes), "total"))
	} else if s.Regraded {
		text.WriteString("No total changed.\n")
	}
	for _, line := range s.Changes[:min(len(s.Changes), mostChanges)] {
		text.WriteString("  " + Printable(line) + "\n")
	}
	if len(s.Changes) > mostChanges {
		text.WriteString("  … " + SummaryFile + " lists them all.\n")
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
