package analyze

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
)

func TestTextIsAnalysedWithoutItsZeros(t *testing.T) {
	// With its zeros the table would take 860 MB. The last row has the words of the first, and the other class.
	var file strings.Builder
	file.WriteString("mood,text\n")
	for i := range 6000 {
		fmt.Fprintf(&file, "%s,%s a%d b%[3]d c%[3]d\n", []string{"glad", "sad"}[i%2], []string{"good", "bad"}[i%2], i)
	}
	if _, err := File(t.Context(), "-", strings.NewReader(file.String()), Input{}, Settings{}); !strings.Contains(fmt.Sprint(err), "--words text") {
		t.Errorf("without the flag: %v", err)
	}
	for last, want := range map[string]string{"": ": SEPARABLE", "sad,good a0 b0 c0\n": ": NOT SEPARABLE"} {
		settings := Settings{}
		settings.Trainer.MaxEpochs = 5
		a, err := File(t.Context(), "-", strings.NewReader(file.String()+last), Input{Reader: data.Reader{Words: "text"}}, settings)
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := a.WriteResults(&text); err != nil || text.Len() > 1500 || !strings.Contains(text.String(), want) ||
			!strings.Contains(text.String(), "most weight for sad: ") {
			t.Errorf("%v: %s", err, &text)
		}
		if got := len(figures(a.Pairs[0])); got < 1 || got > 2 {
			t.Errorf("%d figures, and not only those of the run", got)
		}
	}
}
