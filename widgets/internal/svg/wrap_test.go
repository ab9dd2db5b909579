package svg

import (
	"slices"
	"strings"
	"testing"
)

func TestNoLineBreaksInsideAFormula(t *testing.T) {
	const text = "Here (as before, too) γ = 0.2685 and w = (1, −2, 3), so w*·w ≤ ‖w‖ holds."
	for width := 110.0; width < 500; width += 3 {
		lines := wrap(text, textSize, width)
		for _, formula := range []string{"γ = 0.2685", "w = (1, −2, 3),", "w*·w ≤ ‖w‖"} {
			if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, formula) }) || strings.Join(lines, " ") != text {
				t.Fatalf("at %v pixels, the lines are %q", width, lines)
			}
		}
	}
}
