//go:build unix

package main

import (
	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
)

// A growth is a kind of work that is measured at a size, and at ten times that.
type growth struct {
	title   string
	n       int
	prepare func(n int) (set *data.Set, work func())
}

func scaleTable() table {
	return table{
		title: "Ten times the size, one thread",
		columns: []string{
			"Work", "n", "Data", "Time", "Allocated", "Data at 10·n", "Time at 10·n", "Allocated at 10·n",
		},
		rows: []row{
			{"scale/train", growth{"Training, n × 100, 10 epochs, 5% flipped", 100_000, func(n int) (*data.Set, func()) {
				set := narrowSet(n, 100).Noisy(0.05, 0)
				return set, func() { perceptron.Trainer{MaxEpochs: 10}.Train(set) }
			}}.measure},
			{"scale/band", growth{"Widest band, n × 20", 100_000, func(n int) (*data.Set, func()) {
				set := gappedSet(n, 20)
				return set, func() { perceptron.WidestBand(set) }
			}}.measure},
			{"scale/gamma", growth{"γ in the augmented space, n × 20", 100_000, func(n int) (*data.Set, func()) {
				set := gappedSet(n, 20)
				return set, func() { perceptron.Novikoff(set, perceptron.Augmented) }
			}}.measure},
			{"scale/sparse/read", growth{"Reading n × 47,236 from LIBSVM, 74 entries a row", storyCount, func(n int) (*data.Set, func()) {
				file := storiesFile(n)
				return readStories(file), func() { readStories(file) }
			}}.measure},
			{"scale/sparse/train", growth{"Training those rows, 10 epochs, 5% flipped, and averaging", storyCount, func(n int) (*data.Set, func()) {
				set := readStories(storiesFile(n)).Noisy(0.05, 0)
				return set, func() { perceptron.Trainer{MaxEpochs: 10}.Train(set).Averaged() }
			}}.measure},
			{"scale/trials", growth{"n shuffles of an iris pair", 10_000, func(n int) (*data.Set, func()) {
				set := easyPair()
				return set, func() { shuffles{n}.trials().Run(set) }
			}}.measure},
		},
	}
}

func (g growth) measure(b *bench) ([]string, error) {
	defer useCores(1)()
	cells := []string{g.title, phrase.Whole(float64(g.n))}
	for _, n := range []int{g.n, 10 * g.n} {
		set, work := g.prepare(n)
		size := 8 * set.Len() * (set.Dim() + 1)
		if rows := dense.Sparse(set); rows != nil {
			size = 12*len(rows.Value) + 16*set.Len()
		}
		cells = append(cells, showBytes(float64(size)), showTime(b.best(work)), showBytes(allocated(work)))
	}
	return cells, nil
}
