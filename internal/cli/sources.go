package cli

import (
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

func newSourcesCommand(source fs.FS) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "sources --out D",
		Short: "Write the instructor's copy of the course, with the homework's solutions",
		Long: "Write the lessons to D, and to D/homework the homework with its solutions and nbgrader's configuration.\n" +
			"A file that you have changed is never overwritten.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if out == "" {
				return usageErrorf("--out needs a folder")
			}
			written, err := copyCourse(cmd, out, source, true)
			if err == nil {
				cmd.Printf("Wrote %s to %s. The homework there holds the solutions.\n", phrase.Count(len(written), "file"), out)
			}
			return err
		},
	}
	return requireOut(cmd, &out)
}
