package cli

import (
	"github.com/spf13/cobra"

	"github.com/novikoff/novikoff/internal/analyze"
	"github.com/novikoff/novikoff/perceptron"
)

type analyzeFlags struct {
	input    analyze.Input
	settings analyze.Settings
	space    string
	json     bool
	html     string
}

func newAnalyzeCommand() *cobra.Command {
	var flags analyzeFlags
	cmd := &cobra.Command{
		Use:   "analyze FILE",
		Short: "Find γ, R and the mistake bound of a data file, and train on it",
		Long: `For each pair of classes in FILE, say whether a plane separates them, give γ, R and
the bound (R/γ)², and run the perceptron.

FILE is delimited text such as CSV, ARFF, LIBSVM or an .xlsx workbook; text may be
gzipped, and - is standard input. Every guess about it is shown as a note.
A column goes by its name or by its number, from 1.`,
		Example: `  novikoff analyze flowers.csv
  novikoff analyze flowers.csv --features "petal length,petal width" --positive setosa --negative versicolor
  novikoff analyze passengers.csv --label survived --categories --without name,ticket
  novikoff analyze reviews.tsv --words text
  novikoff analyze train.dat --test test.dat`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVar(&flags.input.Label, "label", "", "the `column` that holds the class")
	f.StringSliceVar(&flags.input.Features, "features", nil, "the `columns` to use, such as A,B or 3-32 (default: all numbers but ids)")
	f.StringSliceVar(&flags.input.Without, "without", nil, "the `columns` to leave out")
	f.BoolVar(&flags.input.Categories, "categories", false, "make 0/1 features of the columns of text")
	f.StringVar(&flags.input.Words, "words", "", "make a 0/1 feature of each word in this `column`")
	f.StringVar(&flags.input.Cut, "cut", "", "the label is a measurement, and above this `number` (or median) is +1")
	f.StringVar(&flags.input.Labels, "labels", "", "the `file` that holds the labels, one for each row")
	f.StringVar(&flags.input.Test, "test", "", "a test `file` with the same columns, on which to count the last plane's errors")
	f.StringVar(&flags.input.TestLabels, "test-labels", "", "the `file` that holds the test file's labels")
	f.StringVar(&flags.input.TestSheet, "test-sheet", "", "the `sheet` that holds the test rows, in FILE or in the test file")
	f.StringVar(&flags.settings.Positive, "positive", "", "the `class` labelled +1")
	f.StringVar(&flags.settings.Negative, "negative", "", "the `class` labelled -1, or rest for all the others")
	f.StringVar(&flags.space, "space", "augmented", "the run's `space`: augmented (with a bias) or origin")
	f.IntVar(&flags.settings.Trainer.MaxEpochs, "max-epochs", 1000, "stop the run after `N` passes over the points")
	f.BoolVar(&flags.json, "json", false, "print JSON, with every number in full")
	f.StringVar(&flags.html, "html", "", "also write a report with figures to this `file`")
	f.StringVar(&flags.input.Sheet, "sheet", "", "the `sheet` of a workbook, by name or number")
	f.StringVar(&flags.input.Encoding, "encoding", "", "the `name` of an encoding other than UTF-8, such as windows-1252, cp949 or utf-16le")
	f.StringVar(&flags.input.Separator, "separator", "", "the `mark` between cells, or tab or space")
	f.StringVar(&flags.input.Decimal, "decimal", "", "the decimal `mark`: point or comma")
	f.StringVar(&flags.input.Spelling, "spelling", "", "the `rule` for classes: exact (A is not a, and NA is a class) or loose")
	f.BoolVar(&flags.input.Header, "header", false, "the table's first row names its columns")
	f.BoolVar(&flags.input.NoHeader, "no-header", false, "the table's first row is data")
	cmd.MarkFlagsMutuallyExclusive("header", "no-header")
	return cmd
}

func (flags analyzeFlags) run(cmd *cobra.Command, path string) error {
	switch flags.space {
	case "augmented":
	case "origin":
		flags.settings.Trainer.Space = perceptron.ThroughOrigin
	default:
		return usageErrorf("--space is %q; give augmented or origin", flags.space)
	}
	if epochs := flags.settings.Trainer.MaxEpochs; epochs < 1 {
		return usageErrorf("--max-epochs is %d; give 1 or more", epochs)
	}
	if flags.input.Test == "" && flags.input.TestSheet != "" {
		flags.input.Test = path
	}
	switch in := flags.input; {
	case in.TestLabels != "" && in.Test == "":
		return usageErrorf("--test-labels needs --test, the file of their features")
	case in.Test != "" && in.Labels != "" && in.TestLabels == "":
		return usageErrorf("with --labels and --test, give the test file's labels too, with --test-labels")
	case in.Test == "-" && path == "-":
		return usageErrorf("only one of FILE and --test can be standard input")
	}
	if !flags.json {
		flags.settings.Read = func(a *analyze.Analysis) error { return a.WriteReading(cmd.OutOrStdout()) }
	}
	flags.settings.Progress = func(doing string) { cmd.PrintErrln(doing) }
	if err := checkReport(cmd, flags.html); err != nil {
		return err
	}
	analysis, err := analyze.File(cmd.Context(), path, cmd.InOrStdin(), flags.input, flags.settings)
	if err != nil {
		return err
	}
	if err := writeReport(cmd, flags.html, analysis); err != nil {
		return err
	}
	if flags.json {
		return analysis.WriteJSON(cmd.OutOrStdout())
	}
	return analysis.WriteResults(cmd.OutOrStdout())
}
