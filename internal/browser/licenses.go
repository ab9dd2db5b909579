package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/jupyter"
)

// LicensesFile, one of the files of [Build], has the licence of all that a site redistributes.
const LicensesFile = "licenses.txt"

// An npmLicense pins the licence files of an npm package.
type npmLicense struct {
	name, version    string
	files, integrity string
	declared         string // the licence that package.json names, for a package with no such file
}

// npmLicenses covers the scripts on a site, and the packages that those bundle.
var npmLicenses = []npmLicense{
	{name: "echarts", version: assets.EChartsVersion, files: "NOTICE LICENSE licenses/LICENSE-d3", integrity: "sha384-43fX88S4XfxcwK+DxuVzxTSpvNNwATTvN/sTEzGTYzHNy93uyZb8f+SDtwNSaTIL"},
	{name: "echarts", version: "4.9.0", files: "NOTICE", integrity: "sha384-BCwNMbm9sgXcfrRXIKpeBpZxIn5Ix9xNK+LZMUorLPcNO6X82rNYfLFkPP8p1vxe"},
	{name: "zrender", version: "5.6.1", files: "LICENSE", integrity: "sha384-a6KXiAKw2/oD+RH+4ca770QxTcDIISAdNUks6UD9oWuxx922RtRWCG2FIHtDpLJW"},
	{name: "echarts-gl", version: "2.0.9", files: "LICENSE", integrity: "sha384-9GmrtEdzoOOL/Non6CIgKTL+kEXuXEdOHRdgyLcSSNPCFAHTwR/BcREaRW/A5hjj"},
	{name: "claygl", version: "1.3.0", files: "LICENSE", integrity: "sha384-b7rpg5wamhw6niex7e/Q7qgodaaFLOuFzjSM5qkMnFzuCee4cwUbQ6iSlMua24B4"},
	{name: "echarts-liquidfill", version: "3.1.0", files: "license.md", integrity: "sha384-bHW6nFJV/3vdIaAW0+7JNJOLlackvcrOL1HZsbZePo3PKHqGd/TsjWYLqnb1SQwg"},
	{name: "echarts-wordcloud", version: "2.1.0", declared: "ISC"},
	{name: "echarts-themes-js", version: "1.0.2", declared: "MIT"},
	{name: "mathjax", version: "3.2.2", files: "LICENSE", integrity: "sha384-II9e1ieUDl5AxyiVq3/FflTua1Sr0kMJ25e6imG7rXg7SiAsA2VemsvEqVsLqM7/"},
	{name: shimPackage, version: shimVersion, files: "LICENSE-MIT", integrity: "sha384-PGw/XjcKh1A6W5rncvseexiQxNJE7oYyHaBdz+C5n5tricFmJY6B0UJtpIlEL/fb"},
}

// credits maps each part, such as "gonum.org/v1/gonum@v0.17.0", to its licence.
type credits map[string]string

// licenses returns the text of [LicensesFile], given JupyterLite and the folders of the compiled packages.
func (b builder) licenses(ctx context.Context, lite Files, packageDirs []string) ([]byte, error) {
	own, all := credits{}, credits{}
	err := errors.Join(own.addFolder("Novikoff", b.install.Module()), b.creditGo(all, packageDirs),
		b.creditScripts(ctx, all), b.creditJupyter(all, lite))
	if err != nil {
		return nil, fmt.Errorf("gathering the licences: %w", err)
	}
	return []byte("\uFEFFThe software on this site, with its licences\n" + own.String() + all.String()), nil // the mark says UTF-8 to a browser
}

// String gives each text once, below the names of all the parts that have it.
func (c credits) String() string {
	names := map[string][]string{}
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(c)) {
		text := strings.TrimSpace(c[name])
		if names[text] = append(names[text], name); len(names[text]) == 1 {
			texts = append(texts, text)
		}
	}
	var out strings.Builder
	for _, text := range texts {
		fmt.Fprintf(&out, "\n%[1]s\n%[2]s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 80), strings.Join(names[text], "\n"), text)
	}
	return out.String()
}

