//go:build slow

package install

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/dev/e2e"
)

// "go run ." in a clone until JupyterLab answers, with every cache empty, so
// downloads are included.
func BenchmarkFirstLaunch(b *testing.B) {
	var total time.Duration
	for b.Loop() {
		user, start := newNewcomer(b), time.Now()
		for _, cache := range []string{"GOCACHE", "GOMODCACHE", "PIP_CACHE_DIR", "UV_CACHE_DIR", "npm_config_cache"} {
			user.env = append(user.env, cache+"="+filepath.Join(b.TempDir(), "cache"))
		}
		b.Cleanup(func() { e2e.Succeed(b, exec.Command("env", append(user.env, "go", "clean", "-modcache")...)) })
		checkout, err := filepath.Abs("../../../..")
		e2e.Must(b, err)
		e2e.Succeed(b, user.command("go", "build", "-C", checkout, "-o", user.binary, "."))
		built := time.Since(start)
		lab := e2e.StartLab(b, user.command(user.binary, "--dir", "course", "--port", "0", "--no-browser"))
		total += time.Since(start)
		b.Logf("building the command took %.0f s\n%s", built.Seconds(), lab.Said)
		lab.Stop(b)
	}
	e2e.Report(b, total.Seconds()/float64(b.N), "s/launch")
}
