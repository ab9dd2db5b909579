package tab

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/browser"
	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
)

// siteVariable names a folder in which the whole course is published already, to test that.
const siteVariable = "NOVIKOFF_SITE"

// Publisher returns the set-up, with the one compiler that all checkouts share.
func Publisher(t testing.TB) *testenv.Env {
	env := testenv.Get(t)
	shared := filepath.Join(filepath.Dir(env.Dir), "browser")
	e2e.Must(t, os.MkdirAll(shared, 0o755))
	_ = os.Symlink(shared, browser.CacheDir(env.Install)) // unless it is there
	return env
}

// WholeCourse returns the folder of the published course, which all tests share and
// must not change. It is written again only when the product changes.
//
// No lesson is run for it: its pages show the stored outputs, with still pictures. The
// tests of package course check that those outputs are what the local kernel gives.
func WholeCourse(t testing.TB) string {
	if dir := os.Getenv(siteVariable); dir != "" {
		return dir
	}
	env := Publisher(t)
	dir := filepath.Join(env.Dir, "site")
	e2e.Must(t, env.Keep(dir, func() error {
		// The start page's figure is made in this process, with the scripts of that home.
		e2e.Must(t, os.Setenv(assets.HomeVariable, env.Home))
		publication, err := course.WholeCourse(env.Source, t.TempDir())
		if err = errors.Join(err, os.RemoveAll(dir)); err != nil {
			return err
		}
		return publication.Write(t.Context(), env.Install, dir)
	}))
	return dir
}

// A Host is a plain file server, with a site under each of two sub-paths.
type Host struct {
	URL, OtherURL string
	Sent          atomic.Int64 // bytes
	Compiler      sync.Mutex   // while it is locked, the compiler does not arrive
	Refused       atomic.Value // files whose path holds this string are not found
}

// Serve hosts a folder until the test ends.
func Serve(t testing.TB, dir string) *Host {
	h, files := &Host{}, http.FileServer(http.Dir(dir))
	counted := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refused, _ := h.Refused.Load().(string); refused != "" && strings.Contains(r.URL.Path, refused) {
			http.NotFound(w, r)
			return
		}
		if strings.Contains(r.URL.Path, "/parts/compile-") {
			h.Compiler.Lock()
			defer h.Compiler.Unlock()
		}
		// Unlike other hosts, Go's redirects index.html to its folder.
		r.URL.Path = strings.TrimSuffix(r.URL.Path, "index.html")
		files.ServeHTTP(counter{w, &h.Sent}, r)
	})
	mux := http.NewServeMux()
	for _, prefix := range []string{"/~ada/autumn", "/~ada/spring"} {
		mux.Handle(prefix+"/", http.StripPrefix(prefix, counted))
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	h.URL, h.OtherURL = server.URL+"/~ada/autumn/", server.URL+"/~ada/spring/"
	return h
}

type counter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (c counter) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.ResponseWriter.Write(p)
}