var licenseName = regexp.MustCompile(`(?i)^(third_party_|un)?(licen[cs]e|copying|notice|patents)`)

// addFolder credits a part with the licence files at the top of its folder.
func (c credits) addFolder(name, dir string) error {
	files, err := tree.Read(os.DirFS(dir), ".", func(path string, _ fs.DirEntry) bool {
		return !licenseName.MatchString(path) || filepath.Ext(path) == ".go"
	})
	var text string
	for _, file := range slices.Sorted(maps.Keys(files)) {
		text += fmt.Sprintf("[%s]\n\n%s\n", file, files[file])
	}
	c[name] = cmp.Or(text, "It has no licence file. Ask its authors before you redistribute it.")
	return err
}

// moduleFolder finds a module's own folder, within the module cache, in that of one of its packages.
var moduleFolder = regexp.MustCompile(`^[^@]+@[^/]+`)

func (b builder) creditGo(c credits, packageDirs []string) (err error) {
	goDir := b.install.GoRoot()
	for _, dir := range packageDirs {
		within, cached := strings.CutPrefix(dir, b.install.GoModCache()+"/")
		name := moduleFolder.FindString(within)
		if !cached || name == "" || c[name] != "" {
			continue
		}
		dir = filepath.Join(b.install.GoModCache(), name)
		err = errors.Join(err, c.addFolder(name, dir))
		// Debian and Homebrew move Go's licence out of its folder. These modules have the same one.
		if strings.HasPrefix(name, "golang.org/x/") && !tree.Exists(filepath.Join(goDir, "LICENSE")) {
			goDir = dir
		}
	}
	return errors.Join(err, c.addFolder("Go: its compiler, linker, runtime and standard library", goDir))
}

func (b builder) creditScripts(ctx context.Context, c credits) error {
	stored, err := b.cached("licenses", fmt.Sprint(npmLicenses), "the scripts' licences", func(string) ([]byte, error) {
		scripts := credits{}
		for _, p := range npmLicenses {
			text := []byte(declaredOnly(p.declared))
			if p.files != "" {
				var err error
				if text, err = jupyter.DownloadScript(ctx, p.name, p.version, p.integrity, strings.Fields(p.files)...); err != nil {
					return nil, err
				}
			}
			scripts[p.name+"@"+p.version] = string(text)
		}
		return toJSON(scripts), nil
	})
	if err != nil {
		return err
	}
	return json.Unmarshal(stored, &c)
}

func declaredOnly(license string) string {
	return "Under the " + license + " licence, by the package's own statement. The package holds no text of it."
}

// creditJupyter adds what JupyterLite lists of itself. That list lacks the text of JupyterLab's
// own packages, and the pages have nbconvert's styles, so those two come from the Python packages.
func (b builder) creditJupyter(c credits, lite Files) error {
	var list struct {
		Packages []struct{ Name, VersionInfo, LicenseID, ExtractedText string }
	}
	err := json.Unmarshal(lite["build/third-party-licenses.json"], &list)
	for _, p := range list.Packages {
		c[p.Name+"@"+p.VersionInfo+", in JupyterLite"] = cmp.Or(p.ExtractedText, declaredOnly(p.LicenseID))
	}
	python := os.DirFS(b.install.PythonDir())
	for _, name := range []string{"jupyterlab", "nbconvert"} {
		dirs, _ := fs.Glob(python, "lib/python*/site-packages/"+name+"-*.dist-info/licenses")
		if len(dirs) == 0 {
			return fmt.Errorf("%s has no %s; run 'novikoff doctor'", b.install.PythonDir(), name)
		}
		err = errors.Join(err, c.addFolder(name, filepath.Join(b.install.PythonDir(), dirs[0])))
	}
	return err
}
