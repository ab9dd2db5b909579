package browser

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/golist"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A manifest lists the large parts of the kernel, which a tab fetches as it needs them.
type manifest struct {
	Tools    map[string]part `json:"tools"`
	Packages map[string]part `json:"packages"` // by import path
	Assets   map[string]part `json:"assets"`   // by their name in a cell's home folder
	// Importable lists the packages that cells may name, and Common those that nearly all do.
	Importable []string `json:"importable"`
	Common     []string `json:"common"`
	// StandIns gives the package that is compiled in place of another.
	StandIns map[string]string `json:"standIns"`
	// Limits are those of package verdict on a check.
	Limits map[string]float64 `json:"limits"`

	mu    sync.Mutex
	files Files
	// packageDirs has the source folder of each package that is in the files, by itself or in a program.
	packageDirs []string
}

// A part is a gzipped file.
type part struct {
	File string `json:"file"`
	Size int    `json:"size"`
	// Of a package: what it needs to be linked, and to run.
	Imports []string `json:"imports,omitempty"`
	Assets  []string `json:"assets,omitempty"`
	// Of an asset that few programs read: a text that the linker leaves only in those.
	Sign string `json:"sign,omitempty"`
}

// add stores a gzipped file under a name that changes with its content. The name
// does not end in .gz, which some hosts would send as an encoding of another file.
func (m *manifest) add(group map[string]part, key string, p part, zipped []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p.File, p.Size = path.Base(key)+"-"+digest(zipped)+".bin", len(zipped)
	group[key], m.files[p.File] = p, zipped
}

// parts returns the manifest, with its files.
func (b builder) parts(ctx context.Context, notebooks []*nb.Notebook) (*manifest, error) {
	m := &manifest{
		Tools: map[string]part{}, Packages: map[string]part{}, Assets: map[string]part{}, files: Files{},
		Importable: []string{gonbui}, Common: []string{"fmt", cell.Module + "/widgets"},
		StandIns: map[string]string{gonbui: gonbuiStandIn},
		Limits: map[string]float64{
			"callSeconds": verdict.TabCallTime.Seconds(), "checkSeconds": verdict.CheckTime.Seconds(), "checkMB": verdict.Memory >> 20, "heldBytes": verdict.HeldBytes,
		},
	}
	needs, err := b.addAssets(m)
	if err != nil {
		return nil, err
	}
	if err := b.addToolchain(ctx, m); err != nil {
		return nil, err
	}
	err = b.step("the packages for the browser", func() error {
		if err := b.addPackages(ctx, m, notebooks, needs); err != nil {
			return err
		}
		return b.addHelpers(ctx, m)
	})
	m.files["manifest.json"] = toJSON(m)
	return m, err
}

// addAssets adds the scripts of live figures, and returns which package needs which.
func (b builder) addAssets(m *manifest) (needs map[string][]string, err error) {
	home := b.install.Home
	engine, err := assets.EnginePath(home, b.install.Module())
	if err != nil {
		return nil, err
	}
	needs = map[string][]string{}
	add := func(user, name, file string, p part) {
		content, readErr := os.ReadFile(file)
		if err = errors.Join(err, readErr); readErr == nil {
			name = path.Join(assets.Dir(""), name)
			m.add(m.Assets, name, p, gzipped(content))
			needs[cell.Module+user] = append(needs[cell.Module+user], name)
		}
	}
	addScript := func(user, name, version string) {
		file := assets.ScriptPath(home, name, version)
		add(user, filepath.Base(file), file, part{})
	}
	add("/widgets", assets.PublishedEngine, engine, part{Sign: assets.PublishedEngine})
	addScript("/widgets", "echarts", assets.EChartsVersion)
	for _, extension := range assets.EChartsExtensions {
		addScript("/widgets/chart", extension.Name, extension.Version)
	}
	if err != nil {
		return nil, fmt.Errorf("figures need scripts that set-up could not make; run 'novikoff setup' with the network on: %w", err)
	}
	return needs, nil
}

func (b builder) addHelpers(ctx context.Context, m *manifest) error {
	return tree.InScratch(nil, func(scratch string) error {
		for name, args := range map[string][]string{
			"service": {"-buildmode=c-shared", "./internal/browser/service/wasm"},
			"assist":  {"./internal/browser/assist"},
		} {
			zipped, err := b.buildProgram(ctx, scratch, slices.Concat(proc.WASIFlags, args)...)
			if err != nil {
				return err
			}
			m.add(m.Tools, name, part{}, zipped)
			dirs, err := b.goTool.Run(ctx, "list", "-deps", "-f", "{{.Dir}}", args[len(args)-1])
			if err != nil {
				return err
			}
			m.packageDirs = append(m.packageDirs, strings.Split(dirs, "\n")...)
		}
		return nil
	})
}

// buildProgram returns a WebAssembly program, gzipped.
func (b builder) buildProgram(ctx context.Context, scratch string, args ...string) ([]byte, error) {
	program := filepath.Join(scratch, "program.wasm")
	if _, err := b.goTool.Run(ctx, append([]string{"build", "-ldflags=-s -w", "-o", program}, args...)...); err != nil {
		return nil, err
	}
	content, err := os.ReadFile(program)
	return gzipped(content), err
}

func (b builder) addPackages(ctx context.Context, m *manifest, notebooks []*nb.Notebook, needs map[string][]string) error {
	offered, err := golist.Packages(ctx, b.goTool, cell.Offered...)
	if err != nil {
		return err
	}
	imported := importsOf(notebooks, cell.NewCatalog(func() []*cell.Package { return offered }))
	offered = withoutOtherChecks(offered, imported)
	catalog := cell.NewCatalog(func() []*cell.Package { return offered })
	packages, err := b.compile(ctx, offered, imported)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for _, p := range packages {
		m.packageDirs = append(m.packageDirs, p.Dir)
		if golist.Importable(p.Name, p.ImportPath) && !strings.HasPrefix(p.ImportPath, gonbui) {
			m.Importable = append(m.Importable, p.ImportPath)
		}
		if p.Export == "" { // package unsafe is part of the compiler
			continue
		}
		group.Go(func() error {
			zipped, err := b.gzippedArchive(p)
			m.add(m.Packages, p.ImportPath, part{Imports: p.Imports, Assets: needs[p.ImportPath]}, zipped)
			return err
		})
	}
	docs, err := docsOf(packages)
	m.add(m.Tools, "docs", part{}, gzipped(toJSON(docs)))
	m.add(m.Tools, "catalog", part{}, gzipped(toJSON(catalogOf(catalog, m.Importable))))
	return errors.Join(err, group.Wait())
}

// withoutOtherChecks removes the packages below notebooks/ that no notebook imports. They
// may hold the solutions of homework that is not being published.
func withoutOtherChecks(offered []*cell.Package, imported []string) []*cell.Package {
	const folder = cell.Module + "/notebooks/"
	return slices.DeleteFunc(slices.Clone(offered), func(p *cell.Package) bool {
		return strings.HasPrefix(p.Path, folder) && p.Path != folder+"check/given" && !slices.Contains(imported, p.Path)
	})
}

// gzippedArchive returns a compiled package. Only the library's change often, so the others are cached.
func (b builder) gzippedArchive(p compiled) ([]byte, error) {
	archive, err := os.ReadFile(p.Export)
	if err != nil || strings.HasPrefix(p.ImportPath, cell.Module) {
		return gzipped(archive), err
	}
	return b.kept("package", string(archive), func() ([]byte, error) { return gzipped(archive), nil })
}

func gzipped(content []byte) []byte { return assets.Gzip(content, gzip.DefaultCompression) }
