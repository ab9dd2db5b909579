package child

import (
	"fmt"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/verdict"
)

// Why a call did not return, worded to follow the function's name.

const overflowed = "overflowed the stack. Does a function call itself without end?"

func stillRunning(after time.Duration) string {
	return fmt.Sprintf("was still running after %.3g s. Look for a loop that never ends.", after.Seconds())
}

func stillWaiting(after time.Duration) string {
	return fmt.Sprintf("was still running after %.3g s. Look for a wait, or a loop that never ends.", after.Seconds())
}

func tooSlow(limit time.Duration) string {
	return fmt.Sprintf("is too slow: the check ran out of its %.0f s.", limit.Seconds())
}

func outOfMemory() string {
	return fmt.Sprintf("took over %d MB of memory. Does a loop append without end?", verdict.Memory>>20)
}

// exited explains the end of the program that printed t.
func (t *transcript) exited(status int) string {
	if t.crash == "" {
		return fmt.Sprintf("ended the program (exit status %d). It must return, not call os.Exit or log.Fatal.", status)
	}
	t.calls = nil // the runtime's trace would bury the message
	switch {
	case strings.Contains(t.crash, "stack overflow"):
		return overflowed
	case strings.Contains(t.crash, "out of memory"):
		return outOfMemory()
	case strings.Contains(t.crash, "deadlock"):
		return "can never finish. Look for a wait, or a loop that never ends."
	}
	return "crashed: " + t.crash
}
