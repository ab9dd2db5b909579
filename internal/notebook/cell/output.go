package cell

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// What one cell may show. More would freeze the browser's tab, and with it the
// work that is not yet saved.
const (
	MaxText         = 1_000_000  // bytes printed, the note about the limit included
	MaxLines        = 10_000     // JupyterLab lays all of them out again whenever more arrive
	MaxDisplays     = 500        // figures and the like
	MaxDisplayBytes = 20_000_000 // about 40 figures, as each brings its scripts
)

const (
	textNote = "\n[The output stops here, at the limit of 1 MB or 10,000 lines for a cell. If the cell is still running, Interrupt (■) stops it.]\n"
	// mostCrash bounds what is held back in case it is the report of a crash.
	mostCrash = 256 << 10
	// keptStart is how much of the text is searched for signs of a mistake.
	keptStart = 16 << 10
)

var displayNote = fmt.Sprintf("\n[No more figures are shown: the limit for a cell is %d, or %d MB. If the cell is still running, Interrupt (■) stops it.]\n",
	MaxDisplays, MaxDisplayBytes/1_000_000)

// An Output passes on what one cell prints, up to the limits. It holds back Go's
// report of a crash, for package notebook to reword.
type Output struct {
	// Emit receives the text. The notes go to stdout, since nbgrader fails a cell for any stderr.
	Emit func(stream, text string)

	printed, lines, displays, displayed int
	full, displaysFull                  bool
	ending                              Ending
	held                                string
}

// Pause returns how long to gather text before passing more of it to JupyterLab. That
// grows with what has been printed, since JupyterLab draws all of it again each time.
func (o *Output) Pause() time.Duration {
	if o.full {
		return 0
	}
	return min(50*time.Millisecond+time.Duration(o.printed)*10*time.Microsecond, 3*time.Second)
}

// Write takes a piece of "stdout" or "stderr".
func (o *Output) Write(stream, text string) {
	if stream != "stderr" {
		o.pass(stream, text)
		return
	}
	if !traceStart.MatchString(o.held) && len(o.held) > mostCrash {
		o.release()
	}
	if o.held == "" {
		at := crashStart.FindStringIndex(text)
		if at == nil {
			o.pass(stream, text)
			return
		}
		o.pass(stream, text[:at[0]])
		text = text[at[0]:]
	}
	if len(o.held) <= mostCrash {
		o.held += text
	}
}

func (o *Output) pass(stream, text string) {
	if o.full || text == "" {
		return
	}
	room := MaxText - len(textNote) - len(displayNote) - o.printed
	for i := 0; i < min(room, len(text)); i++ {
		if o.lines == MaxLines {
			room = i
		} else if text[i] == '\n' {
			o.lines++
		}
	}
	if o.full = len(text) > room; o.full {
		text = strings.ToValidUTF8(text[:room], "")
	}
	if o.printed += len(text); text != "" {
		o.Emit(stream, text)
		o.ending.Start += text[:min(len(text), keptStart-len(o.ending.Start))]
		o.ending.MidLine = !strings.HasSuffix(text, "\n")
	}
	if o.full {
		o.Emit("stdout", textNote)
	}
}

func (o *Output) release() {
	o.pass("stderr", o.held)
	o.held = ""
}

// Display reports whether a figure of that many bytes may still be shown.
func (o *Output) Display(size int) bool {
	o.displays, o.displayed = o.displays+1, o.displayed+size
	if !o.displaysFull && (o.displays > MaxDisplays || o.displayed > MaxDisplayBytes) {
		o.displaysFull = true
		o.Emit("stdout", displayNote)
	}
	return !o.displaysFull
}

// An Ending is what the output of a program that has ended says about it.
type Ending struct {
	Crash   string // Go's report of a crash, if it failed with one
	Start   string // the beginning of what it printed
	MidLine bool   // what it printed does not end with a new line
}

// Close ends the output of a program. Whatever was held back and is no report of a crash is passed on.
func (o *Output) Close(failed bool) Ending {
	if failed && crashCause.MatchString(o.held) {
		// What the program itself printed may have looked like the start of a report.
		for {
			next := crashStart.FindStringIndex(o.held[1:])
			trace := traceStart.FindStringIndex(o.held)
			if next == nil || trace == nil || next[0] > trace[0] || o.held[next[0]] != '\n' || strings.HasPrefix(o.held, "runtime:") {
				break
			}
			o.pass("stderr", o.held[:next[0]+1])
			o.held = o.held[next[0]+1:]
		}
		o.ending.Crash, o.held = o.held, ""
	}
	o.release()
	return o.ending
}

var (
	crashStart = regexp.MustCompile(`panic: |fatal error: |runtime: goroutine stack exceeds`)
	crashCause = regexp.MustCompile(`(?s)(panic: |fatal error: )(.*?)\n+(\[signal |goroutine \d|runtime stack:)`)
	traceStart = regexp.MustCompile(`(?m)^goroutine \d+ .*:$`)
)

// ReadCrash splits Go's report of a crash into its cause and each goroutine's stack.
// The cause is "" if the text is no such report.
func ReadCrash(report string) (cause string, stacks []string) {
	if match := crashCause.FindStringSubmatch(report); match != nil {
		return match[1] + match[2], traceStart.Split(report, -1)[1:]
	}
	return "", nil
}
