package notebook_test

import (
	"testing"

	"github.com/novikoff/novikoff/internal/dev/cellcases"
)

func TestEachHabitGetsItsWayOut(t *testing.T) {
	k := cellcases.NewKernel(t)
	for _, h := range cellcases.Habits() {
		failure := k.Run(h.Request)
		if err := h.Check(k.Shown, failure); err != nil {
			t.Error(err)
		}
	}
}
