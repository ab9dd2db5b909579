package homework

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// recordTimeout is for one exercise, whose solution may have to run for 256 seeds.
const recordTimeout = 2 * time.Minute

// Record runs the solutions and the wrong answers of a notebook's one-cell exercises,
// and stores in n what the students' checks need. n was read from path. The solutions
// find the data files, and any file beside path that their code names.
func Record(ctx context.Context, install *jupyter.Install, path string, n *nb.Notebook, data ...string) error {
	if !assign.HasExercises(n) {
		return nil
	}
	recorder, err := assign.Recorder(n)
	if err == nil {
		_, err = assign.Expand(n) // its errors need no toolchain, so they come first
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := install.EnsureGo(ctx); err != nil {
		return err
	}
	install.Say("Running the solutions of %s", filepath.Base(path))
	box, err := sandbox.New()
	if err != nil {
		return err
	}
	defer func() { _ = box.Close() }()
	settings := grade.Settings{Go: gradersGo(install), Box: box, Cases: 1, Timeout: recordTimeout, Data: withNamedFiles(data, n, filepath.Dir(path))}
	warnings, err := record(ctx, settings, path, n, recorder)
	for _, warning := range warnings {
		install.Say("Warning: %s: %s", path, warning)
	}
	return err
}

// CheckRecords returns an error unless n already stores what [Record] gives it now.
func CheckRecords(ctx context.Context, install *jupyter.Install, path string, n *nb.Notebook) error {
	fresh, err := n.Clone()
	if err == nil {
		err = Record(ctx, install, path, fresh)
	}
	if err == nil && !reflect.DeepEqual(fresh.Metadata, n.Metadata) {
		return errors.New("the records of its one-cell exercises are stale; renew them with 'novikoff refresh'")
	}
	return err
}

// gradersGo uses the user's own build cache: that of a shared install is read-only, and holds no WebAssembly.
func gradersGo(install *jupyter.Install) proc.Go {
	return install.GoTool().With("GOPROXY=off", "GOCACHE="+os.Getenv("GOCACHE"))
}

func record(ctx context.Context, settings grade.Settings, path string, n, recorder *nb.Notebook) (warnings []string, err error) {
	h, err := grade.New(path, recorder)
	if err != nil {
		return nil, err
	}
	names := phrase.Each(h.Tests(), func(e grade.Exercise) string { return e.ID })
	outcomes, err := grade.TrySolutions(ctx, h, settings, names)
	if err != nil {
		return nil, err
	}
	records := map[string]string{}
	for _, name := range names {
		if o := outcomes[name]; o.Verdict == grade.Broken {
			return nil, fmt.Errorf("%s: exercise %s does not compile:\n%s", path, name, o.Message)
		} else if o.Verdict != grade.Passed {
			return nil, fmt.Errorf("%s: exercise %s: %s", path, name, o.Message)
		}
		for _, r := range outcomes[name].Records() {
			switch r.Exercise {
			case verdict.KeyRecord:
				records[name] = r.Message
			case verdict.KeyWarning:
				warnings = append(warnings, name+": "+r.Message)
			}
		}
	}
	assign.StoreRecords(n, records)
	return warnings, rehearse(ctx, settings, path, n, names)
}

// rehearse hands the solutions in as a student would, to the checks that students get and
// to the hidden ones. It also compiles the rest of the handout.
func rehearse(ctx context.Context, settings grade.Settings, path string, n *nb.Notebook, exercises []string) error {
	rehearsal, cells, err := assign.Rehearsal(n)
	if err != nil {
		return err
	}
	h, err := grade.New(path, rehearsal)
	if err != nil {
		return err
	}
	outcomes, err := grade.TrySolutions(ctx, h, settings, slices.Concat(exercises, cells))
	if err != nil {
		return err
	}
	for _, name := range cells {
		// A cell that no test reaches may use a package that only a kernel has.
		if o := outcomes[name]; o.Verdict == grade.Broken && !strings.Contains(o.Message, "not available in grading") {
			return fmt.Errorf("%s: %s would not compile in the handout; correct it, or tag it raises-exception if it is meant to fail:\n%s", path, name, o.Message)
		}
	}
	for _, name := range exercises {
		if o := outcomes[name]; o.Verdict != grade.Passed {
			return fmt.Errorf("%s: exercise %s: the solution does not pass its own check. Like any answer, it must keep to the bans, "+
				"and give the same result each time.\n%s", path, name, o.Message)
		}
	}
	return nil
}

var stringLiteral = regexp.MustCompile("[\"`]([^\"`\n]+)[\"`]")

// withNamedFiles adds to paths each file in dir whose name is a string in the notebook's code.
func withNamedFiles(paths []string, n *nb.Notebook, dir string) []string {
	paths = slices.Clone(paths)
	for _, c := range n.Cells {
		for _, match := range stringLiteral.FindAllStringSubmatch(c.Source, -1) {
			name := match[1]
			if c.Type != nb.Code || name != filepath.Base(name) || slices.Contains(phrase.Each(paths, filepath.Base), name) {
				continue
			}
			if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

// HasExercises reports whether a notebook has one-cell exercises, and so needs [Record] before [ForStudents].
func HasExercises(n *nb.Notebook) bool { return assign.HasExercises(n) }
