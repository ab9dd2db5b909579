//go:build slow

package homework

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
)

type gradescopeResults struct {
	Score  float64
	Output string
	Tests  []struct {
		Name, Status, Output, Visibility string
		Score                            float64
		Max                              float64 `json:"max_score"`
	}
}

func TestGradescope(t *testing.T) {
	env, homework, root := testenv.GetGo(t), releasedHomework(t, "hw1.ipynb"), t.TempDir()
	in := func(parts ...string) string { return filepath.Join(root, filepath.Join(parts...)) }
	args := []string{"assign", homework, "--out", in("release"), "--one-copy", "--roster", sample("canvas.csv"), "--gradescope"}
	if output, err := env.Command(t, append(args, sample("canvas-plain.zip"))...).CombinedOutput(); err == nil || !strings.Contains(string(output), "will not overwrite") {
		t.Fatalf("another zip was in the way: %s", output)
	}
	for range 2 { // its own may be replaced
		if output := env.Run(t, append(args, in("autograder.zip"))...); !strings.Contains(output, "Autograder Points to 20") {
			t.Fatal(output)
		}
	}
	handIn := setUpGradescope(t, root, 8)
	const zoe, sam = `{"email": "zoe@example.org", "name": "Zoë One", "sid": null}`, `{"email": "s2@example.org"}`
	handout := in("release", "hw1.ipynb")

	r := handIn(sam+","+zoe, "work/mine.ipynb", solved(homework, handout, "s1", ownNumbers...))
	if first := r.Tests[0]; r.Score != 20 || first.Status != "passed" || first.Score != 2 || first.Max != 2 || first.Visibility != "visible" || !strings.Contains(r.Output, "5 more points") {
		t.Errorf("a pair's right work: %+v", r)
	}
	r = handIn(sam, "hw1.ipynb", solved(homework, handout, "s1", append(ownNumbers, "x) <= 0", "x) < 0")...))
	if r.Tests[1].Status != "failed" || !strings.Contains(r.Tests[1].Output, "Likely cause") || r.Tests[3].Score != 0 || !strings.Contains(r.Output, `Your id is "s2"`) {
		t.Errorf("a misconception, and another student's id: %+v", r)
	}
	if r = handIn("", "hw1.pdf", "%PDF"); r.Score != 0 || !strings.Contains(r.Output, "is not a notebook") {
		t.Errorf("no notebook: %+v", r)
	}
}

// setUpGradescope does with root's autograder.zip what Gradescope does, and returns a way to hand in a file.
func setUpGradescope(t *testing.T, root string, tests int) func(users, name, content string) gradescopeResults {
	in := func(parts ...string) string { return filepath.Join(root, filepath.Join(parts...)) }
	archive := must(zip.OpenReader(in("autograder.zip")))
	if err := errors.Join(os.CopyFS(in("source"), archive), archive.Close(), os.Rename(in("source", "run_autograder"), in("run_autograder"))); err != nil {
		t.Fatal(err)
	}
	run := func(cmd *exec.Cmd) {
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, output)
		}
	}
	run(exec.CommandContext(t.Context(), in("source", "setup.sh")))
	return func(users, name, content string) (r gradescopeResults) {
		if err := os.RemoveAll(in("submission")); err != nil {
			t.Fatal(err)
		}
		write(t, in("submission", name), content)
		write(t, in("submission_metadata.json"), `{"users": [`+users+`]}`)
		cmd := exec.CommandContext(t.Context(), in("run_autograder"))
		cmd.Env = []string{"PATH=/usr/bin:/bin"} // and so nothing that setup.sh had
		run(cmd)
		if err := json.Unmarshal(must(os.ReadFile(in("results", "results.json"))), &r); err != nil || len(r.Tests) != tests {
			t.Fatalf("%+v, error %v", r, err)
		}
		return r
	}
}

func TestGradescopeTakesAnExerciseInOneCell(t *testing.T) {
	env, root := testenv.GetGo(t), t.TempDir()
	source := e2e.Notebook(t, root, "own", e2e.Code(`// novikoff:exercise 2
func hinge(score float64) float64 { return max(0, 1-score) }

// novikoff:cases
func hingeCases(r *rand.Rand, try func(score float64) float64) {
	for range 20 {
		try(float64(r.IntN(9) - 4))
	}
}

// novikoff:wrong The hinge starts at 1.
func late(score float64) float64 { return max(0, -score) }`))
	env.Run(t, "assign", source, "--out", filepath.Join(root, "release"), "--gradescope", filepath.Join(root, "autograder.zip"))
	handIn, handout := setUpGradescope(t, root, 1), e2e.Read(t, root, "release", "own.ipynb")
	answered := func(code string) gradescopeResults {
		return handIn(`{"email": "s1@example.org"}`, "own.ipynb", strings.Replace(handout, `panic(\"not implemented\")`, code, 1))
	}
	if r := answered("return math.Max(1-score, 0)"); r.Score != 2 {
		t.Errorf("a right answer: %+v", r)
	}
	if r := answered("return math.Max(-score, 0)"); r.Score != 0 || !strings.Contains(r.Tests[0].Output, "The hinge starts at 1.") {
		t.Errorf("a foreseen mistake: %+v", r)
	}
}
