package widgets_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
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
)

var redraw = flag.Bool("gallery", false, "redraw the pictures in docs/figures")

const galleryDir = "../docs/figures"

func stillOf(t testing.TB, f *widgets.Figure) string {
	t.Helper()
	var out bytes.Buffer
	if err := f.WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func pageOf(t testing.TB, f *widgets.Figure) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := f.WriteHTML(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// textsOf parses a still as strict XML and returns its lines of text.
func textsOf(t *testing.T, f *widgets.Figure) []string {
	t.Helper()
	var texts []string
	decoder, inText := xml.NewDecoder(strings.NewReader(stillOf(t, f))), false
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return texts
		} else if err != nil {
			t.Fatalf("the still is not XML: %v", err)
		}
		if chars, ok := token.(xml.CharData); ok && inText {
			texts = append(texts, string(chars))
		}
		start, ok := token.(xml.StartElement)
		inText = ok && start.Name.Local == "text"
	}
}

// says fails the test unless the still's text holds each phrase.
func says(t *testing.T, f *widgets.Figure, phrases ...string) {
	t.Helper()
	text := strings.Join(textsOf(t, f), " ")
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("the figure does not say %q; it says\n%s", phrase, text)
		}
	}
}

func TestGallery(t *testing.T) {
	manual, err := os.ReadFile(galleryDir + ".md")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range slices.Concat(gallery, handsOn) {
		path, still := filepath.Join(galleryDir, e.name+".svg"), stillOf(t, e.make())
		if *redraw {
			if err := os.WriteFile(path, []byte(still), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if stored, err := os.ReadFile(path); err != nil || string(stored) != still {
			t.Errorf("%s is not what the code draws (%v); run go test ./widgets -run Gallery -gallery, and look at it", path, err)
		}
		if !bytes.Contains(manual, []byte("figures/"+e.name+".svg")) {
			t.Errorf("docs/figures.md does not show %s", e.name)
		}
	}
}

func TestAwkwardSetsDrawAndRepeat(t *testing.T) {
	t.Setenv(assets.HomeVariable, t.TempDir())
	notANumber := regexp.MustCompile(`NaN|\bInf\b|undefined`)
	for _, a := range awkward {
		for _, options := range [][]widgets.Option{nil, {widgets.Projected(), widgets.LogScale()}} {
			for _, e := range everyFigure(a.set, a.trainer, options...) {
				t.Run(fmt.Sprint(a.name, "/", e.name, "/", len(options)), func(t *testing.T) {
					f := e.make()
					if len(textsOf(t, f)) == 0 {
						t.Error("the still has no text")
					}
					if found := notANumber.FindString(stillOf(t, f)); found != "" {
						t.Errorf("the still holds %s: %v", found, f)
					}
					if !bytes.Equal(pageOf(t, f), pageOf(t, e.make())) {
						t.Error("two pages of the same figure differ")
					}
				})
			}
		}
	}
}

const (
	markupName = `</script><b>`
	bracesName = `{a} {b|c} {{caption}} $x$ &lt; "`
)

var oddlyNamed = data.AND().WithFeatures(markupName, bracesName).WithClasses(bracesName, markupName)

func TestNamesStayText(t *testing.T) {
	t.Setenv(assets.HomeVariable, t.TempDir())
	for _, e := range everyFigure(oddlyNamed, perceptron.Trainer{}, widgets.Title(markupName), widgets.Caption(bracesName)) {
		f := e.make()
		says(t, f, markupName, bracesName)
		if bytes.Contains(pageOf(t, f), []byte("<b>")) {
			t.Errorf("%s: a name became markup in the page", e.name)
		}
	}
	says(t, widgets.Scatter(oddlyNamed), markupName+" (−1)", bracesName+" (+1)")
	says(t, widgets.Scatter(data.AND().WithFeatures("a\x00b", "c\xffd")), "a\ufffdb", "c\ufffdd")
}

func TestAnOutputIsAStillAndOneScript(t *testing.T) {
	f := widgets.Scatter(easy)
	bundle, err := widgets.Bundle(f)
	if err != nil {
		t.Fatal(err)
	}
	html := bundle["text/html"]
	if !strings.Contains(html, `<img alt="`+f.String()+`"`) || !strings.Contains(html, "data:image/svg+xml;base64,") {
		t.Error("the HTML has no still with the caption as its alternative text")
	}
	if strings.Count(html, "<script") != 1 || strings.Count(html, "</script") != 1 || strings.Contains(html, "<iframe") {
		t.Error("the HTML should hold one script and no iframe")
	}
	if bundle["image/svg+xml"] != stillOf(t, f) || bundle["text/plain"] != f.String() {
		t.Error("the bundle lacks the still or the caption")
	}
}

func TestShowOutsideANotebookWritesAPage(t *testing.T) {
	dir := t.TempDir()
	printed, err := os.Create(filepath.Join(dir, "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", dir)
	f, stdout := widgets.Scatter(easy), os.Stdout
	os.Stdout = printed
	f.Show()
	os.Stdout = stdout
	if err := printed.Close(); err != nil {
		t.Fatal(err)
	}
	pages, _ := filepath.Glob(filepath.Join(dir, "*.html"))
	if len(pages) != 1 {
		t.Fatalf("Show wrote %q, want one page", pages)
	}
	if page := data.Must(os.ReadFile(pages[0])); !bytes.Equal(page, pageOf(t, f)) {
		t.Error("the file is not the figure's page")
	}
	text := string(data.Must(os.ReadFile(printed.Name())))
	if !strings.Contains(text, pages[0]) || !strings.Contains(text, f.String()) {
		t.Errorf("Show printed %q, want the caption and the file", text)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAWritersErrorComesBack(t *testing.T) {
	f := widgets.Scatter(easy)
	if !errors.Is(f.WriteHTML(fullDisk{}), io.ErrShortWrite) || !errors.Is(f.WriteSVG(fullDisk{}), io.ErrShortWrite) {
		t.Error("a failed write was not reported")
	}
}

func TestSlipsPanicWithTheFix(t *testing.T) {
	run := perceptron.Train(easy)
	for want, call := range map[string]func(){
		"Scatter: the set is nil":                                func() { widgets.Scatter(nil) },
		"Player: the run is nil":                                 func() { widgets.Player(nil) },
		"Boundary: a classifier is nil":                          func() { widgets.Boundary(easy, nil) },
		"3 weights, but the set has 2 features":                  func() { widgets.Replay(easy, []perceptron.Plane{plane(0, 1, 2, 3)}) },
		"petal length, petal width":                              func() { widgets.Scatter(easy, widgets.Axes("petal length", "stem")) },
		`Axes names "petal width" twice`:                         func() { widgets.Scatter(easy, widgets.Axes("petal width", "Petal.Width")) },
		`no control "stop" to hide; have reset`:                  func() { widgets.Player(run, widgets.Hide("stop")) },
		"Sweep: trials is nil":                                   func() { widgets.Sweep("n", nil, nil) },
		`"b" has 1 value, but x has 2; give one`:                 func() { widgets.Lines([]float64{1, 2}, map[string][]float64{"b": {1}}) },
		"1 label but 0 values; give one":                         func() { widgets.Bars([]string{"a"}, nil) },
		"5 values do not fill rows of 2":                         func() { widgets.Image(make([]float64, 5), 2) },
		"row 1 has 1 cell, but the header has 2":                 func() { widgets.Table([]string{"a", "b"}, [][]int{{1, 2}, {3}}) },
		"MistakesOf: the run is nil":                             func() { widgets.MistakesOf((*perceptron.DualRun)(nil)) },
		"no frame 5; give 0 for the start, or an update up to 4": func() { widgets.Player(run).Frame(5) },
		"Scatter has no frames":                                  func() { widgets.Scatter(easy).Frame(0) },
		"8 by 6 is no size for a picture; give pixels":           func() { widgets.Size(8, 6) },
		"give Limits(xMin, xMax, yMin, yMax)":                    func() { widgets.Limits(0, 0, 1, 1) },
		"cannot call your Rule; leave Rule out": func() {
			widgets.Explorer(easy, perceptron.Trainer{Rule: func(p perceptron.Plane, _ []float64, _ float64) perceptron.Plane { return p }})
		},
		"trained on 2 features, but the table has 4": func() {
			widgets.Regions(data.Iris(), perceptron.Trainer{MaxEpochs: 1}.TrainMulticlass(petals))
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "widgets: ") || !strings.Contains(got, want) {
					t.Errorf("panic is %q, want it to say %q", got, want)
				}
			}()
			call()
		}()
	}
}

func TestHideLeavesPartsOutOfTheStill(t *testing.T) {
	run := perceptron.Train(easy)
	for control, text := range map[string]string{"legend": "step ηyx", "weights": "The weights: w + ηyx", "arithmetic": "new b"} {
		if !slices.Contains(textsOf(t, widgets.Player(run)), text) {
			t.Errorf("the whole player lacks %q", text)
		}
		if slices.Contains(textsOf(t, widgets.Player(run, widgets.Hide(control))), text) {
			t.Errorf("with %s hidden, the player still has %q", control, text)
		}
	}
}
