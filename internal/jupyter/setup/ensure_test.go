package setup

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/novikoff/novikoff/internal/base/tree"
)

// trace makes steps that record that they ran.
type trace struct{ ran []string }

func (tr *trace) step(name string, result error) step {
	return step{name: name, title: name, run: func(context.Context) error {
		tr.ran = append(tr.ran, name)
		return result
	}}
}

func (tr *trace) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(tr.ran, want) {
		t.Errorf("ran %q, want %q", tr.ran, want)
	}
	tr.ran = nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestSetUpResumesAndRedoesOnlyWhatChanged(t *testing.T) {
	in, tr := &Install{Home: t.TempDir()}, &trace{}
	steps := []step{tr.step("a", nil), tr.step("b", errors.New("no network")), tr.step("c", nil)}
	wantError(t, in.complete(t.Context(), steps), "setting up b: no network")
	tr.expect(t, "a", "b")

	steps[1] = tr.step("b", nil)
	must(t, in.complete(t.Context(), steps))
	tr.expect(t, "b", "c")
	must(t, in.complete(t.Context(), steps))
	tr.expect(t)

	steps[0].inputs, steps[2].intact = "new", func() bool { return false }
	must(t, in.complete(t.Context(), steps))
	tr.expect(t, "a", "c")
}

func TestAHalfDoneUpgradeIsNotTakenForTheOldVersion(t *testing.T) {
	in, tr := &Install{Home: t.TempDir()}, &trace{}
	old, upgrade := tr.step("a", nil), tr.step("a", errors.New("killed"))
	upgrade.inputs = "new"
	must(t, in.complete(t.Context(), []step{old}))
	wantError(t, in.complete(t.Context(), []step{upgrade}), "killed")
	must(t, in.complete(t.Context(), []step{old}))
	tr.expect(t, "a", "a", "a")
}

func TestAnOptionalStepWarnsAndIsTriedAgain(t *testing.T) {
	var progress strings.Builder
	in, tr := &Install{Home: t.TempDir(), Progress: &progress}, &trace{}
	steps := []step{tr.step("a", errors.New("no network")), tr.step("b", nil)}
	steps[0].without = "figures stay still"
	must(t, in.complete(t.Context(), steps))
	must(t, in.complete(t.Context(), steps))
	tr.expect(t, "a", "b", "a")
	if !strings.Contains(progress.String(), "figures stay still") {
		t.Errorf("no warning in:\n%s", &progress)
	}
}

func TestSetUpsAtOnceDoEachStepOnce(t *testing.T) {
	home := t.TempDir()
	var runs atomic.Int32
	slow := step{name: "a", run: func(context.Context) error {
		runs.Add(1)
		time.Sleep(100 * time.Millisecond)
		return nil
	}}
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if err := (&Install{Home: home}).complete(t.Context(), []step{slow}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if runs.Load() != 1 {
		t.Errorf("the step ran %d times", runs.Load())
	}
}

func TestUnpackFollowsTheSourceAndLeavesOutSolutions(t *testing.T) {
	in := &Install{Home: t.TempDir()}
	unpack := func(names ...string) {
		source := fstest.MapFS{}
		for _, name := range names {
			source[name] = &fstest.MapFile{Data: []byte(strings.Join(names, " "))}
		}
		var err error
		in.files, err = moduleFiles(source)
		must(t, err)
		if in.moduleIntact() {
			t.Fatal("a changed source counts as unpacked")
		}
		must(t, in.unpack(t.Context()))
	}
	unpack("data/kept.go", "data/dropped.go")
	unpack("data/kept.go", "data/a_test.go", "data/testdata/a.csv", "notebooks/homework/hw.ipynb", "docs/a.md")
	for name, want := range map[string]bool{
		"data/kept.go": true, "data/dropped.go": false, "data/a_test.go": false,
		"data/testdata": false, "notebooks": false, "docs": false,
	} {
		if got := tree.Exists(in.path("module", name)); got != want {
			t.Errorf("%s is there: %v, want %v", name, got, want)
		}
	}
	if !in.moduleIntact() {
		t.Error("the unpacked module does not count as intact")
	}
}

func TestWhatIsLackingIsNamed(t *testing.T) {
	wantError(t, checkPlatform("windows", `C:\home`), "WSL")
	wantError(t, checkPlatform("linux", "/home/a,b"), "NOVIKOFF_HOME")
	must(t, checkPlatform("darwin", "/Users/a b/Library/Caches/novikoff"))

	t.Setenv("PATH", t.TempDir())
	_, err := findToolchain(t.Context(), nil)
	wantError(t, err, "install it")
	wantError(t, InstallPython(t.Context(), t.TempDir(), "", nil), "uv, micromamba or conda")
}

func TestSharedFilesAreReadOnlyForOthers(t *testing.T) {
	in := &Install{Home: t.TempDir()}
	must(t, os.WriteFile(in.path("private"), nil, 0o600))
	must(t, os.WriteFile(in.path("program"), nil, 0o700))
	must(t, os.Chmod(in.path("program"), 0o777))
	must(t, publish(in.Home))
	for name, want := range map[string]os.FileMode{".": 0o755, "private": 0o644, "program": 0o755} {
		info, err := os.Stat(in.path(name))
		if must(t, err); info.Mode().Perm() != want {
			t.Errorf("%s has mode %v, want %v", name, info.Mode().Perm(), want)
		}
	}
}
