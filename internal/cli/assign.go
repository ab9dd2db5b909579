package cli

import (
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/novikoff/novikoff/internal/homework"
)

func newAssignCommand(source fs.FS) *cobra.Command {
	var handout homework.Handout
	cmd := &cobra.Command{
		Use:   "assign HOMEWORK.ipynb --out D",
		Short: "Write the students' version of a homework notebook",
		Long: `Write D/NAME.ipynb: the homework without its solutions, hidden tests and outputs.
For exercises that are written in one cell, it runs the solutions first, and says what it keeps secret.
With --one-copy, each student types their id into it, and gets their own numbers.
With only --roster, write D/STUDENT/NAME.ipynb for each student, with their own numbers.
A file that is already there is never changed.`,
		Example: "  novikoff assign hw1.ipynb --out release --one-copy",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			done, err := handout.Write(cmd.Context(), source, args[0], cmd.ErrOrStderr())
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), done)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&handout.Roster, "roster", "", "class list: a `file` of ids, or a CSV or .xlsx table with a header")
	cmd.Flags().BoolVar(&handout.OneCopy, "one-copy", false, "write one notebook for everyone, into which each student types their id")
	cmd.Flags().StringArrayVar(&handout.Data, "data", nil, "a `file` to hand out beside the notebook; may be repeated")
	cmd.Flags().StringVar(&handout.Gradescope, "gradescope", "", "also write an autograder for Gradescope to this `zip`")
	cmd.Flags().BoolVar(&handout.Nbgrader, "nbgrader", false, "write the instructor's notebook in nbgrader's format, in place of a handout")
	addClassFlags(cmd, &handout.Class)
	for _, other := range []string{"roster", "one-copy", "gradescope"} {
		cmd.MarkFlagsMutuallyExclusive("nbgrader", other)
	}
	return requireOut(cmd, &handout.Out)
}

func addClassFlags(cmd *cobra.Command, class *homework.Class) {
	cmd.Flags().StringVar(&class.Encoding, "encoding", "", "code `page` of a roster or marks.csv that is not UTF-8, such as windows-1251")
	cmd.Flags().StringVar(&class.Columns.ID, "id-column", "", "`header` of the roster's column of ids")
	cmd.Flags().StringSliceVar(&class.Columns.Name, "name-column", nil, "`header` of the roster's column of names, or two for a split name: FIRST,LAST")
	cmd.Flags().StringVar(&class.Columns.Group, "group-column", "", "`header` of the roster's column of groups, for group work; none if its groups are not teams")
}
