package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// usageError is a fault in the command line itself, which exits with status 2.
type usageError struct{ error }

// usageErrorf is fmt.Errorf for a wrong command line. What cobra finds (unknown
// flags, Args, required and exclusive flags) counts as one already.
func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// noteStart returns a flag that is set once any command's RunE begins. cobra's
// errors have no type, but all of them come before that moment.
func noteStart(root *cobra.Command) *bool {
	started := new(bool)
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				*started = true
				return run(cmd, args)
			}
		}
	}
	return started
}

func requireOut(cmd *cobra.Command, out *string) *cobra.Command {
	cmd.Flags().StringVar(out, "out", "", "`folder` to write to")
	_ = cmd.MarkFlagRequired("out") // fails only for a flag that does not exist
	return cmd
}
