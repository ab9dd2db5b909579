package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// NewTab opens another blank page in the same browser, with the same storage. It closes with the test.
func (p *Page) NewTab(t testing.TB) *Page {
	t.Helper()
	events := &record{}
	ctx, stop := chromedp.NewContext(p.ctx, chromedp.WithListener(events.note))
	t.Cleanup(stop)
	tab := (&Page{ctx: ctx, events: events}).For(t)
	tab.check("opening a tab", chromedp.Do(ctx))
	tab.Resize(1200, 900)
	return tab
}

// Download returns the file that start makes the browser download under the given name.
func (p *Page) Download(name string, start func()) (content []byte) {
	p.t.Helper()
	dir := p.t.TempDir()
	_, err := call(p, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	p.check("choosing the folder for downloads", err)
	start()
	p.check("downloading "+name, poll(func() (err error) {
		if content, err = os.ReadFile(filepath.Join(dir, name)); err == nil && len(content) == 0 {
			return errNotYet
		}
		return err
	}))
	return content
}

// For returns the same page, for a subtest.
func (p *Page) For(t testing.TB) *Page {
	same := &Page{ctx: p.ctx, events: p.events, t: t}
	same.Frame = &Frame{page: same}
	return same
}
