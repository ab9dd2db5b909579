//go:build unix

package main

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"syscall"
	"time"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A bench holds what all rows share.
type bench struct {
	ctx         context.Context
	cpu         bool   // whether to count processor time
	interpreter string // set once the peers are installed
	peers       string // their versions
}

const (
	rounds   = 3                      // each side gets this many turns, unless the peer's are long
	turnTime = 300 * time.Millisecond // a turn repeats the work until this has passed
	longTurn = 10 * time.Second
	patience = 10 * time.Minute
)

var began = time.Now()

func (b *bench) clock() time.Duration {
	var usage syscall.Rusage
	if b.cpu && syscall.Getrusage(syscall.RUSAGE_SELF, &usage) == nil {
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return time.Since(began)
}

// turn returns the shortest time that work takes in one turn, in seconds.
func (b *bench) turn(work func()) float64 {
	best := math.Inf(1)
	for end := time.Now().Add(turnTime); time.Now().Before(end); {
		start := b.clock()
		work()
		best = min(best, (b.clock() - start).Seconds())
	}
	return best
}

// best returns the shortest time that work takes in all rounds.
func (b *bench) best(work func()) float64 {
	best := math.Inf(1)
	for range rounds {
		best = min(best, b.turn(work))
	}
	return best
}

// race lets ours and the peer take turns, so that both meet the same machine, and returns the best of each.
func (b *bench) race(ours func(), p *peer, limit time.Duration) (seconds float64, theirs reply, err error) {
	seconds, theirs.Seconds = math.Inf(1), math.Inf(1)
	for round := 0; round < rounds && (round == 0 || theirs.Seconds < longTurn.Seconds()); round++ {
		seconds = min(seconds, b.turn(ours))
		for end := time.Now().Add(turnTime); time.Now().Before(end); {
			r, err := p.once(limit)
			if err != nil {
				return seconds, theirs, err
			}
			if r.Seconds < theirs.Seconds {
				theirs = r
			}
		}
	}
	return seconds, theirs, nil
}

// useCores limits Go, its garbage collector included, to so many cores until restore is called.
func useCores(cores int) (restore func()) {
	before := runtime.GOMAXPROCS(cores)
	return func() { runtime.GOMAXPROCS(before) }
}

// allocated returns the bytes that one call of work allocates, which bounds the memory that it needs.
func allocated(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// scaled writes v in the largest of the units, each a thousand times the last, that leaves it at 1 or more.
func scaled(v float64, units ...string) string {
	for len(units) > 1 && v >= 999.5 {
		v, units = v/1000, units[1:]
	}
	return phrase.Digits(v, 3) + " " + units[0]
}

func showTime(seconds float64) string { return scaled(seconds*1e6, "µs", "ms", "s") }

func showBytes(bytes float64) string { return scaled(bytes, "B", "KB", "MB", "GB") }

func showSize(n, dim int) string {
	return phrase.Whole(float64(n)) + " × " + phrase.Whole(float64(dim))
}

func showRatio(ratio float64) string {
	if ratio >= 100 {
		return phrase.Whole(math.Floor(ratio)) + "×"
	}
	return fmt.Sprintf("%.1f×", math.Floor(10*ratio)/10)
}
