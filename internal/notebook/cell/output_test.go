package cell_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

func TestOutputStopsAtTheLimits(t *testing.T) {
	var all strings.Builder
	output := cell.Output{Emit: func(_, text string) { all.WriteString(text) }}
	shown := 0
	for i := range cell.MaxText {
		if output.Write("stdout", "γγγ "); i < 2*cell.MaxDisplays && output.Display(10) {
			shown++
		}
	}
	output.Write("stderr", "panic: late\n\ngoroutine 1 [running]:\n")
	text := all.String()
	if len(text) > cell.MaxText || len(text) < cell.MaxText-1000 || text != strings.ToValidUTF8(text, "") || shown != cell.MaxDisplays {
		t.Errorf("%d bytes and %d figures", len(text), shown)
	}
	for _, note := range []string{"limit of 1 MB", fmt.Sprint("the limit for a cell is ", cell.MaxDisplays)} {
		if strings.Count(text, note) != 1 {
			t.Errorf("want %q once", note)
		}
	}
	if crash := output.Close(true).Crash; !strings.HasPrefix(crash, "panic: late") {
		t.Errorf("a panic after the limit gave %q", crash)
	}
}

func TestOutputStopsAfterSoManyLines(t *testing.T) {
	for lines, wantNote := range map[int]bool{cell.MaxLines: false, cell.MaxLines + 1: true} {
		all := ""
		output := cell.Output{Emit: func(_, text string) { all += text }}
		output.Write("stdout", "x\n")
		output.Write("stderr", strings.Repeat("x\n", lines-1))
		if strings.Count(all, "x\n") != cell.MaxLines || strings.Contains(all, "10,000 lines") != wantNote {
			t.Errorf("%d lines gave %d bytes that end in %q", lines, len(all), all[len(all)-100:])
		}
	}
}
