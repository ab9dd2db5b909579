// Package analyze measures γ, R and the bound of a data file, and trains on it, for each pair of classes.
package analyze

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
)

// Settings choose the pairs of classes and the run.
type Settings struct {
	Positive, Negative string // one alone is paired with each other class; either may be "rest"
	Trainer            perceptron.Trainer

	// Read, if set, is shown the analysis once the files are read, before it has any pair.
	Read func(*Analysis) error
	// Progress, if set, is told every few seconds what is being done, on the goroutine that called File.
	Progress func(doing string)
}

// An Analysis is the result for one table.
type Analysis struct {
	Name  string // the file's
	Table *data.Table
	Pairs []*Pair

	TestName string
	Test     *data.Table // nil without a test file

	testIsTraining bool // whether both are the same table of one file
	status         *status
}

// A Pair is the result for two classes.
type Pair struct {
	Positive, Negative       string
	Set                      *data.Set
	Augmented, ThroughOrigin *perceptron.Geometry
	Band                     *perceptron.Band
	Run                      *perceptron.Run
	Guarantee                *perceptron.Guarantee // nil where the run's space has a separator, and so Novikoff's bound
	Test                     *Test                 // nil without a test file

	rest int // +1 or −1 if that side is all the other classes
}

// A Test is how the run's last plane does on the pair's rows of the test file.
type Test struct {
	Rows   int `json:"rows"`
	Errors int `json:"errors"`
}

// Geometry returns the geometry of the space that the run trained in.
func (p *Pair) Geometry() *perceptron.Geometry {
	if p.Run.Trainer().Space == perceptron.ThroughOrigin {
		return p.ThroughOrigin
	}
	return p.Augmented
}

// Notes returns the table's notes, naming the command's flags.
func (a *Analysis) Notes() []string {
	notes := phrase.Each(a.Table.Notes(), withFlags)
	if a.testIsTraining {
		notes = append(notes, "the test rows are the training rows; to test on another sheet of a workbook, set --test-sheet")
	}
	if a.Test != nil {
		for _, note := range a.Test.Notes() {
			if !slices.Contains(a.Table.Notes(), note) {
				notes = append(notes, "in the test file: "+withTestFlags(note))
			}
		}
	}
	return notes
}

// File reads and analyses a file; the path "-" stands for stdin. Errors name the command's flags.
// It returns as soon as ctx ends, though a waiting read cannot be stopped.
func File(ctx context.Context, path string, stdin io.Reader, input Input, settings Settings) (*Analysis, error) {
	status := newStatus(settings.Progress)
	a := &Analysis{Name: nameOf(path), TestName: nameOf(input.Test), status: status}
	status.set("reading " + a.Name)
	if err := status.await(ctx, func() error { return a.read(path, stdin, input) }); err != nil {
		return nil, err
	}
	pairs, err := choosePairs(a, input.Cut != "", settings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.Name, err)
	}
	if settings.Read != nil {
		if err := settings.Read(a); err != nil {
			return nil, err
		}
	}
	a.Pairs = pairs
	if err := status.await(ctx, func() error { return a.measure(ctx, settings.Trainer) }); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *Analysis) read(path string, stdin io.Reader, input Input) (err error) {
	if a.Table, err = input.table(path, stdin); err != nil {
		return errors.New(withFlags(err.Error()))
	}
	if input.Test == "" {
		return nil
	}
	a.testIsTraining = input.Test == path && input.TestSheet == ""
	if a.Test, err = input.testTable(a.Table, stdin); err != nil {
		return errors.New(withTestFlags(err.Error()))
	}
	return nil
}

// measure works through the pairs on all cores.
func (a *Analysis) measure(ctx context.Context, trainer perceptron.Trainer) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range a.Pairs {
		where := ""
		if len(a.Pairs) > 1 {
			where = fmt.Sprintf("pair %d of %d: ", i+1, len(a.Pairs))
		}
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			p.Set = p.rowsOf(a.Table)
			if err := p.measure(ctx, trainer, func(doing string) { a.status.set(where + doing) }); err != nil {
				return err
			}
			if a.Test != nil {
				p.test(a.Test)
			}
			return nil
		})
	}
	return group.Wait()
}

func (p *Pair) measure(ctx context.Context, trainer perceptron.Trainer, say func(doing string)) (err error) {
	ctx = perceptron.WithProgress(ctx, func(progress perceptron.Progress) { say(progress.String()) })
	say("finding γ")
	if p.Augmented, err = perceptron.NovikoffContext(ctx, p.Set, perceptron.Augmented); err != nil {
		return err
	}
	say("finding γ through the origin")
	if p.ThroughOrigin, err = perceptron.NovikoffContext(ctx, p.Set, perceptron.ThroughOrigin); err != nil {
		return err
	}
	say("finding the widest band")
	if p.Band, err = perceptron.WidestBandContext(ctx, p.Set); err != nil {
		return err
	}
	const epochsBetweenWords = 16 // an epoch of a small set takes less time than wording it
	say("training")
	trainer.Progress = func(epoch, _ int) {
		if epoch%epochsBetweenWords == 0 {
			say("training, " + phrase.Count(epoch, "epoch") + " done")
		}
	}
	if p.Run = trainer.TrainContext(ctx, p.Set); p.Geometry().Verdict() == perceptron.Separable {
		return ctx.Err()
	}
	say("finding the hinge bound")
	p.Guarantee, err = trainer.GuaranteeContext(ctx, p.Set)
	return err
}

// isLargeAndSparse reports whether to leave out the work that needs every zero written out: the pictures of points.
func isLargeAndSparse(set *data.Set) bool {
	const mostNumbers = 5_000_000
	return dense.Sparse(set) != nil && set.Len() > mostNumbers/set.Dim()
}

// test counts the errors on the rows of the test file that belong to the pair.
func (p *Pair) test(table *data.Table) {
	var rows []int
	for row := range table.Len() {
		if class := table.Class(row); p.rest != 0 || class == p.Positive || class == p.Negative {
			rows = append(rows, row)
		}
	}
	if p.Test = (&Test{Rows: len(rows)}); len(rows) > 0 {
		p.Test.Errors = p.Run.Last().Errors(table.Rows(rows...).PairLike(p.Set))
	}
}
