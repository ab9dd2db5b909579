package cli

import (
	"os/user"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/novikoff/novikoff/internal/homework"
)

func newMarkCommand() *cobra.Command {
	var m homework.Marking
	var part string
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "mark D",
		Short: "Mark written answers and decide reviews, on a page in the browser",
		Long: `Open a page for marking the gradebook D, which novikoff grade wrote. It needs no network.
Each decision is saved at once, in D/marks. Finish, on the page, writes the grades, the
feedback and the uploads.

Several markers can work at once, on a shared folder or on copies of D. From a copy,
bring back the files in its marks folder.`,
		Example: "  novikoff mark graded\n  novikoff mark graded --as Ann --part 2/3",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			own, all, _ := strings.Cut(part, "/")
			m.Part, _ = strconv.Atoi(strings.TrimSpace(own))
			m.Parts, _ = strconv.Atoi(strings.TrimSpace(all))
			if m.Part < 1 || m.Part > m.Parts {
				return usageErrorf("--part %s: write 2/3 for the second of three parts", part)
			}
			if m.Port < 0 || m.Port > 65535 {
				return usageErrorf("--port %d: a port is from 1 to 65535, or 0 for any free one", m.Port)
			}
			if m.Marker = strings.TrimSpace(m.Marker); m.Marker == "" {
				account, err := user.Current()
				if err != nil {
					return usageErrorf("give your name with --as")
				}
				m.Marker = account.Username
			}
			m.Browser = !noBrowser
			return m.Run(cmd.Context(), args[0], cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&m.Marker, "as", "", "your `name`, which is recorded with each decision (default: your login)")
	cmd.Flags().StringVar(&part, "part", "1/1", "your `share` of the answers: 2/3 is the second of three")
	cmd.Flags().IntVar(&m.Port, "port", 0, "`port` on 127.0.0.1 (default: any free one)")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	return cmd
}
