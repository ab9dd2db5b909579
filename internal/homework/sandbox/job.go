package sandbox

import (
	"time"

	"github.com/novikoff/novikoff/internal/base/verdict"
)

const (
	// ClockFactor is how many times its processor time a job may wait, or take on
	// the clock where processor time is not counted.
	ClockFactor = 3

	// SourceFolder is where a confined program finds [Job.Source].
	SourceFolder  = "/source"
	workingFolder = "/scratch"
)

// Limits hold for one job. A confined one also has [verdict.Memory] bytes of memory.
type Limits struct {
	Time   time.Duration // the processor time that an ordinary program would get
	Call   time.Duration // the same for one call of an answer by a check; 0 for [verdict.CallTime]
	Output int           // bytes of standard output and error
	Disk   int64         // bytes written to files
	Files  int           // files and folders made, and those open at once
}

// A Job is one run of a program. Its paths lie in folders from [Box.Folder].
type Job struct {
	Env    []string
	Cases  int      // the seed of the checks' cases
	Source string   // a folder that is shown read-only, so that a check can quote a line
	Data   []string // files shown read-only in the working folder, which is otherwise empty
	Limits Limits
}

// A Limit names the limit that a job broke.
type Limit string

// The limits.
const (
	Time   Limit = "time"
	Memory Limit = "memory"
	Output Limit = "output"
	Size   Limit = "size" // the program could not be made ready to run
)

func (l Limit) Error() string { return "over the limit on " + string(l) }

// A Result is how a job ended.
type Result struct {
	Status  int    // exit status
	Broke   Limit  // "" if it ended by itself
	Output  string // standard output and error; the middle of a long one is left out
	Records []verdict.Record
	Looped  bool // a check's call of the answer had to be stopped, as it did not end
}
