//go:build slow

package oddlessons

import (
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

func TestLessonsGiveTheLocalText(t *testing.T) { tab.RunLessons(t, 1) }
