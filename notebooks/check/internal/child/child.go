// Package child calls a student's function so that nothing it does can end, stall
// or silence the check.
//
// On an operating system it does so in a second copy of the cell's program. Both
// copies run main. The first calls [Start] when it reaches its nth check. The
// second, for which [Turn] is n, passes over earlier checks and calls [Serve].
//
// WebAssembly has no second process. There the program's host watches each call,
// as package verdict describes.
package child

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/verdict"
)

// Limits hold for one call on an operating system. Tests shorten them.
var Limits = struct{ Time, Wait time.Duration }{verdict.CallTime, verdict.CallWait}

// An Outcome is what became of one call. Either Results, Panic or Stopped is set.
type Outcome struct {
	Results []reflect.Value
	Args    []reflect.Value // the arguments as the function left them
	Panic   string          // "panic: …"; the child takes further calls
	Where   string          // the place of the panic, if known
	Stopped string          // why the child is gone, worded to follow the function's name
	call    int
}

// call calls f, on a goroutine of its own because runtime.Goexit cannot be recovered from.
func call(f reflect.Value, args []reflect.Value) Outcome {
	done := make(chan Outcome)
	go func() {
		o := Outcome{Panic: "runtime.Goexit was called"}
		defer func() {
			if cause := recover(); cause != nil {
				o = Outcome{Panic: fmt.Sprintf("%.300s", "panic: "+fmt.Sprint(cause)), Where: panicSite()}
			}
			done <- o
		}()
		o = Outcome{Results: f.Call(args), Args: args}
	}()
	return <-done
}

// panicSite names the innermost function of the notebook on the stack and quotes
// its line, since line numbers refer to a generated file that the student never sees.
func panicSite() string {
	stack := make([]uintptr, 64)
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack)])
	for {
		frame, more := frames.Next()
		if name, ok := strings.CutPrefix(frame.Function, "main."); ok {
			source, _ := os.ReadFile(frame.File)
			if lines := strings.Split(string(source), "\n"); frame.Line >= 1 && frame.Line <= len(lines) {
				return fmt.Sprintf("%s, at: %.200s", name, strings.TrimSpace(lines[frame.Line-1]))
			}
			return name
		}
		if !more {
			return ""
		}
	}
}
