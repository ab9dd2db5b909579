package homework

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/homework/upload"
	"github.com/novikoff/novikoff/internal/jupyter"
)

// DefaultTimeout is the usual [Grading.Timeout].
const DefaultTimeout = grade.DefaultTimeout

// A Grading is one run of novikoff grade.
type Grading struct {
	Class
	Return
	Out         string
	SameNumbers bool // everyone had the same seed
	NoSandbox   bool
	Data        []string      // files that the tests read
	Timeout     time.Duration // for one test cell
	Cases       int           // the seed of the unseen cases; 0 to keep or draw one
	Forget      string        // the id of a student to erase, or ""
}

// Run grades the submissions, a folder or a zip, and writes the gradebook. source is this module.
func (o Grading) Run(ctx context.Context, source fs.FS, homeworkPath, submissions string, output, progress io.Writer) error {
	homework, err := grade.Load(homeworkPath)
	if err != nil {
		return err
	}
	tables := o.tables(progress)
	back, err := o.route(homework).plan(tables)
	if err != nil {
		return err
	}
	rows, err := o.collect(ctx, homework, submissions, back.Class)
	if err != nil {
		return err
	}
	install := jupyter.New(source, progress)
	if err := install.EnsureGo(ctx); err != nil {
		return err
	}
	settings := grade.Settings{Go: gradersGo(install), Data: o.Data, Timeout: o.Timeout}
	if settings.Box, err = o.openBox(progress); err != nil {
		return err
	}
	defer func() { _ = settings.Box.Close() }()
	book, err := gradebook.Open(o.Out, homework, o.Cases, tables)
	if err != nil {
		return err
	}
	defer func() { _ = book.Close() }()

	_, _ = fmt.Fprintf(progress, "Checking the solutions of %s\n", homework.FileName())
	settings.Cases = book.Cases()
	grader, err := grade.NewGrader(ctx, homework, settings)
	if err != nil {
		return err
	}
	if rows, err = book.Add(rows, submissions, back.Class); err != nil {
		return err
	}
	if err := grader.GradeAll(ctx, rows, book.ResultsDir(), showProgress(progress)); err != nil {
		return err
	}
	if err := errors.Join(keepTemml(ctx, book, install, progress), book.KeepSettings(o.route(homework).fromAnywhere())); err != nil {
		return err
	}
	said, err := writeAll(book, o.Out, o.Forget, func(marks []upload.Mark) (string, error) { return back.Write(o.Out, marks) })
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(output, "\n", said)
	return err
}

func (o Grading) collect(ctx context.Context, homework *grade.Homework, path string, class roster.Roster) ([]*grade.Row, error) {
	expected := submission.Expected{
		Release: homework.Release, FileName: homework.FileName(), Roster: class, GroupWork: o.Columns.Group != "" && o.Columns.Group != roster.NoGroups,
		Ignore: append([]string{homework.Path, o.Roster, o.Export}, o.Data...),
	}
	found, err := expected.Collect(ctx, path)
	if err != nil {
		return nil, err
	}
	return homework.Rows(found, class != nil, o.SameNumbers)
}

func (o Grading) openBox(progress io.Writer) (*sandbox.Box, error) {
	if o.NoSandbox {
		_, _ = fmt.Fprintln(progress, "No sandbox: students' code can read, change and send all that you can.")
		return sandbox.Unconfined()
	}
	return sandbox.New()
}

// keepTemml gives the book the script that draws formulas, or warns that it cannot be had.
func keepTemml(ctx context.Context, book *gradebook.Book, install *jupyter.Install, warnings io.Writer) error {
	script, err := install.Temml(ctx)
	if err == nil {
		return book.KeepTemml(script)
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	_, _ = fmt.Fprintf(warnings, "Warning: the pages show formulas as TeX, since Temml could not be downloaded (%s). Run this command once with a network.\n", cause)
	return nil
}

func showProgress(w io.Writer) grade.Progress {
	return func(row *grade.Row, done, total int, saved bool) {
		passed := 0
		for _, o := range row.Outcomes {
			if o.Verdict == grade.Passed {
				passed++
			}
		}
		line := fmt.Sprintf("[%d/%d] %s: %d of %d tests passed", done, total, gradebook.Printable(row.Student), passed, len(row.Outcomes))
		if saved {
			line += " (unchanged)"
		}
		_, _ = fmt.Fprintln(w, line)
	}
}
