package widgets

import (
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// scaleNote warns of a picture of points whose scales differ.
func (s settings) scaleNote(p scene.Panel) string {
	switch {
	case !draw.Stretched(p):
		return ""
	case s.limits != nil:
		return "The axes have different scales: angles and distances are not true."
	}
	return "The axes have different scales, since at equal ones the points would be a streak: angles are not true. " + draw.StreakAdvice
}

// measured returns the pictures of a figure about distances, which only equal
// scales show truly. If those make the points a streak, a stretched picture comes
// first, to show the gap. fill draws on each, and line is what they should reach.
func (s settings) measured(c *draw.Cloud, view draw.View, toScale scene.Panel, line draw.Line,
	fill func(*scene.Panel),
) (panels []scene.Panel, note string) {
	if !view.Streak(c.Box(view), c.Points.Len()) {
		toScale = s.limits.Apply(toScale)
		fill(&toScale)
		return []scene.Panel{toScale}, s.scaleNote(toScale)
	}
	stretched := s.limits.Apply(c.Panel(view, line))
	stretched.Title, toScale.Title = draw.NotToScale+": the gap", draw.ToScale
	stretched.Aspect, stretched.Weight, toScale.Weight = 1.2, 1.3, 1
	fill(&stretched)
	fill(&toScale)
	return []scene.Panel{stretched, toScale}, "To scale, the points are a streak, so the first picture stretches one axis. " +
		"Only the picture headed “" + draw.ToScale + "” has true distances and angles. " + draw.StreakAdvice
}
