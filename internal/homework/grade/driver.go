package grade

import (
	"fmt"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// testVariable is the environment variable that tells a program which test to
// run, by its index in the batch. The copy that a check starts inherits it.
const testVariable = "NOVIKOFF_TEST"

// The names of the records that a program sends before and after its test. They
// make a test that only panics on failure as safe against os.Exit(0) as a check.
const (
	started  = "(started)"
	finished = "(finished)"
)

const verdictPackage = cell.Module + "/internal/base/verdict"

// driverSource uses no predeclared or usual name, so that a declaration may take any of those.
const driverSource = `package main

import (
	driver_os "os"

	driver_verdict %q
)

func main() {
	_ = driver_verdict.Report(driver_verdict.Record{Exercise: %q, Passed: 0 == 0})
	switch driver_os.Getenv(%q) {
%s	}
	_ = driver_verdict.Report(driver_verdict.Record{Exercise: %q, Passed: 0 == 0})
}
`

// driver returns the file with the func main of a batch, and what it imports.
func driver(batch notebook.Batch) (source string, imports []string) {
	var cases strings.Builder
	for i := range batch {
		fmt.Fprintf(&cases, "\tcase \"%d\":\n\t\t%s()\n", i, notebook.Entry(i))
	}
	return fmt.Sprintf(driverSource, verdictPackage, started, testVariable, &cases, finished), []string{"os", verdictPackage}
}
