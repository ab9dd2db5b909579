package check_test

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/notebooks/check/internal/child"
)

// A check ends its process and starts it again, so each one under test runs in a
// copy of the test binary that acts as the cell named by its argument.
const cellFlag = "-cell"

// cells holds the bodies of those cells by name. Test files fill it as they load.
var cells = map[string]func(){}

// cellVariable names the cell for a copy in the sandbox, which takes no arguments.
const cellVariable = "CHECK_TEST_CELL"

func TestMain(m *testing.M) {
	serveIfSandbox()
	if cell := cells[os.Getenv(cellVariable)]; cell != nil {
		cell()
		return
	}
	if len(os.Args) == 3 && os.Args[1] == cellFlag {
		maps.Copy(cells, keyCells)
		cells[os.Args[2]]()
		return
	}
	if child.Turn() != 0 { // the second copy of an Example needs no tests, and must leave go test's log alone
		os.Args = slices.DeleteFunc(os.Args, func(arg string) bool { return strings.HasPrefix(arg, "-test.testlogfile") })
		os.Args = append(os.Args, "-test.skip=^Test")
	}
	m.Run()
}

// A result is all that a cell's run shows, to a student and to the grader.
type result struct {
	stdout, stderr string
	err            error
	records        []verdict.Record
}

func runCell(t *testing.T, name string, cases int) result {
	t.Helper()
	return grade(t, exec.Command(os.Args[0], cellFlag, name), cases)
}

// only returns the one record, once it has made sure that nbgrader, which sees
// only the exit status and stderr, would give the same mark.
func (r result) only(t *testing.T) verdict.Record {
	t.Helper()
	if len(r.records) != 1 {
		t.Fatalf("want one record, got %+v", r)
	}
	record := r.records[0]
	if record.Passed != (r.err == nil) || r.stderr != "" || r.stdout != record.Message+"\n" {
		t.Fatalf("the cell's output and its record disagree: %+v", r)
	}
	return record
}

// An answer is a student's attempt and what the check must say about it.
type answer struct {
	name, diagnosis string
	check           func()
}

// What an answer's diagnosis may be, besides the name of a misconception.
const (
	right      = "right"
	unknown    = ""
	convention = "convention: "
)

func register(answers ...answer) []answer {
	for _, a := range answers {
		if cells[a.name] != nil {
			panic("two answers are named " + a.name)
		}
		cells[a.name] = a.check
	}
	return answers
}

// expectDiagnoses runs each answer on the visible cases and on a grader's.
func expectDiagnoses(t *testing.T, answers []answer) {
	for _, a := range answers {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			for _, cases := range []int{0, 20240229} {
				if cases != 0 && testing.Short() {
					break
				}
				r := runCell(t, a.name, cases).only(t)
				got := r.Misconception
				if r.Passed {
					got = right
				}
				if r.Convention != "" {
					got += convention + r.Convention
				}
				if got != a.diagnosis {
					t.Errorf("diagnosis %q, want %q\n%s", got, a.diagnosis, r.Message)
				}
				if cases == 0 {
					t.Log("\n" + r.Message)
				}
			}
		})
	}
}
