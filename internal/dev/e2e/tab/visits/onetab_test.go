package visits

import (
	"testing"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// The parts share one tab, which is slow to start. Each goes on from the notebook that the one before left in front.
func TestOneVisit(t *testing.T) {
	browsertest.Require(t)
	site, l := tab.Serve(t, tab.WholeCourse(t)), tab.NewLab(t, browsertest.New(t))
	site.Refused.Store("/parts/" + assets.PublishedEngine)
	l.Visit(site.URL, course.StartPage)
	t.Run("only a cell with an Explorer fetches its engine", func(t *testing.T) { testEngineOnDemand(l.For(t), site) })
	t.Run("an edit during a save is saved", func(t *testing.T) { testSaving(l.For(t)) })
	t.Run("a notebook that opens as the theme loads takes the keys", func(t *testing.T) { testFocus(l.For(t)) })
	t.Run("the first lesson gives the local text", func(t *testing.T) { l.For(t).RunLesson(tab.FirstLesson) })
	t.Run("the download's note goes though it has just changed", func(t *testing.T) { testNotice(l.For(t)) })
}

func testEngineOnDemand(l tab.Lab, site *tab.Host) {
	const explorer = "%%\nwidgets.Explorer(data.AND(), perceptron.Trainer{}).Show()"
	l.Want(e2e.FigureCell, "converged")
	l.Want(explorer, "Could not fetch Go")
	site.Refused.Store("")
	l.Run(explorer)
	l.AwaitLive(len(l.Notebook().Cells)-1, 1)
}
