//go:build slow

package install

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// A newcomer has the command, far from any checkout, and an empty NOVIKOFF_HOME.
type newcomer struct {
	t           testing.TB
	dir, binary string
	env         []string
}

func newNewcomer(t testing.TB) *newcomer {
	dir := filepath.Join(t.TempDir(), "a $user's folder")
	e2e.Must(t, os.Mkdir(dir, 0o755))
	return &newcomer{t: t, dir: dir, binary: filepath.Join(dir, "novikoff"), env: []string{
		"NOVIKOFF_HOME=" + filepath.Join(dir, "home"),
		"JUPYTER_DATA_DIR=" + filepath.Join(dir, "own jupyter"),
	}}
}

func (n *newcomer) copyBinary(env *testenv.Env) {
	e2e.Must(n.t, atomicfile.Write(n.binary, []byte(e2e.Read(n.t, env.Binary)), 0o755))
}

func (n *newcomer) command(program string, args ...string) *exec.Cmd {
	cmd := proc.Command(n.t.Context(), program, args...)
	cmd.Dir, cmd.Env = n.dir, append(os.Environ(), n.env...)
	return cmd
}

func (n *newcomer) novikoff(args ...string) string {
	return e2e.Succeed(n.t, n.command(n.binary, args...))
}

// usePrograms leaves the newcomer only Go, npm and the named programs.
func (n *newcomer) usePrograms(names ...string) {
	bin := n.t.TempDir()
	for _, name := range append(names, "go", "npm", "node", "sh", "bash") {
		path, err := exec.LookPath(name)
		if name == "python3" { // past any version manager's script
			path = strings.TrimSpace(e2e.Succeed(n.t, exec.Command(name, "-c", "import sys; print(sys.executable)")))
		}
		if err == nil {
			e2e.Must(n.t, os.Symlink(path, filepath.Join(bin, name)))
		}
	}
	n.env = append(n.env, "PATH="+bin)
}

func (n *newcomer) runFirstLesson() {
	n.novikoff("sources", "--out", "course")
	e2e.WantText(n.t, n.novikoff("run", "course/"+e2e.FirstLesson+".ipynb", "--out", "out"), "Setting up")
	e2e.WantText(n.t, e2e.Read(n.t, n.dir, "out", e2e.FirstLesson+".html"), "converged after", "turnLive")
}

func TestABinaryAloneRunsALessonAndThenNeedsNoNetwork(t *testing.T) {
	env := testenv.Get(t)
	t.Parallel()
	user := newNewcomer(t)
	user.copyBinary(env)
	if os.Getenv("CI") == "true" { // where the other set-ups go through uv
		user.usePrograms("python3")
	}

	// Ctrl-C in mid set-up, then the same again.
	interrupted := user.command(user.binary, "setup")
	living := e2e.Mark(t, interrupted)
	e2e.Must(t, interrupted.Start())
	e2e.Await(t, "a Python environment", func() bool {
		_, err := os.Stat(filepath.Join(user.dir, "home", "python"))
		return err == nil
	})
	e2e.Must(t, interrupted.Process.Signal(os.Interrupt))
	if interrupted.Wait() == nil {
		t.Fatal("an interrupted set-up claims success")
	}
	e2e.WantNoneLeft(t, living)
	user.runFirstLesson()

	own := filepath.Join(user.dir, "own jupyter")
	if _, err := os.Stat(own); err == nil {
		t.Error("the user's own Jupyter was touched without --user")
	}
	user.novikoff("setup", "--user")
	e2e.WantText(t, e2e.Succeed(t, user.command(env.Python(), "-m", "jupyter_client.kernelspecapp", "list", "--json")), "Go (Novikoff)", own)

	// With no network, repair a damaged library and a cold cache, and run.
	loopback, err := filepath.Abs(filepath.Join("testdata", "with_loopback.py"))
	e2e.Must(t, err)
	cutOff := []string{"--map-root-user", "--net", env.Python(), loopback}
	unshare, err := exec.LookPath("unshare") // the newcomer's own PATH may lack it
	if err != nil || exec.Command(unshare, append(cutOff, user.binary, "help")...).Run() != nil {
		e2e.SkipLacking(t, "unshare, to cut off the network")
	}
	e2e.Must(t, os.WriteFile(filepath.Join(user.dir, "home", "module", "data", "doc.go"), []byte("damaged"), 0o644))
	e2e.WantText(t, e2e.Fail(t, user.command(user.binary, "doctor")), "PROBLEM  the library's source", "novikoff setup")
	e2e.Must(t, os.Remove(filepath.Join(user.dir, "home", "stamps", "warm")))
	notebook := e2e.Notebook(t, user.dir, "cell", e2e.Code("%%\nfmt.Println(data.Iris().Len(), stat.Mean([]float64{1, 2}, nil))"))
	e2e.Succeed(t, user.command(unshare, append(cutOff, user.binary, "run", notebook, "--out", "out")...))
	e2e.WantText(t, e2e.Read(t, user.dir, "out", "cell.ipynb"), "150 1.5")
}

