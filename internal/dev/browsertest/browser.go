// Package browsertest drives a real, headless Chromium for tests, and for a few
// of them Firefox and WebKit: see [Driver].
//
// The browser reaches loopback addresses only, and its input is real mouse,
// touch and key events. Every method fails the test if it cannot do its job.
//
//	page := browsertest.New(t)
//	page.OpenHTML(html)
//	figure := page.Figures(1)[0]
//	figure.Click(`[aria-label="Step"]`)
//	figure.WaitText("#status", "Update 1")
//	page.CheckClean()
package browsertest

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long any one wait may take. It only bounds a failing test.
const patience = 3 * time.Minute

// browserNames are the programs tried, after the one named by $CHROMIUM.
var browserNames = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
}

// Require returns the path of Chromium, as [Program] does. [New] calls it; call
// it yourself before any slow set-up.
func Require(t testing.TB) string {
	t.Helper()
	return Program(t, append([]string{os.Getenv("CHROMIUM")}, browserNames...)...)
}

// Program returns the path of the first of the programs that is installed. It skips the
// test under -short and where there is none, unless CI=true, which makes the lack a failure.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("browser test: left out by -short")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI has none of %q", names)
	}
	t.Skipf("needs one of %q", names)
	return ""
}

// New starts a browser with one blank page of 1,200 by 900 pixels in the light
// scheme. The browser ends with the test.
func New(t testing.TB, more ...chromedp.ExecAllocatorOption) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(Require(t)),
		chromedp.NoSandbox, // Chromium's own sandbox cannot start as root or in most containers.
		chromedp.DisableGPU,
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1"),
		// A page that a test has left must end, with its workers and its locks.
		chromedp.Flag("disable-back-forward-cache", true),
		// Sandboxed iframes stay in the page's process, where one session sees them all.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-features", "Translate,IsolateSandboxedIframes,site-per-process"),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	events := &record{}
	ctx, stop := chromedp.NewContext(allocator, chromedp.WithListener(events.note), chromedp.WithErrorf(ignore))
	t.Cleanup(func() {
		stop()
		stopAllocator()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	p := &Page{ctx: ctx, events: events, t: t}
	p.Frame = &Frame{page: p}
	p.Resize(1200, 900)
	p.SetDark(false)
	return p
}

// ignore drops chromedp's notes on protocol events that it does not know.
func ignore(string, ...any) {}

var errNotYet = errors.New("it never held")

// poll repeats try until it succeeds or patience runs out, and returns its last error.
func poll(try func() error) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(40 * time.Millisecond) {
		if err := try(); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}
