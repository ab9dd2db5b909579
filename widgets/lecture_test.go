package widgets_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

// The buttons under a figure.
const (
	savePNG    = " .novikoff-tools :nth-child(1)"
	saveSVG    = " .novikoff-tools :nth-child(2)"
	fullScreen = " .novikoff-tools :nth-child(3)"
)

func TestFramesShareTheirAxesAndSize(t *testing.T) {
	run := perceptron.Train(tenths) // 445 updates, so the player thins them.
	planes := []perceptron.Plane{{}}
	for step := range run.Updates() {
		planes = append(planes, step.After)
	}
	for _, film := range []*widgets.Figure{widgets.Player(run), widgets.Replay(tenths, planes, widgets.Size(800, 500))} {
		first := fmt.Sprint(svg.Layout(scene.Of(film.Frame(0))))
		says(t, film.Frame(0), "Start")
		for _, k := range []int{1, 2, 301, 302, 445} {
			frame := film.Frame(k)
			says(t, frame, fmt.Sprintf("Update %d of 445", k), fmt.Sprintf("= %s new b", scene.Number(planes[k].W[0])))
			if layout := fmt.Sprint(svg.Layout(scene.Of(frame))); layout != first {
				t.Errorf("frame %d is laid out as\n%s\nand frame 0 as\n%s", k, layout, first)
			}
		}
	}
}

func TestSizeLimitsAndLightFixThePicture(t *testing.T) {
	for _, size := range [][2]int{{1920, 1080}, {300, 200}, {500, 900}} {
		for _, e := range everyFigure(easy, perceptron.Trainer{}, widgets.Size(size[0], size[1]), widgets.Light(), widgets.Limits(-1, 8, -2, 4)) {
			f := e.make()
			still := stillOf(t, f)
			if !strings.Contains(still[:100], fmt.Sprintf(`width="%d" height="%d"`, size[0], size[1])) || strings.Contains(still, "dark") {
				t.Errorf("%s is not light and %v: %.100s", e.name, size, still)
			}
			want := scene.Rect{Min: scene.Point{X: -1, Y: -2}, Max: scene.Point{X: 8, Y: 4}}
			if s := scene.Of(f); s.Columns == 0 && s.Table == nil && s.Panels[0].Window() != want {
				t.Errorf("%s shows %v", e.name, s.Panels[0].Window())
			}
		}
	}
	f := widgets.Boundary(easy, plane(-3, 1, 0), widgets.Limits(0, 4, -50, 50), widgets.Labels("across", "up"))
	says(t, f, "outside the limits", "different scales", "across", "up")
	if got := fmt.Sprint(pathsOf(f, scene.Line)); got != "[[{3 -50} {3 50}]]" {
		t.Errorf("the line is %s, want it to cross the limits", got)
	}

	browser, live := showLive(t, widgets.Mistakes(perceptron.Train(data.AND()), widgets.Size(500, 400), widgets.Light()), widgets.Scatter(easy))
	browser.SetDark(true)
	live[1].WaitFor(".dark")
	browser.Wait("Math.abs(document.querySelector('figcaption').getBoundingClientRect().bottom - document.querySelector('figure').offsetTop - 400) < 6")
	if live[0].Count(".dark") != 0 || browser.Box("iframe").Width != 500 {
		t.Errorf("the live figure turned dark, or is %v wide", browser.Box("iframe").Width)
	}
}

// coverage returns the share of a picture that has about a colour of the light theme.
func coverage(t *testing.T, picture []byte, color scene.Color) float64 {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		t.Fatal(err)
	}
	var want [3]int
	if _, err := fmt.Sscanf(scene.Light.Hex(color), "#%02x%02x%02x", &want[0], &want[1], &want[2]); err != nil {
		t.Fatal(err)
	}
	near := func(got uint32, want int) bool { return math.Abs(float64(int(got>>8)-want)) < 45 }
	size, count := decoded.Bounds().Size(), 0
	for i := range size.X * size.Y {
		if r, g, b, _ := decoded.At(i%size.X, i/size.X).RGBA(); near(r, want[0]) && near(g, want[1]) && near(b, want[2]) {
			count++
		}
	}
	return float64(count) / float64(size.X*size.Y)
}

