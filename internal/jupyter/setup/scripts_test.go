package setup

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/novikoff/novikoff/internal/base/assets"
)

func TestWithoutNPMAScriptComesFromTheCDN(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	cdn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/missing" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, r.URL.Path)
	}))
	defer cdn.Close()
	in, script := &Install{Home: t.TempDir()}, echarts
	script.Integrity = integrity([]byte("/left/right"))
	t.Setenv(assets.HomeVariable, in.Home)

	for path, fault := range map[string]string{"/altered": "not the pinned", "/missing": "404"} {
		script.URLs = []string{cdn.URL + "/left", cdn.URL + path}
		wantError(t, in.cacheScript(t.Context(), script), fault)
		if _, cached := assets.ECharts(); cached {
			t.Fatalf("%s was cached", path)
		}
	}

	script.URLs = []string{cdn.URL + "/left", cdn.URL + "/right"}
	must(t, in.cacheScript(t.Context(), script))
	if got, err := in.Script(script); err != nil || string(got) != "/left/right" {
		t.Errorf("Script() = %q, %v", got, err)
	}
	gzipped, cached := assets.ECharts()
	if !cached {
		t.Fatal("cells cannot find the cached script")
	}

	must(t, os.WriteFile(assets.ScriptPath(in.Home, script.name, script.version), gzipped[:len(gzipped)-5], 0o644))
	if in.scriptStep(script, "").intact() {
		t.Error("a cut-off script counts as intact")
	}
}
