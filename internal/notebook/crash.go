package notebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// ErrInterrupted is the error of a cell that its user stopped.
var ErrInterrupted = errors.New("Interrupted.") //nolint:staticcheck // shown as it is

var frame = regexp.MustCompile(`(?m)^\t.*?` + placePattern)

// mostFrames is how many of the cells' lines a panic lists.
const mostFrames = 5

// runError words the end of a program that failed. crash is what [cell.Output.Close]
// returned, and status the exit status, or -1 if the program was killed.
func (p *Program) runError(crash string, status int) error {
	if explained := p.ExplainCrash(crash); explained != "" {
		return errors.New(explained)
	}
	if status < 0 {
		return errors.New("the cell was killed, most likely because it took too much memory")
	}
	if p.Cell().Has("%test") {
		return errors.New("a test failed")
	}
	ended := fmt.Sprintf("the cell ended itself with status %d", status)
	if it := p.startUpThatUses(func(from, name string) bool { return from == "log" && strings.HasPrefix(name, "Fatal") }); it != nil {
		return fmt.Errorf("%s\n%s of %s may be the cause: it runs before the cell's statements", ended, it.title(), p.n.Cells[it.Cell].Name())
	}
	switch checks := p.checks(); {
	case status != 1 || len(checks) == 0:
		return errors.New(ended)
	case len(checks) == 1:
		return fmt.Errorf("%s: the check did not pass", p.place(p.main, checks[0]))
	}
	return fmt.Errorf("%s: a check did not pass", p.Cell().Name())
}

// ExplainCrash words Go's report of a crash: the cause, and then the cells' lines on the
// stack, innermost first. It returns "" if the text has no such report.
func (p *Program) ExplainCrash(report string) string {
	cause, stacks := cell.ReadCrash(report)
	if cause == "fatal error: stack overflow" {
		cause += ": a function calls itself without end"
	}
	// The first goroutine with a line of a cell is the one that failed.
	var spots []spot
	for _, stack := range stacks {
		for _, match := range frame.FindAllStringSubmatch(stack, -1) {
			if at := p.spotIn(match); at.item != nil && !slices.Contains(spots, at) {
				spots = append(spots, at)
			}
		}
		if spots != nil {
			break
		}
	}
	for i, at := range spots {
		if i < mostFrames-1 || i == len(spots)-1 {
			cause += "\n" + strings.TrimSuffix(p.place(at.item, at.line)+": "+p.line(at.item, at.line), ": ")
		}
	}
	if spots != nil {
		if outermost := spots[len(spots)-1].item; outermost.runsFirst() {
			cause += fmt.Sprintf("\nThis happened in %s of %s, before the cell's statements began.", outermost.title(), p.n.Cells[outermost.Cell].Name())
		}
	}
	return renamed.ReplaceAllString(cause, "")
}

// checks returns the lines on which the cell calls a check.
func (p *Program) checks() (lines []int) {
	for _, ref := range p.main.Refs {
		isCheck := ref.Selector == "Check" || cell.IsCheck(p.bound[p.main][ref.Name].path)
		if line := p.main.LineAt(ref.Offset); isCheck && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
