package cell

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Module is the path of this module.
const Module = "github.com/novikoff/novikoff"

// Library matches this module's packages for cells, as "go list" takes patterns.
var Library = []string{Module + "/data/...", Module + "/perceptron/...", Module + "/widgets/...", Module + "/notebooks/..."}

// Offered matches all the packages that a cell gets by naming them.
var Offered = slices.Concat(Library, []string{
	"std", "gonum.org/v1/gonum/...", "github.com/go-echarts/go-echarts/v2/...",
	"github.com/janpfeifer/gonb/gonbui/...", "github.com/janpfeifer/gonb/cache",
})

// Known lists the packages that cells name most. Each wins over any other of its
// name, so a cell that names only these needs no list of packages.
var Known = []string{
	Module + "/data", Module + "/data/xlsx", Module + "/perceptron", Module + "/widgets", checkPackage, checkPackage + "/given",
	"gonum.org/v1/gonum/floats", "gonum.org/v1/gonum/mat", "gonum.org/v1/gonum/stat",
	"github.com/janpfeifer/gonb/gonbui",
	"bytes", "cmp", "errors", "flag", "fmt", "iter", "log", "maps", "math", "os",
	"slices", "sort", "strconv", "strings", "time",
}

const checkPackage = Module + "/notebooks/check"

// KnownAs returns the path of the package of that name among the Known, or "".
func KnownAs(name string) string {
	if i := slices.IndexFunc(Known, func(importPath string) bool { return path.Base(importPath) == name }); i >= 0 {
		return Known[i]
	}
	return ""
}

// A Package is one that cells may import.
type Package struct {
	Name, Path string
	// Names returns its exported names. It is called only to choose between
	// packages of one name, for an import with a dot, and to explain an error.
	Names func() []string
}

// Exports reports whether the package declares all of the names.
func (p *Package) Exports(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(p.Names(), name) })
}

// A Catalog lists the packages that cells get by naming them.
type Catalog struct{ all func() []*Package }

// NewCatalog returns the catalog of what list finds. It calls list at most once,
// when a name is not among the [Known].
func NewCatalog(list func() []*Package) *Catalog {
	return &Catalog{sync.OnceValue(func() []*Package {
		return slices.SortedFunc(slices.Values(list()), func(a, b *Package) int {
			return cmp.Or(rank(a.Path)-rank(b.Path), len(a.Path)-len(b.Path), cmp.Compare(a.Path, b.Path))
		})
	})}
}

// rank orders namesakes as goimports does, which is what plain GoNB asks.
func rank(importPath string) int {
	switch {
	case slices.Contains(Known, importPath), importPath == "crypto/rand":
		return 0
	case importPath == "math/rand/v2":
		return 1
	case IsStandard(importPath):
		return 2
	case strings.HasPrefix(importPath, Module):
		return 3
	}
	return 4
}

// IsStandard reports whether the path is one of Go's own.
func IsStandard(importPath string) bool {
	host, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(host, ".")
}

// All returns the packages, the preferred first. The caller must not change the slice.
func (c *Catalog) All() []*Package { return c.all() }

// At returns the package with an import path, or nil.
func (c *Catalog) At(importPath string) *Package {
	if i := slices.IndexFunc(c.all(), func(p *Package) bool { return p.Path == importPath }); i >= 0 {
		return c.all()[i]
	}
	return nil
}

// Named returns the packages with a name, the preferred first.
func (c *Catalog) Named(name string) (found []*Package) {
	for _, p := range c.all() {
		if p.Name == name {
			found = append(found, p)
		}
	}
	return found
}

// Offers reports whether cells can import a package with no network.
func (c *Catalog) Offers(importPath string) bool {
	return slices.Contains(Known, importPath) || c.At(importPath) != nil
}

// Has reports whether a package of that name exports all the members.
func (c *Catalog) Has(name string, members ...string) bool {
	return slices.ContainsFunc(c.Named(name), func(p *Package) bool { return p.Exports(members...) })
}

// Resolve returns the path of the package that a name means where nothing imports
// or declares it, or "". Of several it takes the first that exports all the names
// of the first list, else of the second, and so on.
func (c *Catalog) Resolve(name string, wanted ...[]string) string {
	if found := KnownAs(name); found != "" {
		return found
	}
	candidates := c.Named(name)
	if len(candidates) == 0 {
		return ""
	}
	for _, names := range wanted {
		for _, p := range candidates {
			if len(candidates) == 1 || p.Exports(names...) {
				return p.Path
			}
		}
	}
	return candidates[0].Path // the compiler will name what it lacks
}

var assumedName = regexp.MustCompile(`(?:^|/)(?:go-)?(\w+)[^/]*(?:/v\d+)?$`)

// Qualifier returns the name by which cells use the import: its own, or the one
// that its path suggests.
func (i Import) Qualifier() string {
	if match := assumedName.FindStringSubmatch(i.Path); i.Name == "" && match != nil {
		return match[1]
	}
	return i.Name
}
