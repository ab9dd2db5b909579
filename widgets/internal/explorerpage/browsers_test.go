//go:build slow

package explorerpage_test

import (
	"os"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/widgets"
)

func TestALinkOpensInOtherBrowsers(t *testing.T) {
	stored := strings.Fields(string(data.Must(os.ReadFile("testdata/link-v1.txt"))))
	browsertest.InOtherBrowsers(t, func(t *testing.T, d *browsertest.Driver) {
		testenv.GetGo(t).Setenv(t)
		d.Open("file://" + newSite(t, widgets.Scatter(data.AND())) + "/explore.html" + stored[0])
		d.Enter(browsertest.LiveFigure)
		var numbers string
		if d.Eval(exactNumbers, &numbers); numbers != strings.Join(stored[1:], " ") {
			t.Errorf("the link gives %s, and in Chromium %s", numbers, stored[1:])
		}
	})
}
