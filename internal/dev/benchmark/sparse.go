//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/sparse"
	"github.com/novikoff/novikoff/perceptron"
)

// The shape of rcv1, a set of news stories.
const storyCount, storyFeatures, storyEntries = 20_000, 47_236, 74

func sparseTable() table {
	return table{title: "Sparse rows and text, one thread", columns: []string{"Work", "Novikoff", "Allocated", "Peer", "Ratio"}, rows: []row{
		{"sparse/train/separable", func(b *bench) ([]string, error) { return trainOnStories(b, 0) }},
		{"sparse/train/noisy", func(b *bench) ([]string, error) { return trainOnStories(b, 0.05) }},
		{"sparse/reviews/homework", withReviews(reviewsHomework)},
		{"sparse/reviews/gamma", withReviews(reviewsGamma)},
	}}
}

// storiesFile returns a LIBSVM file whose words follow Zipf's law, in rows of length 1 that a random plane labels.
func storiesFile(n int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	word, place := rand.NewZipf(random, 1.05, 4, storyFeatures-1), random.Perm(storyFeatures)
	plane, rows, y := make([]float64, storyFeatures), sparse.New(storyFeatures, n*storyEntries), make([]float64, n)
	for j := range plane {
		plane[j] = random.NormFloat64()
	}
	for i := range y {
		for has := (map[int]bool{}); len(has) < storyEntries; {
			if j := place[word.Uint64()]; !has[j] {
				rows.Add(j, math.Round(2e6*random.Float64()/math.Sqrt(storyEntries)+1)/1e6)
				has[j] = true
			}
		}
		rows.EndRow()
		y[i] = math.Copysign(1, rows.Dot(plane, i))
	}
	var file bytes.Buffer
	writeLIBSVM(&file, rows, y)
	return file.Bytes()
}

// writeLIBSVM gives the first row the last index, so that a reader finds every feature. The caller checks w for errors.
func writeLIBSVM(w io.Writer, rows *sparse.Rows, y []float64) {
	var line []byte
	for i, label := range y {
		line = strconv.AppendFloat(line[:0], label, 'g', -1, 64)
		columns, values := rows.Row(i)
		for k, j := range columns {
			line = strconv.AppendFloat(fmt.Appendf(line, " %d:", j+1), values[k], 'g', -1, 64)
		}
		if i == 0 && rows.At(0, rows.Dim-1) == 0 {
			line = fmt.Appendf(line, " %d:0", rows.Dim)
		}
		_, _ = w.Write(append(line, '\n'))
	}
}

func readStories(file []byte) *data.Set {
	return data.Must(data.Reader{}.Read(bytes.NewReader(file))).Binary()
}

func trainOnStories(b *bench, noise float64) ([]string, error) {
	const epochs = 10
	defer useCores(1)()
	set := readStories(storiesFile(storyCount)).Noisy(noise, 0)
	p, err := b.start("train", set, epochs)
	if err != nil {
		return nil, err
	}
	defer p.close()
	var run *perceptron.Run
	train := func() {
		run = perceptron.Trainer{Space: perceptron.ThroughOrigin, MaxEpochs: epochs, KeepGoing: true}.Train(set)
	}
	ours, theirs, err := b.race(train, p, patience)
	if err != nil {
		return nil, err
	}
	return []string{
		fmt.Sprintf("Training %s, %d epochs, %v%% flipped", showSize(set.Len(), set.Dim()), epochs, 100*noise),
		showTime(ours), showBytes(allocated(train)), "scikit-learn " + showTime(theirs.Seconds), showRatio(theirs.Seconds / ours),
	}, sameWeights(weights(run), theirs.Answer)
}

// withReviews gives a row the folder of MIT's reviews, which cannot be kept in this repository.
func withReviews(measure func(b *bench, folder string) ([]string, error)) func(*bench) ([]string, error) {
	return func(b *bench) ([]string, error) {
		corpus := os.Getenv("NOVIKOFF_CORPUS")
		if corpus == "" {
			return []string{"The reviews: set NOVIKOFF_CORPUS", "", "", "", ""}, nil
		}
		defer useCores(1)()
		return measure(b, filepath.Join(corpus, "files"))
	}
}

func readReviews(folder string) (*data.Table, error) {
	return data.Reader{Words: "text"}.ReadFile(filepath.Join(folder, "reviews_train.tsv"))
}

func reviewsHomework(b *bench, folder string) ([]string, error) {
	if _, err := readReviews(folder); err != nil {
		return nil, err
	}
	errors := 0
	homework := func() {
		table := data.Must(readReviews(folder))
		train := table.Binary()
		test := data.Must(data.Reader{Like: table}.ReadFile(filepath.Join(folder, "reviews_val.tsv"))).PairLike(train)
		errors = perceptron.Trainer{MaxEpochs: 10}.Train(train).Averaged().Errors(test)
	}
	seconds := b.best(homework)
	return []string{
		fmt.Sprintf("The reviews: read, 10 epochs, the averaged plane, its %d test errors", errors), showTime(seconds), showBytes(allocated(homework)), "", "",
	}, nil
}

// reviewsGamma checks the solver on the widest band, which is what SVC finds, and times it on γ.
func reviewsGamma(b *bench, folder string) ([]string, error) {
	table, err := readReviews(folder)
	if err != nil {
		return nil, err
	}
	set := table.Binary()
	p, err := b.start("svc", set, nil)
	if err != nil {
		return nil, err
	}
	defer p.close()
	var g *perceptron.Geometry
	solve := func() { g = perceptron.Novikoff(set, perceptron.Augmented) }
	ours, theirs, err := b.race(solve, p, patience)
	if err != nil {
		return nil, err
	}
	if g.Verdict() != perceptron.Separable {
		return nil, fmt.Errorf("the verdict is %v", g.Verdict())
	}
	_, err = compareWidths(perceptron.WidestBand(set).HalfWidth(), theirs.Answer[0], 1e-2)
	return []string{
		fmt.Sprintf("γ of the reviews, %.6f", g.Gamma()), showTime(ours), showBytes(allocated(solve)), "SVC " + showTime(theirs.Seconds), showRatio(theirs.Seconds / ours),
	}, err
}
