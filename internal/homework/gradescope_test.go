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
	handIn := func(users, name, content string) (r gradescopeResults) {
		if err := os.RemoveAll(in("submission")); err != nil {
			t.Fatal(err)
		}
		write(t, in("submission", name), content)
		write(t, in("submission_metadata.json"), `{"users": [`+users+`]}`)
		cmd := exec.CommandContext(t.Context(), in("run_autograder"))
		cmd.Env = []string{"PATH=/usr/bin:/bin"} // and so nothing that setup.sh had
		run(cmd)
		if err := json.Unmarshal(must(os.ReadFile(in("results", "results.json"))), &r); err != nil || len(r.Tests) != 8 {
			t.Fatalf("%+v, error %v", r, err)
		}
		return r
	}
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