// download presses a button, and returns the file that the browser then saves.
func download(t *testing.T, browser *browsertest.Page, button, name string) []byte {
	t.Helper()
	dir := t.TempDir()
	params := cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}
	if _, err := chromedp.Call(browser.Context(), cdpbrowser.SetDownloadBehavior, params); err != nil {
		t.Fatal(err)
	}
	browser.Click(button)
	for start := time.Now(); time.Since(start) < 3*time.Minute; time.Sleep(50 * time.Millisecond) {
		if content, err := os.ReadFile(filepath.Join(dir, name)); err == nil && len(content) > 0 {
			return content
		}
	}
	t.Fatalf("the browser did not save %s: %s", name, browser.Text("main"))
	return nil
}

func TestAFigureSavesWhatItShows(t *testing.T) {
	browser, live := showLive(t, widgets.Player(perceptron.Train(easy), widgets.Title("Run 1/2")), widgets.Explorer(data.AND(), perceptron.Trainer{}))
	live[0].Click("#step")
	live[0].Click("#step")
	live[0].Click(`#legend [aria-label="before"]`)
	live[0].WaitText("#status", "Update 2 of 4")
	live[1].Focus("#points")
	browser.Keys("p" + kb.ArrowRight)
	live[1].WaitText("#bound-was", "51")
	var explorerName string
	live[1].Eval(`"explorer-" + document.querySelector("#file-name").textContent.replaceAll(" ", "-")`, &explorerName)
	ring := `stroke="rgb(31, 35, 40)" stroke-width="1.` // of the selected point
	for button, c := range map[string]struct {
		name       string
		has, lacks []string
	}{
		"figure:nth-of-type(1)": {"Run-1-2-Update-2-of-4-in-epoch-1", []string{"Run 1/2", "Update 2 of 4", "petal width", "setosa (+1)", "one mistake at a time"}, []string{">Step<", ">before<"}},
		"figure:nth-of-type(2)": {explorerName, []string{"best separator w*", ">51 →<", "govern"}, []string{"Copy as Go", "outset", "Scale and", "marker", "A10 10 0 1 0 -10 0Z\" fill=\"none\" " + ring}},
	} {
		saved := string(download(t, browser, button+saveSVG, c.name+".svg"))
		for _, text := range c.has {
			if !strings.Contains(saved, text) {
				t.Errorf("%s.svg lacks %q", c.name, text)
			}
		}
		for _, text := range append(c.lacks, "foreignObject", "var(--") {
			if strings.Contains(saved, text) {
				t.Errorf("%s.svg holds %q", c.name, text)
			}
		}
		picture := download(t, browser, button+savePNG, c.name+".png")
		if config, _, _ := image.DecodeConfig(bytes.NewReader(picture)); config.Width < 1920 || coverage(t, picture, scene.Negative) < 1e-4 {
			t.Errorf("%s.png is %d px wide, or has no points", c.name, config.Width)
		}
	}
}

