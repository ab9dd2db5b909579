package setup

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
)

// A Script is one or more files of an npm package, pinned by version and checksum.
type Script struct {
	URLs      []string // of the same files on a CDN
	Integrity string   // of the files joined, as a script element takes it

	title, name, pkg, version string
	files                     []string
}

// NPMScript returns the script at some paths in an npm package.
func NPMScript(pkg, version, integrity string, files ...string) Script {
	s := Script{Integrity: integrity, title: pkg, name: pkg, pkg: pkg, version: version, files: files}
	for _, file := range files {
		s.URLs = append(s.URLs, assets.NPMURL(pkg, version, file))
	}
	return s
}

func (s Script) titled(title string) Script {
	s.title = title
	return s
}

func extensionScript(e assets.Extension) Script {
	s := NPMScript(e.Package, e.Version, e.Integrity, e.Paths()...).titled(e.Name + " for charts")
	s.name = e.Name
	return s
}

var echarts = NPMScript("echarts", assets.EChartsVersion, assets.EChartsIntegrity, "dist/echarts.min.js").titled("ECharts")

// MathJax draws the formulas of exported pages. This build is one file: it
// loads no fonts and no TeX extensions.
var MathJax = NPMScript("mathjax", "3.2.2",
	"sha384-4kE/rQ11E8xT9QgrCBTyvenkuPfQo8rXYQvJZuMgxyPOoUfpatjQPlgdv6V5yhUK", "es5/tex-svg-full.js").titled("MathJax")

const (
	fetchTimeout  = 3 * time.Minute
	largestScript = 16 << 20
)

func (in *Install) scriptStep(s Script, without string) step {
	return step{
		name: s.name, title: s.title, part: scripts, without: without,
		intact: func() bool { _, err := in.Script(s); return err == nil },
		run:    func(ctx context.Context) error { return in.cacheScript(ctx, s) },
	}
}

// Script returns the cached script, checked against its checksum.
func (in *Install) Script(s Script) ([]byte, error) {
	gzipped, err := os.ReadFile(assets.ScriptPath(in.Home, s.name, s.version))
	if err != nil {
		return nil, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return nil, err
	}
	content, err := readScript(reader)
	if err != nil {
		return nil, err
	}
	return s.checked(content)
}

// Download returns the script from npm, or else from the CDN. log may be nil.
func (s Script) Download(ctx context.Context, log io.Writer) ([]byte, error) {
	content, npmErr := s.fromNPM(ctx, log)
	if npmErr == nil {
		return content, nil
	}
	content, err := s.join(s.URLs, func(url string) ([]byte, error) { return fromCDN(ctx, url) })
	if err != nil {
		return nil, errors.Join(err, npmErr)
	}
	return content, nil
}

func (in *Install) cacheScript(ctx context.Context, s Script) error {
	content, err := s.Download(ctx, in.log)
	if err != nil {
		return err
	}
	return atomicfile.Write(assets.ScriptPath(in.Home, s.name, s.version), assets.Gzip(content, gzip.BestCompression), 0o644)
}

// fromNPM comes first because npm knows the user's mirror and proxy.
func (s Script) fromNPM(ctx context.Context, log io.Writer) (content []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	err = tree.InScratch(nil, func(dir string) error {
		cmd := proc.Command(ctx, "npm", "pack", s.pkg+"@"+s.version,
			"--ignore-scripts", "--prefer-offline", "--fetch-retries=0", "--no-update-notifier", "--loglevel=error")
		cmd.Dir = dir
		if err := execute(cmd, log); err != nil {
			return err
		}
		unscoped := strings.NewReplacer("@", "", "/", "-").Replace(s.pkg)
		tarball, err := os.ReadFile(filepath.Join(dir, unscoped+"-"+s.version+".tgz"))
		if err == nil {
			content, err = s.join(s.files, func(file string) ([]byte, error) { return fromTarball(tarball, file) })
		}
		return err
	})
	return content, err
}

func fromTarball(tarball []byte, file string) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(tarball))
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if err != nil {
			return nil, fmt.Errorf("looking for %s in npm's package: %w", file, err)
		}
		if header.Name == "package/"+file {
			return readScript(archive)
		}
	}
}

func fromCDN(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: fetchTimeout}).Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	return readScript(response.Body)
}

func readScript(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, largestScript)) }

// join returns the script, given where its files are and how to fetch one.
func (s Script) join(places []string, fetch func(string) ([]byte, error)) (content []byte, err error) {
	for _, place := range places {
		file, err := fetch(place)
		if err != nil {
			return nil, err
		}
		content = append(content, file...)
	}
	return s.checked(content)
}

func (s Script) checked(content []byte) ([]byte, error) {
	if got := integrity(content); got != s.Integrity {
		return nil, fmt.Errorf("%s has checksum %s, not the pinned %s", s.title, got, s.Integrity)
	}
	return content, nil
}

func integrity(content []byte) string {
	sum := sha512.Sum384(content)
	return "sha384-" + base64.StdEncoding.EncodeToString(sum[:])
}
