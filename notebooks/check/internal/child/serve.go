//go:build !wasip1

package child

import (
	"encoding/gob"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

const (
	envTurn    = "NOVIKOFF_CHECK_TURN"
	requestsFD = 3
	repliesFD  = 4
)

// A reply answers one request, which is the packed arguments. The first reply
// answers none and only holds Exercise.
type reply struct {
	Exercise string
	Results  []byte
	Args     []byte // as the function left them
	Panic    string
	Where    string
	Limit    string // the limit that the call broke; the child is gone
}

var (
	turn   = takeTurn()
	output = os.Stdout // the student may reassign os.Stdout
)

func takeTurn() int {
	n, _ := strconv.Atoi(os.Getenv(envTurn))
	_ = os.Unsetenv(envTurn)
	return n
}

// Turn returns the number of the check that this process was started to serve,
// counted from 1, or 0 in the process that judges.
func Turn() int { return turn }

// Serve calls f for the judge until the judge has finished, then ends the process.
func Serve(exercise string, f reflect.Value) {
	debug.SetMaxStack(verdict.Stack)
	runtime.GOMAXPROCS(1) // idle threads would spin after each of the many short calls
	requests := gob.NewDecoder(os.NewFile(requestsFD, "requests"))
	dog := newWatchdog(gob.NewEncoder(os.NewFile(repliesFD, "replies")))
	dog.send(reply{Exercise: exercise})
	for {
		var packed []byte
		if requests.Decode(&packed) != nil {
			os.Exit(0)
		}
		args, err := plain.Decode(packed, slices.Collect(f.Type().Ins()))
		if err != nil {
			panic(err)
		}
		_, _ = output.Write([]byte{callMark})
		dog.arm()
		o := call(f, args)
		dog.send(reply{Results: plain.Encode(o.Results), Args: plain.Encode(o.Args), Panic: o.Panic, Where: o.Where})
	}
}
