package check_test

import (
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/notebooks/check"
	"github.com/novikoff/novikoff/notebooks/check/internal/child"
)

// after makes a right answer that first does something else.
func after(act func(x vec)) func() {
	return scoring(func(w vec, b float64, x vec) float64 {
		s := dot(w, x) + b
		act(x)
		return s
	})
}

// hurried shortens a limit for one cell, so that its test need not wait.
func hurried(limit *time.Duration, cell func()) func() {
	return func() {
		*limit = 200 * time.Millisecond
		cell()
	}
}

func descend(n int) int {
	if n < 0 {
		return 0
	}
	return descend(n+1) + 1
}

var unruly = []struct {
	name, says string
	passes     bool
	check      func()
}{
	{"logs", "right on all 227 cases", true, after(func(x vec) { log.Println(x) })},
	{"prints a lot", "right on all", true, after(func(vec) { fmt.Println(strings.Repeat("✓ ", 5000)) })},
	{"closes stdout", "right on all", true, after(func(vec) { _ = os.Stdout.Close() })},
	{"appends to its input", "right on all", true, after(func(x vec) { _ = append(x, 1) })},
	{"reads stdin", "right on all", true, after(func(vec) { _, _ = fmt.Scanln() })},
	{"sees no channel", "right on all", true, after(func(vec) {
		for _, name := range []string{"NOVIKOFF_CHANNEL", "NOVIKOFF_CASES", "NOVIKOFF_CHECK_TURN"} {
			if os.Getenv(name) != "" {
				panic(name)
			}
		}
	})},
	{"stub", "is not written yet", false, after(func(vec) { panic("not implemented") })},
	{"index", "index out of range [1] with length 1", false, after(func(x vec) { x[0] = x[len(x)] })},
	{"prints, then panics", "printed   at [", false, after(func(x vec) { fmt.Println("at", x); panic(nil) })},
	{"panics on large input", "panicked", false, after(func(x vec) { _ = [4]int{}[len(x)] })},
	{"panics in a goroutine", "crashed: panic: aside", false, after(func(vec) {
		go panic("aside")
		time.Sleep(time.Hour)
	})},
	{"Goexit", "Goexit", false, after(func(vec) { runtime.Goexit() })},
	{"exits with 0", "ended the program (exit status 0)", false, after(func(vec) { os.Exit(0) })},
	{"log.Fatal", "ended the program (exit status 1)", false, after(func(vec) { log.Fatal("no") })},
	{"changes its input", "left as   x = [", false, after(func(x vec) { x[0]++ })},
	{"recurses", "overflowed the stack", false, after(func(vec) { fmt.Println(descend(0)) })},
	{"loops", "was still running after 0.2 s", false, hurried(&child.Limits.Time, after(func(vec) {
		for n := 0; n >= 0; n %= 7 {
			n++
		}
	}))},
	{"prints for ever", "again\n             …", false, hurried(&child.Limits.Time, after(func(vec) {
		for {
			fmt.Println("again")
		}
	}))},
	{"hoards", "over 512 MB", false, after(func(vec) {
		hoard := make([]byte, 600<<20)
		time.Sleep(time.Hour)
		runtime.KeepAlive(hoard)
	})},
	{"sleeps", "was still running after 0.2 s. Look for a wait", false, hurried(&child.Limits.Wait, after(func(vec) { time.Sleep(time.Hour) }))},
	{"exits under a judge", "ended the program", false, func() {
		check.Gate(func() (vec, float64) { os.Exit(0); return nil, 0 })
	}},
	{"changes its input under a judge", "changed its input", false, func() {
		check.Phi(func(x vec) vec { x[0]++; return x })
	}},
}

func init() {
	for _, u := range unruly {
		cells[u.name] = u.check
	}
	cells["three checks"] = func() {
		fmt.Println("before")
		check.Update(update)
		check.Update(update, check.Cases(5))
		check.Update(updateByError)
		fmt.Println("after")
	}
	cells["wrong in three dimensions"] = scoring(func(w vec, b float64, x vec) float64 {
		if len(x) < 3 {
			return dot(w, x) + b
		}
		return math.NaN()
	})
}

func TestUnrulyAnswersGetTheirVerdict(t *testing.T) {
	t.Parallel()
	for _, u := range unruly {
		t.Run(u.name, func(t *testing.T) {
			t.Parallel()
			r := runCell(t, u.name, 1).only(t)
			if r.Passed != u.passes || !strings.Contains(r.Message, u.says) || len(r.Message) > 2000 {
				t.Errorf("passed is %v, want %v and %q in:\n%s", r.Passed, u.passes, u.says, r.Message)
			}
			t.Log("\n" + r.Message)
		})
	}
}

func TestEachCheckOfACellRunsItsOwnFunction(t *testing.T) {
	got := runCell(t, "three checks", 0)
	if r := got.records; len(r) != 3 || !r[0].Passed || !r[1].Passed || r[2].Passed || got.err == nil {
		t.Errorf("want two passes and a failure, got %+v", got)
	}
	if strings.Count(got.stdout, "before") != 1 || strings.Contains(got.stdout, "after") {
		t.Errorf("the cell must print once, and end at the failure:\n%s", got.stdout)
	}
}

func TestTheGradersSeedChangesTheCases(t *testing.T) {
	message := func(cases int) string { return runCell(t, "wrong in three dimensions", cases).only(t).Message }
	if first, again, other := message(1), message(1), message(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 gave:\n%s\n%s\n%s", first, again, other)
	}
}

func TestAFailureShowsTheSmallestInput(t *testing.T) {
	const want = `
   input     w = [0], b = 0, x = [0], y = 1, eta = 1
   expected  w = [0], b = 1
   got       w = [0], b = 0

Likely cause: < 0 for ≤ 0.
`
	if got := runCell(t, "update/strict", 0).only(t).Message; !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestANumberIsNotGivenAway(t *testing.T) {
	got := runCell(t, "twoPoints/half the gap", 0).only(t).Message
	if strings.Contains(got, "expected") || !strings.Contains(got, "Right: r. Wrong: gamma, bound.") {
		t.Errorf("got:\n%s", got)
	}
}