func TestATableIsLiveLikeTheRest(t *testing.T) {
	rows := [][]any{{markupName, 0.25}, {"second", -3}, {"id", 20231234}}
	browser, live := showLive(t, widgets.Table([]string{"name", "γ"}, rows, widgets.Title("Gaps")),
		widgets.StepTable(perceptron.Train(tenths), widgets.Light()))
	browser.Resize(1920, 1080)
	browser.SetDark(true)
	live[0].WaitText(".dark td", markupName)
	live[1].WaitText(":root:not(.dark) td[colspan]", "405 more updates")
	saved := string(download(t, browser, "figure"+saveSVG, "Gaps.svg"))
	for _, text := range []string{">Gaps<", ">γ<", ">0.25<", ">second<", ">−3<", ">20231234<"} {
		if !strings.Contains(saved, text) {
			t.Errorf("Gaps.svg lacks %q", text)
		}
	}
	browser.Click("figure:nth-of-type(2)" + fullScreen)
	live[1].Wait(`(rows => rows.scrollHeight > 2 * rows.clientHeight)(document.querySelector("[role=region]"))`)
	browser.Wait(`(iframe => iframe?.getBoundingClientRect().width > 1.9 * iframe?.offsetWidth)(document.querySelector(":fullscreen iframe"))`)
	live[1].Eval(`void document.querySelector("[role=region]").scrollTo(0, 400)`, nil)
	browser.OpenHTML(download(t, browser, ":fullscreen"+saveSVG, "steptable.svg"))
	var fromTop []string
	browser.Eval(`[...document.querySelectorAll("text")].sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y).map(text => text.textContent)`, &fromTop)
	if at := func(text string) int { return slices.Index(fromTop, text) }; at("epoch") < 0 || at("1") <= at("epoch") || at("445") <= at("1") ||
		!strings.HasSuffix(fromTop[len(fromTop)-1], "listed.") {
		t.Errorf("a scrolled table is not saved as header, rows and caption: %q", fromTop)
	}
}

func TestAFullScreenHasLargerText(t *testing.T) {
	browser, live := showLive(t, widgets.Player(perceptron.Train(easy)), widgets.Explorer(data.AND(), perceptron.Trainer{}))
	browser.Resize(1920, 1080)
	// Each waits until the iframe is magnified, spans the screen, and leaves the buttons on it.
	fills := func(least float64) string {
		return fmt.Sprintf(`(() => { const iframe = document.querySelector(".novikoff-full iframe"), box = iframe.getBoundingClientRect();
			return box.width > 1800 && box.width / iframe.offsetWidth > %v &&
				document.querySelector(".novikoff-full .novikoff-tools").getBoundingClientRect().bottom <= innerHeight })()`, least)
	}
	for i, least := range []float64{1.5, 1.2} {
		figure := fmt.Sprintf("figure:nth-of-type(%d)", i+1)
		browser.Click(figure + fullScreen)
		browser.WaitFor(figure + ":fullscreen")
		live[i].WaitFor(".full")
		if browser.Wait(fills(least)); i == 0 {
			download(t, browser, figure+savePNG, "player-Start.png") // The keys must stay with the figure.
			browser.Keys(kb.PageDown)
			live[i].WaitText("#status", "Update 1 of 4")
		}
		browser.Click(figure + fullScreen)
		browser.Wait("!document.fullscreenElement && document.querySelector('" + figure + " iframe').getBoundingClientRect().width === 960")
	}

	browser.Eval("Object.defineProperty(document, 'fullscreenEnabled', {value: false}) && 0", nil) // as on an iPhone
	browser.Click("figure" + fullScreen)
	browser.WaitFor("figure:popover-open")
	browser.Wait(fills(1.5))
	browser.Keys(kb.Escape)
	browser.Wait("!document.querySelector('.novikoff-full, [popover]')")
}

func TestPaperGetsTheStillAndEveryColumn(t *testing.T) {
	run := perceptron.Trainer{Rate: 0.123456}.Train(easy4)
	browser, _ := showLive(t, widgets.Player(run), widgets.StepTable(run), widgets.Table(longNames.Features(), [][]int{{1, 2, 3}}))
	browser.Resize(700, 900) // A4 within its margins
	if _, err := chromedp.Call(browser.Context(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}); err != nil {
		t.Fatal(err)
	}
	if browser.Box("figure img").Height == 0 || browser.Number("document.querySelector('iframe').offsetHeight") != 0 {
		t.Error("paper gets the player's empty first frame, not its still")
	}
	if right := browser.Number("Math.max(...[...document.querySelectorAll('th')].map(th => th.getBoundingClientRect().right))"); right > 700 || right == 0 {
		t.Errorf("a table reaches to %v px on paper 700 wide", right)
	}
}
