// Package cli is the novikoff command line: one file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// newRootCommand lists the commands. source is the module's own source, for
// those that set up the kernel.
func newRootCommand(source fs.FS) *cobra.Command {
	root := &cobra.Command{
		Use:               "novikoff",
		Short:             "Learn, teach and explore the perceptron in Go notebooks",
		Long:              "Learn, teach and explore the perceptron in Go notebooks.\nWith no command, it does what lab does.",
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	actAsLab(root, source)
	root.AddCommand(
		// One line for each command.
		newLabCommand(source),
		newSetupCommand(source),
		newDoctorCommand(source),
		newRunCommand(source),
		newPublishCommand(source),
		newRefreshCommand(source),
		newSourcesCommand(source),
		newAnalyzeCommand(),
		newAssignCommand(source),
		newGradeCommand(source),
		newMarkCommand(),
	)
	return root
}

// Main runs the command line and returns its exit status: 0 done, 1 failed,
// 2 wrong usage. Ctrl-C cancels the command's context.
func Main(source fs.FS, args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	root := newRootCommand(source)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := noteStart(root)

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case !*started || errors.As(err, new(usageError)):
		_, _ = fmt.Fprintf(stderr, "novikoff: %v\nUsage: %s\nRun '%s --help' for more.\n", err, cmd.UseLine(), cmd.CommandPath())
		return 2
	case ctx.Err() != nil:
		_, _ = fmt.Fprintln(stderr, "novikoff: interrupted; run the same command again to carry on")
		return 1
	default:
		_, _ = fmt.Fprintf(stderr, "novikoff: %v\n", err)
		return 1
	}
}
