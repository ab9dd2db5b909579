package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
)

// oldestPython is the oldest that the pinned requirements were resolved for.
const oldestPython = "3.10"

var errNoPython = errors.New("it needs one of these on the PATH: Python " + oldestPython +
	" or newer with venv (on Debian and Ubuntu, 'sudo apt install python3-venv'), uv, micromamba or conda")

// Requirements returns the pinned Python packages, as a requirements file.
func Requirements() string { return pin("jupyter.txt") }

func interpreter(dir string) string { return filepath.Join(dir, "bin", "python") }

// record is written last, and says what the environment in dir holds.
func record(dir string) string { return filepath.Join(dir, "novikoff-requirements.txt") }

func pythonIntact(dir, requirements string) bool {
	lacksLab := strings.Contains(requirements, "jupyterlab==") && !tree.Exists(filepath.Join(dir, "bin", "jupyter-lab"))
	return atomicfile.Holds(record(dir), []byte(requirements)) && tree.Exists(interpreter(dir)) && !lacksLab
}

func (in *Install) installJupyter(ctx context.Context) error {
	return InstallPython(ctx, in.PythonDir(), Requirements(), in.log)
}

// PythonCommand returns a command for the private Python, in JupyterEnv. It
// imports nothing from the working folder, where a user may have a random.py.
func (in *Install) PythonCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := proc.Command(ctx, in.Python(), append([]string{"-I", "-X", "utf8"}, args...)...)
	cmd.Env = in.JupyterEnv()
	return cmd
}

// A route is one way to make a Python environment and fill it.
type route struct {
	create  []string
	install []string // is given the requirements file
	unfit   string   // characters that the environment's path must not have
}

// routes lists the ways to make an environment in dir, fastest first.
func routes(dir string) []route {
	// The pins are complete, and Python compiles what it uses when it first does.
	pip := []string{interpreter(dir), "-m", "pip", "install", "--no-deps", "--no-compile", "--no-user", "--no-input", "-r"}
	all := []route{{
		create:  []string{"uv", "venv", "--no-project", "--python", ">=" + oldestPython, dir},
		install: []string{"uv", "pip", "install", "--python", interpreter(dir), "--no-deps", "-r"},
	}}
	makeVenv := fmt.Sprintf("import sys; sys.version_info >= (%s) or sys.exit('Python ' + sys.version.split()[0] + ' is too old'); "+
		"import venv; venv.main(sys.argv[1:])", strings.Replace(oldestPython, ".", ", ", 1))
	for _, python := range []string{"python3", "python3.14", "python3.13", "python3.12", "python3.11", "python3.10", "python"} {
		all = append(all, route{create: []string{python, "-I", "-c", makeVenv, dir}, install: pip})
	}
	for _, conda := range []string{"micromamba", "mamba", "conda"} {
		create := []string{conda, "create", "--yes", "--prefix", dir, "--override-channels", "--channel", "conda-forge", "python=3.12", "pip"}
		// conda pastes the path, unescaped, into string literals in Python's own source.
		all = append(all, route{create: create, install: pip, unfit: `'"\`})
	}
	return all
}

func (r route) available() bool {
	_, err := exec.LookPath(r.create[0])
	return err == nil
}

func hasRoute() bool { return slices.ContainsFunc(routes(""), route.available) }

// InstallPython makes dir a Python environment with exactly the requirements,
// unless it is one already. The caller holds a lock.
func InstallPython(ctx context.Context, dir, requirements string, log io.Writer) error {
	if pythonIntact(dir, requirements) {
		return nil
	}
	run := func(argv ...string) error {
		cmd := proc.Command(ctx, argv[0], argv[1:]...)
		cmd.Env = pythonEnv()
		return execute(cmd, log)
	}
	failures := []error{errNoPython}
	for _, r := range routes(dir) {
		if !r.available() {
			continue
		}
		if at := strings.IndexAny(dir, r.unfit); at >= 0 {
			failures = append(failures, fmt.Errorf("%s cannot install into %s, because of the %c in that path; choose another folder with %s",
				r.create[0], dir, dir[at], assets.HomeVariable))
			continue
		}
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
		if err := run(r.create...); err != nil {
			failures = append(failures, fmt.Errorf("tried %w", err))
			continue
		}
		pending := record(dir) + ".partial"
		if err := os.WriteFile(pending, []byte(requirements), 0o644); err != nil {
			return err
		}
		if err := run(append(r.install, pending)...); err != nil {
			return err
		}
		return os.Rename(pending, record(dir))
	}
	return errors.Join(failures...)
}
