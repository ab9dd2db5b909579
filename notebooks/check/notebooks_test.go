package check_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// These tests join a notebook's cells into one program, as the kernel would, so
// that they can afford many seeds. Package grade's tests use the real tools.

func TestSolutionsPassForEverySeedAndStubsFail(t *testing.T) {
	paths, err := filepath.Glob("../homework/*.ipynb")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no assignments: %v", err)
	}
	for _, path := range paths {
		source, err := nb.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if source.Metadata["novikoff_records"] != nil {
			continue // it is in the one-cell form, and package homework tests its records
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			statedPoints(t, source)
			code := programOf(source)
			solved, untouched := build(t, code), build(t, solution.ReplaceAllString(code, `panic("not implemented")`))
			for _, c := range source.Cells {
				if isTest(c) {
					testCell(t, c, solved, untouched)
				}
			}
		})
	}
}

// statedPoints holds the introduction to the points in the metadata.
func statedPoints(t *testing.T, source *nb.Notebook) {
	var tested, written float64
	for _, c := range source.Cells {
		if isTest(c) {
			tested += points(c)
		} else {
			written += points(c)
		}
	}
	want := fmt.Sprintf("%g points for code and numbers, and %g for written answers", tested, written)
	if !strings.Contains(source.Cells[0].Source, want) {
		t.Errorf("the introduction does not say %q", want)
	}
}

func testCell(t *testing.T, c *nb.Cell, solved, untouched string) {
	id, seeds := c.ID, 1
	if strings.Contains(c.Source, "seed") {
		seeds = 10
	}
	for i := range seeds {
		got := grade(t, exec.Command(solved, id, fmt.Sprint(i*i*i*104729)), i)
		if len(got.records) != len(checkCall.FindAllString(c.Source, -1)) || got.err != nil || got.stderr != "" {
			t.Errorf("%s, seed number %d: the solution gets %+v", id, i, got)
		}
	}
	got := grade(t, exec.Command(untouched, id, "0"), 1)
	if r := got.only(t); r.Passed || !strings.Contains(r.Message, "is not written yet") {
		t.Errorf("%s: the untouched copy gets %+v", id, got)
	}
}

// points reads the metadata itself: package assign would bring the spreadsheet
// library, and its start-up, into each of the hundreds of runs of the test binary.
func points(c *nb.Cell) float64 {
	meta, _ := c.Metadata["nbgrader"].(map[string]any)
	n, _ := strconv.ParseFloat(fmt.Sprint(meta["points"]), 64)
	return n
}

func isTest(c *nb.Cell) bool { return c.Type == nb.Code && points(c) > 0 }

var (
	checkCall   = regexp.MustCompile(`\n(check|hw\d)\.`)
	importBlock = regexp.MustCompile(`(?s)import (\(.*?\)|".*?")`)
	solution    = regexp.MustCompile(`(?s)// BEGIN SOLUTION.*?// END SOLUTION`)
)

// programOf returns, without its imports, a program that takes a test cell's id and a seed.
func programOf(notebook *nb.Notebook) string {
	var declarations, cells strings.Builder
	for _, c := range notebook.Cells {
		if c.Type == nb.Code {
			above, below, _ := strings.Cut(c.Source, "%%\n")
			declarations.WriteString(importBlock.ReplaceAllString(above, "") + "\n")
			if isTest(c) {
				fmt.Fprintf(&cells, "case %q:\n%s\n", c.ID, below)
			}
		}
	}
	return strings.Replace(declarations.String(), "const seed = 0", "var seed, _ = strconv.Atoi(os.Args[2])", 1) +
		"func main() {\nswitch os.Args[1] {\n" + cells.String() + "}\n}\n"
}

func build(t *testing.T, code string) string {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	dir := t.TempDir()
	file, program := filepath.Join(dir, "main.go"), filepath.Join(dir, "cell")
	if err := os.WriteFile(file, []byte("package main\n"+importsOf(code)+code), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", program, file).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func importsOf(code string) (imports string) {
	code = regexp.MustCompile(`//.*`).ReplaceAllString(code, "")
	const module = "github.com/novikoff/novikoff/"
	for _, path := range []string{
		"cmp", "fmt", "math", "math/rand/v2", "os", "slices", "strconv", module + "data", module + "perceptron",
		module + "notebooks/check", module + "notebooks/check/given", module + "notebooks/check/hw5", module + "widgets",
	} {
		if regexp.MustCompile(`\b` + filepath.Base(strings.TrimSuffix(path, "/v2")) + `\.[A-Z]`).MatchString(code) {
			imports += fmt.Sprintf("import %q\n", path)
		}
	}
	return imports
}