func TestGoInstallFromAGitURLRunsALessonAndAnUpgradeReachesTheKernel(t *testing.T) {
	env := testenv.Get(t)
	t.Parallel()
	user, repository := newNewcomer(t), t.TempDir()
	files := e2e.Succeed(t, exec.Command("git", "-C", env.Checkout, "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
	for name := range strings.SplitSeq(files, "\x00") {
		if content, err := os.ReadFile(filepath.Join(env.Checkout, name)); err == nil {
			e2e.Must(t, atomicfile.Write(filepath.Join(repository, name), content, 0o644))
		}
	}
	e2e.Must(t, os.WriteFile(filepath.Join(repository, "data", "added.go"), []byte("package data\n\nconst Added = 6 * 7\n"), 0o644))
	user.goInstall(env, repository)
	user.runFirstLesson()

	// The two binaries differ in one file of the library.
	notebook := e2e.Notebook(t, user.dir, "cell", e2e.Code("%%\nfmt.Println(\"got\", data.Added)"))
	e2e.WantText(t, e2e.Fail(t, user.command(env.Binary, "run", notebook, "--out", "out")), "undefined: data.Added")
	user.novikoff("run", notebook, "--out", "out")
	e2e.WantText(t, e2e.Read(t, user.dir, "out", "cell.ipynb"), "got 42")
}

// goInstall commits the folder and installs from it as if it were the module's URL.
func (n *newcomer) goInstall(env *testenv.Env, repository string) {
	settings := []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + cell.Module,
		"GOPRIVATE=" + cell.Module, "GOPROXY=off", "GOSUMDB=off", "GOFLAGS=-modcacherw", "GOBIN=" + n.dir,
	}
	run := func(program string, args ...string) string {
		cmd := n.command(program, args...)
		cmd.Env = append(cmd.Env, settings...)
		return strings.TrimSpace(e2e.Succeed(n.t, cmd))
	}
	run("git", "-C", repository, "init", "--quiet")
	run("git", "-C", repository, "add", ".")
	run("git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "--quiet", "--message", "test")
	commit := run("git", "-C", repository, "rev-parse", "HEAD")[:12]
	n.t.Cleanup(func() { // this made-up version has no place in the module cache
		for _, pattern := range []string{cell.Module + "@*" + commit, "cache/download/" + cell.Module + "/@v/*" + commit + "*"} {
			paths, _ := filepath.Glob(filepath.Join(env.GoModCache(), pattern))
			for _, path := range paths {
				e2e.Must(n.t, os.RemoveAll(path))
			}
		}
	})
	run("go", "install", cell.Module+"@"+commit)
}

// The tests above take the first route that the machine has. NOVIKOFF_ROUTES names those to try here.
func TestEachRouteToJupyter(t *testing.T) {
	env := testenv.Get(t)
	for route := range strings.SplitSeq(cmp.Or(os.Getenv("NOVIKOFF_ROUTES"), "micromamba"), ",") {
		t.Run(route, func(t *testing.T) {
			browsertest.Program(t, route)
			user, programs := newNewcomer(t), []string{route}
			if route == "uv" {
				programs = append(programs, "python3") // or it would download one
			}
			user.copyBinary(env)
			user.usePrograms(programs...)
			home := filepath.Join(user.dir, "home")
			if route == "micromamba" { // which refuses the apostrophe
				home = filepath.Join(t.TempDir(), "a $user folder")
				user.env = append(user.env, "NOVIKOFF_HOME="+home)
			}
			user.novikoff("setup")
			e2e.WantText(t, e2e.Read(t, home, "setup.log"), "/"+route+" ")
			e2e.WantText(t, user.novikoff("doctor"), "All is well")
		})
	}
}
