package visits

import (
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// The parts share one tab, which is slow to start. Each goes on from the notebook that the one before left in front.
func TestOneVisit(t *testing.T) {
	l, _, _ := tab.NewNotebook(t)
	t.Run("an edit during a save is saved", func(t *testing.T) { testSaving(l.For(t)) })
	t.Run("a notebook that opens as the theme loads takes the keys", func(t *testing.T) { testFocus(l.For(t)) })
	t.Run("the first lesson gives the local text", func(t *testing.T) { l.For(t).RunLesson(tab.FirstLesson) })
	t.Run("the download's note goes though it has just changed", func(t *testing.T) { testNotice(l.For(t)) })
}
