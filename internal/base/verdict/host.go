package verdict

import "fmt"

const (
	// HostModule is the module from which a WebAssembly program imports enter, leave and report.
	HostModule = "novikoff"
	// HeldBytes is how much of a call's output the host keeps.
	HeldBytes = 4096
)

// An Ending says why a call did not return. The zero value says that it did.
type Ending struct {
	How    string
	Number int
}

// The values of [Ending.How]. Number is the exit status, or the limit in seconds.
const (
	Exited     = "exit"
	Overflowed = "stack" // the host's own stack
	Looped     = "time"
	Waited     = "wait"  // it was late on the clock, but not in processor time
	Flooded    = "flood" // it printed more often than an ordinary program can in CallTime
	Slow       = "slow"  // all calls together were late
)

// String returns the text that the host's enter gives, such as "exit 3".
func (e Ending) String() string { return fmt.Sprintf("%s %d", e.How, e.Number) }
