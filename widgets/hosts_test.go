//go:build slow

package widgets_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/novikoff/novikoff/internal/base/proc"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

func TestFirefoxAndWebKit(t *testing.T) {
	browsertest.InOtherBrowsers(t, func(t *testing.T, d *browsertest.Driver) {
		testenv.Get(t).Setenv(t)
		var html bytes.Buffer
		page := new(widgets.Page).Add(widgets.Player(perceptron.Train(easy)), widgets.Explorer(data.AND(), perceptron.Trainer{}))
		if err := page.WriteHTML(&html); err != nil {
			t.Fatal(err)
		}
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html.Bytes()) }))
		defer server.Close()
		d.Open(server.URL)
		// A driver does not scroll the page to an element in an iframe, nor wait until a scroll shows.
		scrollTo := func(selector string) {
			d.Wait(`document.querySelector('` + selector + `')`)
			d.Eval(`(async () => { document.querySelector('`+selector+`').scrollIntoView({block: "center"});
				for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame) })()`, nil)
		}
		// The file is read in the page, where no dialog can ask for its folder.
		d.Eval(`addEventListener("click", async (event) => {
			if (!event.target.download) return;
			event.preventDefault();
			window.saved = await createImageBitmap(await (await fetch(event.target.href)).blob());
		})`, nil)
		for i, c := range []struct{ button, element, text string }{
			{"#step", "#status", "Update 1 of 4"}, {`[data-control="reset"]`, "#mistakes-name", "so far"},
		} {
			figure := fmt.Sprintf(`figure:nth-of-type(%d)[data-state="live"]`, i+1)
			scrollTo(figure + " iframe")
			d.Enter(figure + " iframe")
			d.Eval(`document.querySelector('`+c.button+`').closest("details")?.setAttribute("open", "")`, nil)
			d.Click(c.button)
			d.WaitText(c.element, c.text)
			d.Leave()
			d.Eval("window.saved = null", nil)
			scrollTo(figure + savePNG)
			d.Click(figure + savePNG)
			d.Wait("window.saved.width >= 1920")
		}
		scrollTo("figure" + fullScreen)
		d.Click("figure" + fullScreen)
		d.Enter(".novikoff-full iframe")
		d.Wait("document.querySelector('.full')")
		d.Leave()
	})
}

// openInVSCode starts code-server on a notebook whose outputs are the figures, and returns its address.
func openInVSCode(t *testing.T, program string, figures ...*widgets.Figure) string {
	type object = map[string]any
	dir := t.TempDir()
	var cells []object
	for _, f := range figures {
		output := object{"output_type": "display_data", "metadata": object{}, "data": data.Must(widgets.Bundle(f))}
		cells = append(cells, object{"cell_type": "code", "source": "figure.Show()", "metadata": object{}, "outputs": []object{output}})
	}
	for name, content := range map[string]object{
		"work/figures.ipynb": {"nbformat": 4, "nbformat_minor": 4, "metadata": object{}, "cells": cells},
		"data/User/settings.json": {
			"remote.autoForwardPorts": false, "workbench.startupEditor": "none", "chat.disableAIFeatures": true,
			"workbench.secondarySideBar.defaultVisibility": "hidden",
		},
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data.Must(json.Marshal(content)), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := proc.Command(t.Context(), program, "--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check",
		"--disable-proxy", "--disable-workspace-trust", "--user-data-dir", filepath.Join(dir, "data"), filepath.Join(dir, "work"))
	cmd.Env = append(os.Environ(), "HOME="+dir, "XDG_CONFIG_HOME="+dir, "XDG_DATA_HOME="+dir, "EXTENSIONS_GALLERY={}",
		"PATH="+filepath.Dir(data.Must(filepath.EvalSymlinks(program)))+string(os.PathListSeparator)+os.Getenv("PATH"))
	log := data.Must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The test's end has stopped it.
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, address, ok := strings.Cut(lines.Text(), "HTTP server listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address
		}
	}
	t.Fatal("code-server ended before it listened")
	return ""
}

func TestVSCode(t *testing.T) {
	program := browsertest.Program(t, "code-server")
	testenv.Get(t).Setenv(t)
	address := openInVSCode(t, program, widgets.Player(perceptron.Train(easy)), widgets.Explorer(data.AND(), perceptron.Trainer{}))
	browser := browsertest.New(t)
	browser.Open(address)
	// Until the extensions have started, a notebook opens as JSON.
	browser.Wait(`performance.getEntriesByName("code/didLoadExtensions").length > 0`)
	browser.Click(`.explorer-item[aria-label*="figures.ipynb"]`)
	outputs := browser.Child("iframe.webview", 0).Child("#active-frame", 0)
	outputs.Wait(`document.querySelectorAll('` + browsertest.LiveFigure + `').length === 2`)
	// The outputs are in no fixed order in the document.
	const training = `[title^="Training"]`
	const figure = "figure:has(iframe" + training + ")"
	player := outputs.Child(browsertest.LiveFigure+training, 0)
	outputs.Child(browsertest.LiveFigure+":not("+training+")", 0).WaitText("#bound", "51")
	player.Click("#step")
	player.WaitText("#status", "Update 1 of 4")

	outputs.Click(figure + fullScreen)
	player.WaitFor(".full")
	outputs.Click(figure + fullScreen)
	player.WaitFor(":root:not(.full)")

	top, at := player.Origin().Y, player.Box("#panels").Center()
	wheel := input.DispatchMouseEventParams{Type: "mouseWheel", X: at.X, Y: at.Y, DeltaX: 0.001, DeltaY: 120} // A 0 would not be sent.
	for start := time.Now(); player.Origin().Y > top-20; browser.Settle() {
		if _, err := chromedp.Call(browser.Context(), input.DispatchMouseEvent, wheel); err != nil || time.Since(start) > time.Minute {
			t.Fatalf("the wheel over a figure does not scroll the notebook (%v)", err)
		}
	}
	outputs.Click(figure + saveSVG)
	browser.Wait(`/\/player[^/]*\.svg$/i.test(document.querySelector(".quick-input-box input").value)`)
}

func TestOtherProgramsDrawTheSVGAsChromiumDoes(t *testing.T) {
	browser, dir := browsertest.New(t), t.TempDir()
	path := filepath.Join(dir, "figure.svg")
	if err := widgets.Margin(perceptron.Novikoff(data.Planted{N: 40, Gamma: 0.2}.Generate(), perceptron.ThroughOrigin), widgets.Size(1920, 1080)).Save(path); err != nil {
		t.Fatal(err)
	}
	browser.Resize(1920, 1080)
	browser.OpenFile(path)
	browser.Screenshot(filepath.Join(dir, "chromium.png"))
	want := data.Must(os.ReadFile(filepath.Join(dir, "chromium.png")))
	for program, args := range map[string][]string{"rsvg-convert": {path}, "cairosvg": {"-f", "png", path}} {
		t.Run(program, func(t *testing.T) {
			got, err := exec.CommandContext(t.Context(), browsertest.Program(t, program), args...).Output()
			if err != nil {
				t.Fatal(err)
			}
			for _, color := range []scene.Color{scene.Positive, scene.Negative, scene.Best, scene.Ball, scene.Paper} {
				if ratio := coverage(t, got, color) / coverage(t, want, color); !(0.85 < ratio && ratio < 1.15) {
					t.Errorf("it draws %.2f times as much of the colour %v", ratio, color)
				}
			}
		})
	}
}
