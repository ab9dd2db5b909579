//go:build slow

package kernel

import (
	"os"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/corpus"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

func TestTheReviewsRunInATab(t *testing.T) {
	folder := corpus.Path(t, "files")
	l, _, _ := tab.NewNotebook(t)
	for _, name := range []string{"reviews_train.tsv", "reviews_val.tsv"} {
		content, err := os.ReadFile(folder + "/" + name)
		e2e.Must(t, err)
		l.Upload(name, content)
	}
	l.Want(`%%
table := data.Must(data.Reader{Words: "text"}.ReadFile("reviews_train.tsv"))
train := table.Binary()
test := data.Must(data.Reader{Like: table}.ReadFile("reviews_val.tsv")).PairLike(train)
run := perceptron.Trainer{MaxEpochs: 10}.Train(train)
fmt.Println(run.MistakesPerEpoch(), run.Last().Errors(test), run.Averaged().Errors(test))
fmt.Printf("%d words, γ %.6f\n", train.Dim(), run.Geometry().Gamma())`,
		"[1228 729 549 448 367 280 240 214 165 160] 120 101", "13556 words, γ 0.059327")
}
