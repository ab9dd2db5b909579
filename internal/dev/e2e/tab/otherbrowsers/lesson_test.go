//go:build slow

package otherbrowsers

import (
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

func TestTheFirstLessonInOtherBrowsers(t *testing.T) {
	browsertest.InOtherBrowsers(t, func(t *testing.T, d *browsertest.Driver) {
		l := tab.Lab{Driver: d, T: t}
		l.Visit(tab.Serve(t, tab.WholeCourse(t)).URL, tab.FirstLesson)
		l.RunLesson(tab.FirstLesson)
	})
}
