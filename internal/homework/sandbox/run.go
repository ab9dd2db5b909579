package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/sys"

	"github.com/novikoff/novikoff/internal/base/verdict"
)

const (
	// floodWrites is more than an ordinary program can make in [verdict.CallTime].
	floodWrites = 2_000_000
	recordBytes = 1 << 20 // for all of a run's records
)

// A run is one instance of the program, and its host as package verdict describes it.
type run struct {
	request
	lock    *sync.Mutex // shared with the watchdog
	began   time.Duration
	slept   time.Duration
	output  transcript
	records []verdict.Record
	room    int // for further records
	marks   []byte
	calls   int
	call    *call // nil between calls
}

// A call is one of the student's function, by a check.
type call struct {
	began, slept time.Duration
	printed      []byte
	writes       int
}

// A callLimit is the error of a call that broke one.
type callLimit struct{ verdict.Ending }

func (l callLimit) Error() string { return l.String() }

func overTime(how string, limit time.Duration) error {
	return callLimit{verdict.Ending{How: how, Number: int(limit.Seconds())}}
}

// A fault is an error that is not the program's doing.
type fault struct{ error }

// newRun's run stops its program by a panic, which wazero returns as an error.
func newRun(q request, lock *sync.Mutex) *run {
	output := transcript{limit: q.Limits.Output, overflow: func() { panic(Output) }}
	return &run{request: q, lock: lock, began: processorTime(), output: output, room: recordBytes}
}

func (r *run) execute(runtime wazero.Runtime, compiled wazero.CompiledModule) error {
	memory, err := reserve(verdict.Memory)
	if err != nil {
		return fault{err}
	}
	defer release(memory)
	mounts := wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(newScratch(r.Scratch, r.Data, r.Limits), workingFolder)
	if r.Source != "" {
		source, err := os.OpenRoot(r.Source)
		if err != nil {
			return fault{err}
		}
		defer func() { _ = source.Close() }()
		mounts = mounts.WithFSMount(source.FS(), SourceFolder)
	}
	start := time.Now()
	elapsed := func() time.Duration { return 1 + time.Since(start)/verdict.Slowdown + r.slept }
	config := wazero.NewModuleConfig().WithName("").WithArgs("program").WithFSConfig(mounts).
		WithStdout(r).WithStderr(r).WithRandSource(rand.Reader).
		WithNanosleep(r.sleep).WithNanotime(func() int64 { return int64(elapsed()) }, 1).
		WithWalltime(func() (int64, int32) {
			now := start.Add(elapsed())
			return now.Unix(), int32(now.Nanosecond())
		}, 1).
		WithEnv("PWD", workingFolder).WithEnv("HOME", workingFolder).WithEnv("TMPDIR", workingFolder).
		WithEnv(verdict.EnvCases, strconv.Itoa(r.Cases)).
		// Most tests then end before their first collection, yet garbage alone cannot fill the memory.
		WithEnv("GOGC", "1000").WithEnv("GOMEMLIMIT", strconv.Itoa(verdict.Memory/2))
	for _, variable := range r.Env {
		name, value, _ := strings.Cut(variable, "=")
		config = config.WithEnv(name, value)
	}
	ctx := experimental.WithMemoryAllocator(context.Background(), linearMemory(memory))
	instance, err := runtime.InstantiateModule(ctx, compiled, config)
	if err == nil {
		_ = instance.Close(ctx)
	}
	r.marks = slices.Clone(memory[marksAt:][:marksSize])
	return err
}

// linearMemory is reserved whole, so growing copies nothing, and only the pages in use are resident.
type linearMemory []byte

func (m linearMemory) Allocate(_, _ uint64) experimental.LinearMemory { return m }
func (m linearMemory) Reallocate(size uint64) []byte                  { return m[:size] }
func (linearMemory) Free()                                            {}

// Write takes the program's standard output and error.
func (r *run) Write(p []byte) (int, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	c := r.call
	if c == nil {
		return r.output.Write(p)
	}
	c.printed = append(c.printed, p[:min(len(p), verdict.HeldBytes-len(c.printed))]...)
	if c.writes++; c.writes > floodWrites {
		panic(callLimit{verdict.Ending{How: verdict.Flooded}})
	}
	return len(p), nil
}

// sleep moves the program's clock on, and takes no real time.
func (r *run) sleep(nanoseconds int64) {
	const longest = 1000 * time.Hour // keeps the sums from overflowing
	r.slept += min(time.Duration(nanoseconds), longest)
	switch {
	case r.call != nil && r.slept-r.call.slept > verdict.CallWait:
		panic(overTime(verdict.Waited, verdict.CallWait))
	case r.slept > ClockFactor*r.Limits.Time:
		panic(Time)
	}
}

func (r *run) enter() []byte {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.calls++
	earlier, stopped := r.Stopped[r.calls]
	r.call = &call{began: processorTime(), slept: r.slept, printed: earlier.Printed}
	if !stopped {
		return nil
	}
	return []byte(earlier.Ending.String())
}

func (r *run) leave() (printed []byte) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.call != nil {
		printed, r.call = r.call.printed, nil
	}
	return printed
}

func (r *run) report(text []byte) {
	r.lock.Lock()
	defer r.lock.Unlock()
	var record verdict.Record
	if r.room -= len(text); r.room >= 0 && json.Unmarshal(text, &record) == nil {
		r.records = append(r.records, record)
	}
}

// overLimit returns the limit that the program has broken while computing, or nil.
func (r *run) overLimit() error {
	callTime := verdict.Slowdown * cmp.Or(r.Limits.Call, verdict.CallTime)
	switch now := processorTime(); {
	case r.call != nil && now-r.call.began > callTime:
		return overTime(verdict.Looped, callTime)
	case now-r.began > verdict.Slowdown*r.Limits.Time:
		return Time
	case heapBytes() > hostHeap:
		return Memory
	}
	return nil
}

// conclude says how the run went, given why it ended.
func (r *run) conclude(why error) reply {
	const crashed = 2 // the status with which Go's runtime exits
	result := Result{Output: r.output.String(), Records: r.records}
	for _, call := range r.Stopped {
		result.Looped = result.Looped || call.Ending.How == verdict.Looped || call.Ending.How == verdict.Flooded
	}
	ending := verdict.Ending{How: verdict.Exited}
	var (
		exit   *sys.ExitError
		broken callLimit
		ours   fault
	)
	switch {
	case why == nil:
	case errors.As(why, &ours):
		return reply{Fault: ours.Error()}
	case errors.As(why, &result.Broke):
		return reply{Result: result}
	case errors.As(why, &broken):
		ending, result.Broke = broken.Ending, Time
	case errors.As(why, &exit):
		result.Status = int(int32(exit.ExitCode()))
		ending.Number = result.Status
		if result.Status == crashed && strings.Contains(result.Output, "fatal error: out of memory") {
			result.Broke, result.Output = Memory, ""
		}
	default:
		trap, _, _ := strings.Cut(why.Error(), "\n")
		ending.How = "trap"
		if strings.Contains(trap, "stack overflow") {
			ending.How, trap = verdict.Overflowed, "stack overflow. Does a function call itself without end?"
		}
		result.Status, result.Output = crashed, result.Output+"fatal error: "+trap
	}
	if r.call == nil {
		return reply{Result: result}
	}
	return reply{Result: result, Stopped: &stoppedCall{r.calls, ending, r.call.printed}}
}
