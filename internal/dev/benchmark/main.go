//go:build unix

// Benchmark times Novikoff against scikit-learn and Clarabel on the same data, checks that the
// answers agree, and prints Markdown tables. docs/performance.md gives the method.
//
//	go run ./internal/dev/benchmark [-rows REGEXP] [-list] [-cpu]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// A row is one line of a table.
type row struct {
	name    string
	measure func(b *bench) (cells []string, err error)
}

// A table is the rows that share their columns.
type table struct {
	title   string
	columns []string
	rows    []row
}

func allTables() []table {
	return []table{trainingTable(), bandTable(), guaranteeTable(), wideTable(), tallTable(), pocketTable(), trialsTable(), sparseTable(), scaleTable()}
}

func main() {
	pattern := flag.String("rows", "", "measure only the rows whose names match this regular expression")
	list := flag.Bool("list", false, "print the names of the rows, and measure nothing")
	cpu := flag.Bool("cpu", false, "compare processor time instead of elapsed time, for a busy machine")
	flag.Parse()
	tables, err := choose(allTables(), *pattern)
	if err != nil || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "benchmark:", errors.Join(err, errors.New("pick rows with -rows; -list names them")))
		os.Exit(2)
	}
	if *list {
		for _, t := range tables {
			for _, r := range t.rows {
				fmt.Println(r.name)
			}
		}
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	if err := run(&bench{ctx: ctx, cpu: *cpu}, tables); err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
}

func choose(tables []table, pattern string) ([]table, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	for i := range tables {
		tables[i].rows = slices.DeleteFunc(tables[i].rows, func(r row) bool { return !wanted.MatchString(r.name) })
	}
	if tables = slices.DeleteFunc(tables, func(t table) bool { return len(t.rows) == 0 }); len(tables) == 0 {
		return nil, fmt.Errorf("no row matches %q", pattern)
	}
	return tables, nil
}

// run prints each row as soon as it is measured.
func run(b *bench, tables []table) error {
	for _, t := range tables {
		fmt.Printf("### %s\n\n", t.title)
		printCells(t.columns)
		printCells(slices.Repeat([]string{"---"}, len(t.columns)))
		for _, r := range t.rows {
			cells, err := r.measure(b)
			if b.ctx.Err() != nil {
				return errors.New("interrupted")
			}
			if err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
			printCells(cells)
			debug.FreeOSMemory()
		}
		fmt.Println()
	}
	fmt.Println(b.describe())
	return nil
}

func printCells(cells []string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// describe says what the figures were measured with.
func (b *bench) describe() string {
	parts := []string{"Elapsed time", runtime.GOOS + "/" + runtime.GOARCH, fmt.Sprint(runtime.NumCPU(), " cores"), runtime.Version()}
	if b.cpu {
		parts[0] = "Processor time"
	}
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if model := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); model != nil {
		parts[1] += " on " + string(model[1])
	}
	if b.peers != "" {
		parts = append(parts, b.peers)
	}
	return strings.Join(parts, "; ") + "."
}
