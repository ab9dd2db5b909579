package browsertest

import (
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Finger touches a place, rests there for a pause, moves to each of some offsets
// from it, and lifts. The events carry their own times, so a busy machine adds no pause.
func (p *Page) Finger(at Point, pause time.Duration, offsets ...Point) {
	p.t.Helper()
	clock := time.Now().Add(-pause)
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		clock = clock.Add(30 * time.Millisecond)
		_, err := chromedp.Call(p.Context(), input.DispatchTouchEvent, input.DispatchTouchEventParams{
			Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...), Timestamp: input.TimeSinceEpoch(float64(clock.UnixMilli()) / 1000),
		})
		if err != nil {
			p.t.Fatalf("touching %v: %v", at, err)
		}
		p.Settle()
	}
	touch("touchStart", &input.TouchPoint{X: at.X, Y: at.Y})
	clock = clock.Add(pause)
	for _, by := range offsets {
		touch("touchMove", &input.TouchPoint{X: at.X + by.X, Y: at.Y + by.Y})
	}
	touch("touchEnd")
}
