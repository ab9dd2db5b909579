package widgets_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

var nan = math.NaN()

// pathsOf returns the paths of the first panel's marks of a kind.
func pathsOf(f *widgets.Figure, kind scene.Kind) (paths [][]scene.Point) {
	for _, m := range scene.Of(f).Panels[0].Marks {
		for _, path := range m.Paths() {
			if m.Kind == kind {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func TestLinesLeaveGaps(t *testing.T) {
	f := widgets.Lines([]float64{1, 2, 3, 4}, map[string][]float64{"loss": {5, 6, nan, 8}}, widgets.Labels("epoch", ""))
	if got := fmt.Sprint(pathsOf(f, scene.Line)); got != "[[{1 5} {2 6}] [{4 8}]]" {
		t.Errorf("the line is %s", got)
	}
	says(t, f, "against epoch: loss lies between 5 and 8", "Not drawn: 1 value")
	if got := fmt.Sprint(pathsOf(widgets.Lines(nil, map[string][]float64{"": {5, 6}}), scene.Line)); got != "[[{0 5} {1 6}]]" {
		t.Errorf("without x the line is %s", got)
	}
	says(t, widgets.Lines(nil, map[string][]float64{"": {0, 6}}, widgets.LogY()), "must show 0 cannot be logarithmic")
	if p := scene.Of(widgets.Lines([]float64{1, 2}, map[string][]float64{"": {1, 6}}, widgets.LogY())).Panels[0]; p.X.Log || !p.Y.Log {
		t.Errorf("LogY gave the axes %+v and %+v", p.X, p.Y)
	}
}

func TestAMillionValuesAreThinned(t *testing.T) {
	y, labels := make([]float64, 1_000_000), make([]string, 1_000_000)
	for i := range y {
		y[i] = float64(i * 7919 % 1000)
	}
	y[123_457], y[654_321], y[500_001] = 5000, -5000, nan
	lines := widgets.Lines(nil, map[string][]float64{"y": y})
	paths := pathsOf(lines, scene.Line)
	if len(paths) != 2 || !slices.Contains(paths[0], scene.Point{X: 123_457, Y: 5000}) || !slices.Contains(paths[1], scene.Point{X: 654_321, Y: -5000}) {
		t.Errorf("the line has %d parts, want two that keep the peaks", len(paths))
	}
	for _, f := range []*widgets.Figure{lines, widgets.Bars(labels, y), widgets.HistogramOf(y), widgets.Image(y, 1000)} {
		says(t, f, "−5000", "Not drawn: 1 value")
		if size := len(stillOf(t, f)); size > 200_000 {
			t.Errorf("%v has a still of %d bytes", f, size)
		}
	}
	says(t, widgets.Table([]string{"y"}, slices.Collect(slices.Chunk(y, 1))), "999,900 more rows", "Thinned")
}

func TestBarsStandOnZeroAndLieDownForLongLabels(t *testing.T) {
	bars := pathsOf(widgets.Bars([]string{"a", "b", "c"}, []float64{3, nan, -2}), scene.Area)
	if len(bars) != 2 || bars[0][0].Y != 0 || bars[0][2].Y != 3 || bars[1][0].Y != -2 || bars[1][2].Y != 0 || bars[1][0].X < 1.5 {
		t.Errorf("the bars are %v", bars)
	}
	f := widgets.Bars(longNames.Features(), []float64{1, 2, 3}, widgets.Labels("feature", "weight"))
	if p := scene.Of(f).Panels[0]; p.X.Name != "weight" || p.Y.Name != "feature" || len(slices.Compact(p.Y.Labels)) != 3 {
		t.Errorf("the axes are %+v and %+v", p.X, p.Y)
	}
	says(t, f, "[3] "+longNames.Features()[2])
}

func TestHistogramCountsEachValueInItsBin(t *testing.T) {
	for want, values := range map[string][]float64{
		"1: 2 values|2: 0 values|3: 1 value":                     {3, 1, 1, nan},
		"0.3 to under 0.35: 1 value|0.35 to under 0.4: 0 values": {0.3, 0.6},
		"0.6 to under 0.65: 1 value":                             {0.3, 0.6},
		"−7: 3 values":                                           {-7, -7, -7},
	} {
		var bins []string
		for _, r := range scene.Of(widgets.HistogramOf(values)).Panels[0].Readings {
			bins = append(bins, strings.Replace(r.Text, "\n", ": ", 1))
		}
		if got := strings.Join(bins, "|"); !strings.Contains(got, want) {
			t.Errorf("%v has the bins %s, want %s", values, got, want)
		}
	}
	values := []float64{4, 1, 3, 2}
	if says(t, widgets.HistogramOf(values), "4 values from 1 to 4, median 2.5"); values[0] != 4 {
		t.Error("HistogramOf sorted the caller's slice")
	}
}

func TestImageStartsAtTheTopLeft(t *testing.T) {
	p := scene.Of(widgets.Image([]float64{0, 4, 0, -2, nan, 0}, 3)).Panels[0]
	var cells []string
	for _, m := range p.Marks {
		if m.Kind == scene.Area {
			cells = append(cells, fmt.Sprintf("%v %v at %.2f %.2f", m.Color, m.Opacity, p.X.Share(m.Points[0].X), p.Y.Share(m.Points[0].Y)))
		}
	}
	if got := strings.Join(cells, "; "); got != "negative 0.5 at 0.00 0.50; positive 1 at 0.33 1.00" {
		t.Errorf("the cells are %s", got)
	}
}

func TestTableWritesAnyCell(t *testing.T) {
	f := widgets.Table([]string{"a", "b"}, [][]any{{markupName, 1.0 / 3}, {-12345, nan}, {true, []float64{1, -2}}})
	says(t, f, "a b "+markupName+" 0.333333 −12345 true (1, −2)")
	if bytes.Contains(pageOf(t, f), []byte("<b>")) {
		t.Error("a cell became markup")
	}
}

func TestCloseNumbersAreToldApart(t *testing.T) {
	values := []float64{0.9999991, 0.9999992, 0.9999995}
	for _, f := range []*widgets.Figure{
		widgets.Lines(nil, map[string][]float64{"acc": values}), widgets.Bars([]string{"a", "b", "c"}, values),
		widgets.HistogramOf(values), widgets.Image(values, 3),
	} {
		says(t, f, "0.9999991", "0.9999995")
		if tips := scene.Of(f).Panels[0].Readings; len(tips) > 0 && !strings.Contains(tips[0].Text, "0.9999991") {
			t.Errorf("the first tooltip is %q", tips[0].Text)
		}
	}
}

func TestCountsArePlottedThroughFloats(t *testing.T) {
	says(t, widgets.HistogramOf(widgets.Floats([]int{2, 3, 7})), "3 values from 2 to 7, median 3")
}

func TestImageMarksAMissingValue(t *testing.T) {
	if got := fmt.Sprint(pathsOf(widgets.Image([]float64{0, 1, 2, nan}, 2), scene.Dots)); got != "[[{1 1}]]" {
		t.Errorf("the crosses are at %s", got)
	}
}

func TestAwkwardNumbersDraw(t *testing.T) {
	t.Setenv(assets.HomeVariable, t.TempDir())
	notANumber, inf, huge := regexp.MustCompile(`NaN|\bInf\b|undefined`), math.Inf(1), math.MaxFloat64
	for _, v := range [][]float64{
		nil, {0}, {nan}, {inf, -inf}, {2.5, 2.5}, {1e-300, 3e-300}, {5e-324, 0}, {1e9, 1e9 + 1e-6}, {1e17, 1e17 + 16}, {1e300, 1e-300}, {huge, -huge}, {-1, -2},
	} {
		for _, o := range []widgets.Option{{}, widgets.LogScale(), widgets.Limits(nan, -5, 7, nan), widgets.Size(100, 100)} {
			figures := []*widgets.Figure{
				widgets.Lines(v, map[string][]float64{"v": v}, o), widgets.Lines(v, nil, o), widgets.Bars(make([]string, len(v)), v, o),
				widgets.HistogramOf(v, o), widgets.Image(append(v, 0), 1, o),
			}
			for i, f := range figures {
				if pageOf(t, f); len(textsOf(t, f)) == 0 || notANumber.MatchString(stillOf(t, f)) {
					t.Errorf("figure %d of %v is empty, or holds %s", i, v, notANumber.FindString(stillOf(t, f)))
				}
			}
		}
	}
}

func TestMistakesOfAnyRun(t *testing.T) {
	dual := perceptron.Trainer{}.TrainDual(data.AND(), perceptron.Linear())
	if got, want := pathsOf(widgets.MistakesOf(dual), scene.Area), pathsOf(widgets.Mistakes(perceptron.Train(data.AND())), scene.Area); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the linear dual run has the bars %v, and the plain run %v", got, want)
	}
	trainer := perceptron.Trainer{MaxEpochs: 3}
	for _, run := range []*perceptron.Multiclass{trainer.TrainMulticlass(petals), trainer.TrainOneVsRest(petals)} {
		total := 0.0
		for _, bar := range pathsOf(widgets.MistakesOf(run), scene.Area) {
			total += bar[2].Y
		}
		if total != float64(run.Mistakes()) {
			t.Errorf("the bars add up to %v for %v", total, run)
		}
	}
}

func TestAPageIsOneReport(t *testing.T) {
	t.Setenv(assets.HomeVariable, t.TempDir())
	dir, f := t.TempDir(), widgets.Scatter(easy)
	page := (&widgets.Page{Title: "Homework <2>"}).AddHeading(markupName).AddText("a < b").Add(f, widgets.Image([]float64{1}, 1))
	if err := page.Save(filepath.Join(dir, "report.html")); err != nil {
		t.Fatal(err)
	}
	html := string(data.Must(os.ReadFile(filepath.Join(dir, "report.html"))))
	if !strings.Contains(html, "Homework &#60;2&#62;</h1>") || !strings.Contains(html, "a &#60; b</p>") ||
		strings.Contains(html, "<b>") || strings.Count(html, "<figure") != 2 {
		t.Error("want a heading, the texts as text, and two figures")
	}
	if err := f.Save(filepath.Join(dir, "a.SVG")); err != nil || string(data.Must(os.ReadFile(filepath.Join(dir, "a.SVG")))) != stillOf(t, f) {
		t.Errorf("the saved still differs, or %v", err)
	}
	if f.Save(filepath.Join(dir, "a.png")) == nil || page.Save(filepath.Join(dir, "a.ipynb")) == nil || len(data.Must(os.ReadDir(dir))) != 2 {
		t.Error("a file was saved under a name that does not say what it holds")
	}
}

func TestTableKeepsAnIdAsItIs(t *testing.T) {
	says(t, widgets.Table([]string{"id", "as a float", "mean"}, [][]any{{20231234, 20231234.0, 12345.678}}), "20231234 20231234 12345.7")
}
