package setup

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/tree"
)

// A part is a group of steps that a command may ask for.
type part int

const (
	library part = 1 << iota // its source and dependencies
	kernel                   // running cells under Jupyter
	scripts                  // ECharts and MathJax
	jupyter                  // the Python environment
)

// A step is one piece of set-up. It must be safe to run again after it was
// interrupted. It is done when its stamp holds its inputs and intact agrees.
type step struct {
	name    string // of its stamp
	title   string
	part    part
	inputs  string      // the step runs again when this changes
	intact  func() bool // whether what it made is still there; may be nil
	run     func(context.Context) error
	without string // if set, failure is a warning, and this says what is lost
}

// steps lists set-up. The steps of the Go parts run in this order; scripts and
// jupyter run beside them.
func (in *Install) steps() []step {
	goVersion := fmt.Sprint(in.toolchain)
	source := goVersion + tree.Digest(in.files)
	steps := []step{
		{
			name: "module", title: "the library's source", part: library,
			intact: in.moduleIntact, run: in.unpack,
		},
		{
			name: "dependencies", title: "its Go dependencies", part: library,
			inputs: goVersion + string(in.files["go.mod"]),
			intact: in.dependenciesIntact, run: in.downloadDependencies,
		},
		{
			name: "tools", title: "GoNB and goimports", part: kernel,
			inputs: goVersion + pin("kernel.mod"),
			intact: in.has("tools/gonb", "tools/goimports"), run: in.buildKernelTools,
		},
		{
			name: "front", title: "the kernel", part: kernel, inputs: source,
			intact: in.has("tools/front", "bin/go", "bin/goimports"), run: in.buildFront,
		},
		{
			// Go drops cache entries that go unused for days, so warm them daily.
			name: "warm", title: "the build cache", part: kernel,
			inputs: source + time.Now().Format(time.DateOnly),
			intact: in.cacheIntact, run: in.warm,
		},
		{
			name: "kernelspec", title: "the kernelspec and the extension", part: kernel,
			intact: in.jupyterFilesIntact, run: in.writeJupyterFiles,
		},
		{
			name: "engine", title: "the Explorer's engine", part: kernel, inputs: goVersion,
			intact:  func() bool { return assets.HasEngine(in.Home, in.Module()) },
			run:     func(ctx context.Context) error { return assets.BuildEngine(ctx, in.Home, in.Module(), in.toolEnv()) },
			without: "the first Explorer must build it",
		},
		in.scriptStep(echarts, "figures need the network to turn live"),
		in.scriptStep(MathJax, "formulas in exported pages need the network"),
		in.scriptStep(temml, "the first 'novikoff grade' needs the network to draw formulas"),
		{
			name: "jupyter", title: "JupyterLab", part: jupyter,
			intact: func() bool { return pythonIntact(in.PythonDir(), Requirements()) },
			run:    in.installJupyter,
		},
	}
	for _, e := range assets.EChartsExtensions {
		steps = append(steps, in.scriptStep(extensionScript(e), "some go-echarts charts need the network"))
	}
	return steps
}

// has returns a check that the files are in the home folder.
func (in *Install) has(names ...string) func() bool {
	return func() bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !tree.Exists(in.path(name)) })
	}
}
