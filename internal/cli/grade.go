package cli

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/novikoff/novikoff/internal/homework"
)

func newGradeCommand(source fs.FS) *cobra.Command {
	var o homework.Grading
	cmd := &cobra.Command{
		Use:   "grade HOMEWORK.ipynb SUBMISSIONS --out D",
		Short: "Grade a class's notebooks",
		Long: `Grade a folder or a zip of submissions with the tests in the instructor's copy.
Files may be named STUDENT.ipynb or STUDENT/NAME.ipynb, or as a course system names them.

D gets grades.csv, summary.html and a page for each student in feedback/. Then give the
written answers their marks with novikoff mark D. D keeps every notebook and every mark,
so you can grade into it again: late work, a corrected test, or an interrupted batch.

D/upload gets the marks and the feedback, ready for Canvas, Moodle, Blackboard or
Brightspace, if the roster is that system's export.`,
		Example: "  novikoff grade hw1.ipynb submissions.zip --out graded --roster roster.csv",
		Args: func(cmd *cobra.Command, args []string) error {
			if o.Forget != "" && len(args) == 0 {
				return nil
			}
			return cobra.ExactArgs(2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				said, err := homework.Finish(o.Out, o.Forget)
				_, _ = fmt.Fprint(cmd.OutOrStdout(), said)
				return err
			}
			if !slices.Contains([]string{"", "column", "none"}, o.Scale) {
				return usageErrorf("--scale %s: write column to scale the marks to the export's column, or none to upload them as they are", o.Scale)
			}
			if o.Timeout < time.Second || o.Timeout > 24*time.Hour {
				return usageErrorf("--timeout must be from 1s to 24h")
			}
			if o.Out == "" || isWithin(o.Out, args[1]) {
				return usageErrorf("--out must be a folder outside %s, which is only read", args[1])
			}
			return o.Run(cmd.Context(), source, args[0], args[1], cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Roster, "roster", "", "the class list `file`: the course system's export, or the one that assign was given")
	flags.BoolVar(&o.SameNumbers, "same-numbers", false, "the homework was handed out without a roster, so everyone had the same seed")
	flags.StringArrayVar(&o.Data, "data", nil, "a `file` that the tests read from their working folder; may be repeated")
	flags.DurationVar(&o.Timeout, "timeout", homework.DefaultTimeout, "processor time for one test cell, as in the notebook; the slower sandbox allows ten times this")
	flags.IntVar(&o.Cases, "cases", 0, "`seed` of the unseen cases (default: drawn once, and kept in D)")
	flags.BoolVar(&o.NoSandbox, "no-sandbox", false, "run students' code as ordinary programs, with all your own rights")
	flags.StringVar(&o.Export, "export", "", "the course system's gradebook or worksheet `file` to fill in (default: the roster)")
	flags.StringVar(&o.GradeColumn, "grade-column", "", "`header` of the export's column for these marks")
	flags.StringVar(&o.Scale, "scale", "", "if that column has another maximum: `column` scales the marks to it, and none does not")
	flags.BoolVar(&o.ReplaceEarlier, "replace-earlier", false, "where the export has an earlier total of a student's, it is an old upload and no penalty")
	flags.StringVar(&o.Forget, "forget", "", "erase the student with this `id` from D; HOMEWORK and SUBMISSIONS may then be left out")
	addClassFlags(cmd, &o.Class)
	return requireOut(cmd, &o.Out)
}

// isWithin reports whether path, which need not exist yet, is dir or lies below it.
func isWithin(path, dir string) bool {
	for path, _ = filepath.Abs(path); ; path = filepath.Dir(path) {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			path = real
		}
		if sameFile(path, dir) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}
