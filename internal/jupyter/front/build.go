//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// GoNB builds its whole folder, so the program goes into a file there, and GoNB's
// own file holds only a call of it. GoNB so has nothing to remember.
const (
	programFile = "cells.go"
	testFile    = "cells_test.go"
	inputFile   = "0_input.go" // first by name, so that it runs before the cells' variables start
)

// noInput gives a program the end of input at once. GoNB would let it wait for ever.
const noInput = `package main

import novikoffOS "os"

var _ = func() (err error) { novikoffOS.Stdin, err = novikoffOS.Open(novikoffOS.DevNull); return }()
`

var (
	// How GoNB reports the end of a program: on stderr, and as the error.
	ending   = regexp.MustCompile(`^(?:\^C\n)?(?:exit status (\d+)|signal: .*)\n?$`)
	notFound = regexp.MustCompile(`(?:no required module provides|module providing) package ([\w./~+-]*\w)`)
)

func (s stream) isEnding() bool { return s.Name == "stderr" && ending.MatchString(s.Text) }

// Try has GoNB compile and run the program.
func (t *turn) Try(p *notebook.Program) (notebook.Attempt, error) {
	if err := t.outdated(); err != nil {
		return notebook.Attempt{}, err
	}
	if t.tried = true; p.Unresolved() {
		t.askGoimports(t.ctx, p)
	}
	if err := t.write(p); err != nil {
		return notebook.Attempt{}, err
	}
	code := strings.Join(append(t.forProgram, arguments(p.Cell()), notebook.Main), "\n")
	for fetched := false; t.ctx.Err() == nil; fetched = true {
		failure, err := t.send(code, func(piece stream) {
			if !piece.isEnding() {
				t.output.print(piece)
			}
		})
		switch ended := t.output.close(failure != nil); {
		case err != nil || failure == nil:
			return notebook.Attempt{Ending: ended}, err
		case t.ctx.Err() != nil:
		case ending.MatchString(*failure):
			status, _ := strconv.Atoi(cmp.Or(ending.FindStringSubmatch(*failure)[1], "-1"))
			return notebook.Attempt{Status: status, Ending: ended}, nil
		case fetched || t.noAutoGet || !notFound.MatchString(*failure):
			return notebook.Attempt{Complaint: *failure}, nil
		default:
			if err := t.fetch(*failure); err != nil {
				return notebook.Attempt{}, err
			}
		}
	}
	return notebook.Attempt{}, notebook.ErrInterrupted
}

// arguments returns the command that gives the program its arguments, or "". For a
// bare %test they name the cell's own tests, which GoNB cannot see.
func arguments(c notebook.Cell) string {
	if c.Args != "" {
		return "%args " + c.Args
	}
	if !slices.ContainsFunc(c.Commands, isBareTest) || c.Has("%args") {
		return ""
	}
	args, tests := "%args -test.v", []string{}
	for _, d := range c.Decls {
		if d.Kind == cell.Func && len(d.Names) == 1 && testName.MatchString(d.Names[0]) && d.Names[0] != "TestMain" {
			tests = append(tests, "^"+d.Names[0]+"$")
		}
	}
	if strings.Contains(strings.Join(tests, ""), "^Benchmark") {
		args += " -test.bench=."
	}
	return args + " -test.run=" + strings.Join(tests, "|")
}

func isBareTest(c cell.Command) bool { return c.Name() == "%test" && len(c.Args()) == 0 }

var testName = regexp.MustCompile(`^(Test|Benchmark)`)

func (t *turn) write(p *notebook.Program) (err error) {
	source, files := p.Source(), notebook.Batch{p}.Files()
	files[map[bool]string{false: programFile, true: testFile}[p.Cell().Has("%test")]] = source.Text
	if !t.allowInput || !strings.Contains(source.Text, "RequestInput") {
		files[inputFile] = noInput
	}
	for _, name := range []string{programFile, testFile, inputFile} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(t.g.dir, name)))
	}
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(t.g.dir, name), []byte(text), 0o600))
	}
	return err
}

// askGoimports looks for packages that the catalog lacks, such as those of a module that
// the notebook has fetched. What it does not find, the compiler reports.
func (k *kernel) askGoimports(ctx context.Context, p *notebook.Program) {
	cmd := proc.Command(ctx, "goimports", "-srcdir", filepath.Join(k.session.Dir, programFile))
	cmd.Dir, cmd.Stdin = k.session.Dir, strings.NewReader(p.Source().Text)
	if fixed, err := cmd.Output(); err == nil {
		p.UseImportsOf(string(fixed))
	}
}

// fetch gets the modules that the compiler missed. GoNB runs go, so that %env applies.
func (t *turn) fetch(complaint string) error {
	var packages []string
	for _, match := range notFound.FindAllStringSubmatch(complaint, -1) {
		packages = append(packages, match[1])
	}
	printed, err := t.g.quietly(t.ctx, fmt.Sprintf("%%%%script go -C %q get -- %s", t.g.dir, strings.Join(packages, " ")))
	switch reason, _, failed := strings.Cut(printed, "exit status "); {
	case err != nil || t.ctx.Err() != nil || !failed:
		return err
	default:
		return fmt.Errorf("the cell imports %s, which could not be fetched:\n%s", strings.Join(packages, " and "), strings.TrimSpace(reason))
	}
}
