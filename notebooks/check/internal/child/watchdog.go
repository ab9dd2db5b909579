//go:build !wasip1

package child

import (
	"encoding/gob"
	"os"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/novikoff/novikoff/internal/base/verdict"
)

const replyLimit = 64 << 20

// A watchdog ends the child when a call breaks a limit or the judge is gone.
type watchdog struct {
	mu       sync.Mutex
	replies  *gob.Encoder
	deadline time.Duration // in processor time; 0 between calls
}

func newWatchdog(replies *gob.Encoder) *watchdog {
	dog := &watchdog{replies: replies}
	go dog.watch(os.Getppid())
	return dog
}

func (dog *watchdog) arm() {
	dog.mu.Lock()
	defer dog.mu.Unlock()
	dog.deadline = cpuTime() + Limits.Time
}

func (dog *watchdog) send(r reply) {
	dog.mu.Lock()
	defer dog.mu.Unlock()
	dog.deadline = 0
	if dog.replies.Encode(r) != nil || r.Limit != "" {
		os.Exit(1)
	}
}

func (dog *watchdog) overdue() bool {
	dog.mu.Lock()
	defer dog.mu.Unlock()
	return dog.deadline > 0 && cpuTime() > dog.deadline
}

func (dog *watchdog) watch(judge int) {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		metrics.Read(heap)
		switch {
		case os.Getppid() != judge:
			os.Exit(1)
		case heap[0].Value.Uint64() > verdict.Memory:
			dog.send(reply{Limit: outOfMemory()})
		case dog.overdue():
			dog.send(reply{Limit: stillRunning(Limits.Time)})
		}
	}
}
