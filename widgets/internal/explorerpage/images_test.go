//go:build slow

package explorerpage_test

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

var images = flag.String("images", "", "write the manual's pictures to this folder")

func TestManualImages(t *testing.T) {
	if *images == "" {
		*images = t.TempDir() // so that the recipe is known to work
	}
	page := newBrowser(t)
	e2e.Must(t, chromedp.Do(page.Context(), chromedp.EmulateViewport(1000, 1000, chromedp.EmulateScale(1.5))))
	set := data.Planted{N: 60, Gamma: 0.4, R: 3, Seed: 6}.Generate()
	first := openExplorer(t, page, widgets.Explorer(set, perceptron.Trainer{Space: perceptron.ThroughOrigin, Order: perceptron.Reshuffled(0)}))
	first.enter("gamma", "0.3")
	first.Eval("document.activeElement.blur()", nil)
	page.ScreenshotOf(browsertest.LiveFigure, filepath.Join(*images, "explorer.png"))

	openExplorer(t, page, widgets.Space(irisPetals(), perceptron.Trainer{}))
	page.ScreenshotOf(browsertest.LiveFigure, filepath.Join(*images, "space.png"))

	e := openExplorer(t, page, widgets.Adversary(irisPetals(), perceptron.Augmented))
	e.Focus("#points")
	page.Keys(strings.Repeat("h"+kb.Enter, 19))
	e.button("Hint")
	page.ScreenshotOf(browsertest.LiveFigure, filepath.Join(*images, "adversary.png"))

	e = openExplorer(t, page, widgets.Retina(data.Shapes{}.Generate()))
	e.button("Train on all")
	e.WaitText("#reason", "converged")
	e.button("Example")
	page.ScreenshotOf(browsertest.LiveFigure, filepath.Join(*images, "retina.png"))
}
