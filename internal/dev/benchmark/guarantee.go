//go:build unix

package main

import (
	"fmt"
	"math"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
)

type guarantee struct{ n, dim, epochs int }

func guaranteeTable() table {
	t := table{title: "Hinge bound, one thread", columns: []string{"Size", "Epochs", "Bound", "Novikoff", "Clarabel", "Ratio"}}
	for _, c := range []guarantee{{1000, 2, 10}, {10_000, 20, 1}, {10_000, 20, 10}, {10_000, 20, 1000}} {
		t.rows = append(t.rows, row{fmt.Sprintf("guarantee/%dx%d/%d", c.n, c.dim, c.epochs), c.measure})
	}
	return t
}

func (c guarantee) measure(b *bench) ([]string, error) {
	defer useCores(1)()
	set := data.Blobs{N: c.n, Dim: c.dim, Distance: 3}.Generate()
	p, err := b.start("guarantee", set, c.epochs)
	if err != nil {
		return nil, err
	}
	defer p.close()
	var bound float64
	ours, theirs, err := b.race(func() { bound = perceptron.Trainer{MaxEpochs: c.epochs}.Guarantee(set).Bound() }, p, patience)
	if err != nil {
		return nil, err
	}
	if !(math.Abs(theirs.Answer[0]/bound-1) < 1e-4) {
		return nil, fmt.Errorf("the bounds disagree: ours is %v, the peer's %v", bound, theirs.Answer[0])
	}
	return []string{
		showSize(c.n, c.dim), phrase.Whole(float64(c.epochs)), phrase.Number(bound),
		showTime(ours), showTime(theirs.Seconds), showRatio(theirs.Seconds / ours),
	}, nil
}
