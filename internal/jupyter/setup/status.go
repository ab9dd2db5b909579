package setup

import (
	"context"
	"path/filepath"

	"github.com/novikoff/novikoff/internal/base/tree"
)

// A Finding is the state of one piece of the install.
type Finding struct {
	Title    string
	Problem  string // "" if all is well
	Fix      string // the command that fixes it
	Optional bool   // notebooks run in spite of the problem
}

// Examine reports on each piece of the install, and changes nothing. It fails
// if set-up could not even start.
func (in *Install) Examine(ctx context.Context) ([]Finding, error) {
	if err := in.inspect(ctx, kernel); err != nil {
		return nil, err
	}
	findings := []Finding{{Title: in.toolchain.GOVERSION + " in " + in.GoRoot()}}
	for _, s := range in.steps() {
		f := Finding{Title: s.title, Fix: "novikoff setup", Optional: s.without != ""}
		switch {
		case !tree.Exists(in.stampPath(s)):
			f.Problem = "not set up"
		case s.intact != nil && !s.intact():
			f.Problem = "damaged or out of date"
		case in.pending(s) && s.name != "warm": // that one falls due daily
			f.Problem = "out of date"
		}
		if f.Problem != "" && f.Optional {
			f.Problem += ", so " + s.without
		}
		if f.Problem != "" && s.part == jupyter && !hasRoute() {
			f.Problem += "; " + errNoPython.Error()
		}
		findings = append(findings, f)
	}
	return append(findings, in.examineRegistration()...), nil
}

func (in *Install) examineRegistration() []Finding {
	dir, err := userDataDir()
	path := filepath.Join(dir, kernelspecFile)
	if err != nil || !tree.Exists(path) {
		return nil
	}
	f := Finding{Title: "the kernel in your own Jupyter", Fix: "novikoff setup --user", Optional: true}
	if !holdsAll(dir, in.dataFiles()) {
		f.Problem = path + " is for another install, another version or another Go"
	}
	return []Finding{f}
}
