package adversary

import (
	"slices"
	"testing"

	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func TestPointsOnTheLineAreNotCalledRight(t *testing.T) {
	s := sit(t, petals(), perceptron.Augmented)
	for _, row := range []int{2, 57, 11} {
		s.press(row)
	}
	s.want("verdict", "The game ends after 3 mistakes, but 2 points are on the line within rounding.")
}

func TestAnyTapInTheHintsRingPlaysTheHint(t *testing.T) {
	s := sit(t, petals(), perceptron.Augmented)
	for _, off := range [][2]float64{{9, 0}, {-9, 0}, {0, 9}, {0, -9}, {7, 7}, {-7, -7}} {
		s.click("hint")
		row := s.hintedRow()
		x, y := s.mapping.Pixel(s.placer()(row))
		if s.Do(wire.Command{Name: "press", Value: "touch", X: x + off[0], Y: y + off[1]}); s.rows[len(s.rows)-1] != row {
			t.Errorf("a tap %v from row %d played %v", off, row, s.rows)
		}
	}
}

func TestTheReadersGameCanBeResumed(t *testing.T) {
	for _, command := range []string{"worst", "restart"} {
		s := sit(t, petals(), perceptron.Augmented)
		s.press(83)
		s.press(s.wrong[0])
		own := s.rows
		s.click(command)
		s.click("worst")
		if s.click("resume"); !slices.Equal(s.rows, own) || s.shownBy != reader {
			t.Errorf("after %s, the game %v came back as %v", command, own, s.rows)
		}
	}
}
