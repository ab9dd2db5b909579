//go:build slow

package classtest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// The path of docs/teaching.md, with Ctrl-C pressed on the way.
func TestFromRosterToGradebook(t *testing.T) {
	env, dir := testenv.GetGo(t), t.TempDir()
	in := func(parts ...string) string { return filepath.Join(dir, filepath.Join(parts...)) }
	write(t, in("roster.csv"), "student,name\ns1,Zoë One\ns2,Sam Two\ns3,Kim Three\ns4,Lee Four\n")
	env.Run(t, "assign", homework, "--out", in("release"), "--roster", in("roster.csv"))
	for id, name := range map[string]string{"s1": "onezoe_11_71_", "s2": "twosam_LATE_12_72_", "s3": "threekim_13_73_"} {
		release := must(nb.ReadFile(in("release", id, fileName)))
		habits := student{"": solves}
		if id == "s3" {
			habits["train"] = exits1
		}
		habits.handIn(t, release, in("work"), id)
		answered := strings.ReplaceAll(string(must(os.ReadFile(in("work", id, assignment, fileName)))), assign.TextStub, "Because.")
		write(t, in("canvas", name+fileName), answered)
	}
	args := []string{"grade", homework, in("canvas"), "--out", in("out")}
	expectFailure(t, env.Command(t, args...), 1, "add --roster")
	expectFailure(t, env.Command(t, "grade", homework, in("canvas"), "--out", in("canvas", "out")), 2, "only read")

	args = append(args, "--roster", in("roster.csv"))
	interruptAfterFirst(t, env.Command(t, args...))
	if output := env.Run(t, args...); !strings.Contains(output, "(unchanged)") {
		t.Errorf("the second run did not resume:\n%s", output)
	}
	write(t, in("out", "marks.csv"), strings.Replace(string(must(os.ReadFile(in("out", "marks.csv")))), "s1,one-update,,", "s1,one-update,2.5,", 1))
	env.Run(t, args...)
	got := ourMarks(in("out"))
	for id, want := range map[string]float64{"s1": 22.5, "s2": 20, "s3": 16, "s4": 0} {
		if total, ok := got[id]["total"]; !ok || total != want {
			t.Errorf("%s has %v, want a total of %v", id, got[id], want)
		}
	}
}

func interruptAfterFirst(t *testing.T, cmd *exec.Cmd) {
	progress := bufio.NewScanner(must(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for progress.Scan() {
		if strings.HasPrefix(progress.Text(), "[1/") {
			_ = cmd.Process.Signal(os.Interrupt)
		}
	}
	_ = cmd.Wait() // it may have finished first
}

func expectFailure(t *testing.T, cmd *exec.Cmd, status int, want string) {
	t.Helper()
	if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), want) {
		t.Errorf("%v:\n%s\nwant status %d and %q", cmd.ProcessState, output, status, want)
	}
}

func TestOnlyGoIsNeededWithOrWithoutTheSandbox(t *testing.T) {
	env, bin, dir := testenv.GetGo(t), t.TempDir(), t.TempDir()
	if err := os.Symlink(must(exec.LookPath("go")), filepath.Join(bin, "go")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	student{"": solves, "gate": exits0}.handIn(t, must(assign.Release(must(nb.ReadFile(homework)))), filepath.Join(dir, "class"), "s1")
	for _, flag := range []string{"--no-sandbox=false", "--no-sandbox"} {
		out := t.TempDir()
		env.Run(t, "grade", homework, filepath.Join(dir, "class"), "--out", out, flag)
		if got := ourMarks(out)["s1"]; got["total"] != 18 {
			t.Errorf("%s: marks %v, want a total of 18", flag, got)
		}
	}
}
