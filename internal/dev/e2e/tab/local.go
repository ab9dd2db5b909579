package tab

import (
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
)

// Local opens a notebook of dir in the local JupyterLab, which has the same extension as the tab.
func Local(t testing.TB, dir, name string) (Lab, *browsertest.Page) {
	browsertest.Require(t)
	server := e2e.StartLab(t, testenv.Get(t).Command(t, "lab", "--dir", dir, "--port", "0", "--no-browser"))
	page := browsertest.New(t)
	l := NewLab(t, page)
	server.Open(page, name)
	l.Await(name)
	return l, page
}
