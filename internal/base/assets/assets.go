// Package assets finds Novikoff's home folder and the browser scripts that
// set-up caches there. Every cell links it, so it stays light and never
// uses the network.
package assets

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
)

// Variables that the kernelspec sets for every cell.
const (
	// HomeVariable names the folder that holds all of Novikoff's state.
	HomeVariable = "NOVIKOFF_HOME"
	// ModuleVariable names the folder of the unpacked module.
	ModuleVariable = "NOVIKOFF_MODULE"
)

// The pinned ECharts. The integrity hash is that of the file at the URL, in the
// form that a script element takes.
const (
	EChartsVersion   = "5.6.0"
	EChartsURL       = "https://cdn.jsdelivr.net/npm/echarts@" + EChartsVersion + "/dist/echarts.min.js"
	EChartsIntegrity = "sha384-pPi0zxBAoDu6+JXW/C68UZLvBUUtU+7zonhif43rqj7pxsGyqyqzcian2Rj37Rss"
)

// Home returns the absolute path of $NOVIKOFF_HOME, by default "novikoff" in
// the user's cache folder. The folder may not exist yet.
func Home() string {
	home := os.Getenv(HomeVariable)
	if home == "" {
		home = ".novikoff" // for an account that has no home folder
		if cache, err := os.UserCacheDir(); err == nil {
			home = filepath.Join(cache, "novikoff")
		}
	}
	if abs, err := filepath.Abs(home); err == nil {
		return abs
	}
	return home
}

// Dir returns the folder of cached assets in the given home.
func Dir(home string) string { return filepath.Join(home, "assets") }

// ScriptPath returns where a home keeps the gzipped script of an npm package.
func ScriptPath(home, name, version string) string {
	return filepath.Join(Dir(home), name+"-"+version+".js.gz")
}

// Script returns the cached script of an npm package, gzipped, if set-up has
// fetched it. Set-up checks the hash before it stores the file.
func Script(name, version string) (gzipped []byte, ok bool) {
	gzipped, err := os.ReadFile(ScriptPath(Home(), name, version))
	return gzipped, err == nil && len(gzipped) > 0
}

// ECharts returns the cached echarts.min.js, as [Script] does.
func ECharts() (gzipped []byte, ok bool) { return Script("echarts", EChartsVersion) }

// Gzip compresses content at one of package gzip's levels.
func Gzip(content []byte, level int) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, level)
	_, _ = writer.Write(content) // to memory
	_ = writer.Close()
	return packed.Bytes()
}
