// Package gradescope makes the grader into an autograder for Gradescope. The zip
// holds this module's source, which its setup.sh builds, so the instructor's own
// system does not matter.
package gradescope

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"encoding/json"
	"go/version"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/roster"
)

var (
	//go:embed setup.sh
	setupScript string
	//go:embed run_autograder
	runScript string
)

// The folders and files of the zip. The scripts name some of them too.
const (
	moduleDir    = "novikoff"
	homeworkDir  = "homework"
	dataDir      = "data"
	rosterFile   = "roster"
	settingsFile = "settings.json"
	versionFile  = "go-version"
	goEnvFile    = "go-env.json"
)

// An Autograder is one homework, and how it was handed out.
type Autograder struct {
	Homework assign.File   `json:"-"` // the instructor's copy
	Data     []assign.File `json:"-"`
	Roster   []byte        `json:"-"` // the file; nil for none

	Encoding    string         `json:"encoding"`
	Columns     roster.Columns `json:"columns"`
	SameNumbers bool           `json:"sameNumbers"`
	Cases       int            `json:"cases"` // the seed of the unseen cases
}

// Zip returns the file to upload. source is this module.
func (a Autograder) Zip(source fs.FS) ([]byte, error) {
	module, err := tree.Read(source, ".", isTestOrNotebook)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, content := range module {
		files[path.Join(moduleDir, name)] = content
	}
	if files[settingsFile], err = json.MarshalIndent(a, "", " "); err != nil {
		return nil, err
	}
	scripts := map[string]string{"setup.sh": setupScript, "run_autograder": runScript}
	for name, script := range scripts {
		files[name] = []byte(strings.ReplaceAll(script, "\r", "")) // as git checks them out on Windows
	}
	files[versionFile] = []byte(goVersion())
	files[path.Join(homeworkDir, a.Homework.Name)] = a.Homework.Content
	for _, f := range a.Data {
		files[path.Join(dataDir, f.Name)] = f.Content
	}
	if a.Roster != nil {
		files[rosterFile] = a.Roster
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		if header.SetMode(0o644); scripts[name] != "" {
			header.SetMode(0o755)
		}
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return content.Bytes(), err
}

// goVersion returns the release of Go that built this program.
func goVersion() string {
	release, _, _ := strings.Cut(strings.ReplaceAll(runtime.Version(), " ", "-"), "-")
	if !version.IsValid(release) {
		return "auto" // a development version: go.mod decides
	}
	return release
}

func isTestOrNotebook(name string, entry fs.DirEntry) bool {
	return entry.Name() == "testdata" || strings.HasSuffix(name, "_test.go") || path.Ext(name) == ".ipynb"
}

// IsZip reports whether Zip made the file at path.
func IsZip(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer func() { _ = archive.Close() }()
	_, err = fs.Stat(archive, moduleDir+"/internal/homework/gradescope/setup.sh")
	return err == nil
}
