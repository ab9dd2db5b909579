package proc

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Go runs the go command.
type Go struct {
	Dir string   // the module to work in; "" for the working folder
	Env []string // added to the environment, as NAME=value
}

// In returns g at work in another folder.
func (g Go) In(dir string) Go { return Go{dir, g.Env} }

// With returns g with further variables, which win over its own.
func (g Go) With(variables ...string) Go { return Go{g.Dir, slices.Concat(g.Env, variables)} }

// Command returns go with the arguments. It prefers the go of $GOROOT, which the
// kernel sets, to that of the PATH.
func (g Go) Command(ctx context.Context, args ...string) *exec.Cmd {
	env, program := append(os.Environ(), g.Env...), "go"
	for _, variable := range env {
		if root, ok := strings.CutPrefix(variable, "GOROOT="); ok {
			if path, err := exec.LookPath(filepath.Join(root, "bin", "go")); err == nil {
				program = path
			}
		}
	}
	cmd := Command(ctx, program, args...)
	cmd.Dir, cmd.Env = g.Dir, env
	return cmd
}

// Run returns what go printed, trimmed. An error holds go's own complaint.
func (g Go) Run(ctx context.Context, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := g.Command(ctx, args...)
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("this needs Go, which is not on the PATH; install it from https://go.dev/dl")
	case err != nil:
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, strings.TrimSpace(complaint.String()))
	}
	return strings.TrimSpace(string(output)), nil
}

// CheckVersion returns an error if go is of a later release than the one that built this
// program, which reads the source of Go's own packages and would misread newer syntax.
func (g Go) CheckVersion(ctx context.Context) error {
	installed, err := g.Run(ctx, "env", "GOVERSION")
	if err != nil {
		return err
	}
	return Outdated(installed)
}

// Outdated is [Go.CheckVersion] for a version that is known, such as "go1.27.5".
func Outdated(installed string) error {
	release := func(name string) string { return version.Lang(strings.Fields(name + " ?")[0]) }
	if built := release(runtime.Version()); built != "" && version.Compare(release(installed), built) > 0 {
		return fmt.Errorf("this novikoff was built with %s, but your Go is now %s; rebuild it: in Novikoff's folder, run \"go install .\", and then \"novikoff setup\"", built, installed)
	}
	return nil
}
