//go:build slow && linux

package hub

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/jupyter"
)

const nobody = 65534

// A student is a user other than root, with an empty home folder, no Go on the
// PATH, and a Jupyter that knows only the shared install.
type student struct {
	t                    testing.TB
	home, python, prefix string
	bytecode             string // where Python may keep what it compiles
}

func newStudent(t testing.TB, env *testenv.Env) *student {
	extras := filepath.Dir(testenv.Extras(t))
	s := &student{t: t, prefix: filepath.Join(env.Dir, "shared prefix"), bytecode: filepath.Join(env.Dir, "bytecode")}
	env.Run(t, "setup", "--prefix", s.prefix)

	var err error
	s.home, err = os.MkdirTemp("", "novikoff-student-") // t.TempDir is closed to other users
	e2e.Must(t, err)
	t.Cleanup(func() { e2e.Must(t, os.RemoveAll(s.home)) })
	e2e.Must(t, os.MkdirAll(s.bytecode, 0o755))
	if os.Geteuid() == 0 {
		e2e.Must(t, os.Chown(s.home, nobody, nobody))
		e2e.Must(t, os.Chown(s.bytecode, nobody, nobody))
	}
	s.borrowPackages(extras)
	return s
}

func (s *student) command(program string, args ...string) *exec.Cmd {
	cmd := proc.Command(s.t.Context(), program, args...)
	cmd.Dir = s.home
	cmd.Env = []string{
		"HOME=" + s.home, "PATH=/usr/bin:/bin", "LANG=C.UTF-8", "PYTHONPYCACHEPREFIX=" + s.bytecode,
		"JUPYTER_PATH=" + filepath.Join(s.prefix, "share", "jupyter"),
	}
	if os.Geteuid() == 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return cmd
}

// borrowPackages gives the student a Python with the packages of the environment
// in dir, whose own interpreter may lie where only root can go.
func (s *student) borrowPackages(dir string) {
	libraries, _ := filepath.Glob(filepath.Join(dir, "lib", "python3.*"))
	own := filepath.Join(s.home, "python")
	for _, bin := range []string{filepath.Join(dir, "bin"), "/usr/bin", "/usr/local/bin"} {
		if s.command(filepath.Join(bin, filepath.Base(libraries[0])), "-m", "venv", "--without-pip", own).Run() != nil {
			continue
		}
		for _, name := range []string{"lib", "share", "etc"} {
			e2e.Must(s.t, os.RemoveAll(filepath.Join(own, name)))
			e2e.Must(s.t, os.Symlink(filepath.Join(dir, name), filepath.Join(own, name)))
		}
		s.python = filepath.Join(own, "bin", "python")
		return
	}
	e2e.SkipLacking(s.t, "a "+filepath.Base(libraries[0])+" that users other than root can run")
}

func freePorts(t testing.TB, n int) (ports []string) {
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		e2e.Must(t, err)
		defer func() { _ = listener.Close() }()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

// startHub returns the hub's base URL, which is not the server's root.
func (s *student) startHub() string {
	t, ports := s.t, freePorts(s.t, 3)
	e2e.Must(t, os.WriteFile(filepath.Join(s.home, "jupyterhub_config.py"), []byte(e2e.Read(t, "testdata", "jupyterhub_config.py")), 0o644))
	var log strings.Builder
	hub := s.command(s.python, "-m", "jupyterhub")
	hub.Env = append(hub.Env, "TEST_PORTS="+strings.Join(ports, " "))
	hub.Stdout, hub.Stderr = &log, &log
	living := e2e.Mark(t, hub)
	e2e.Must(t, hub.Start())
	t.Cleanup(func() {
		_ = hub.Wait() // the end of the test's context stops it
		if e2e.WantNoneLeft(t, living); t.Failed() {
			t.Log(log.String())
		}
	})
	base := "http://127.0.0.1:" + ports[0] + "/class/"
	e2e.Await(t, "the hub", func() bool { return e2e.Status(t, base+"hub/login") == http.StatusOK })
	return base
}

func TestASharedInstallUnderJupyterHub(t *testing.T) {
	browsertest.Require(t)
	s := newStudent(t, testenv.Get(t))
	path := e2e.Notebook(t, s.home, "explore",
		// go build -n lists what is not in the build cache yet.
		e2e.Code(`!cd "$NOVIKOFF_MODULE" && echo "to compile: $(go build -n ./widgets 2>&1 | grep -c /compile)"`),
		e2e.Code(`%%
fmt.Println("uid", os.Getuid(), "may write:", os.WriteFile(os.Getenv("NOVIKOFF_MODULE")+"/.probe", nil, 0o644) == nil)
widgets.Explorer(data.AND(), perceptron.Trainer{}).Show()`))
	e2e.Must(t, os.Chmod(path, 0o666))
	base := s.startHub()

	page := browsertest.New(t)
	defer e2e.Screenshot(page, "hub")
	// The hub's pages for a starting server move on by themselves, which would abort
	// a load of ours. Its home page stays put, so the server is started from there.
	page.Open(base + "hub/login?next=/class/hub/home")
	page.Focus("#username_input")
	page.Keys("student")
	page.Click("#login_submit")
	page.Wait(`location.pathname == "/class/hub/home" && document.readyState == "complete"`)
	page.Eval(`fetch("/class/hub/spawn")`, nil)
	page.Wait(`fetch("/class/user/student/api").then(r => r.json()).then(server => server.version)`)
	page.Open(base + "user/student/lab/tree/explore.ipynb")
	e2e.AwaitNotebook(page, "explore")
	page.Wait(`location.pathname.startsWith("/class/user/student/lab")`)

	saved := e2e.RunAll(t, page, path)
	e2e.Must(t, jupyter.Failure(saved))
	e2e.WantText(t, saved.Cells[0].Printed("stdout"), "to compile: 0\n")
	if os.Geteuid() == 0 {
		e2e.WantText(t, saved.Cells[1].Printed("stdout"), fmt.Sprintf("uid %d may write: false", nobody))
	}
	explorerRecomputes(page, page.Figures(1)[0])
	if blocked := page.Blocked(); len(blocked) > 0 {
		t.Errorf("the page asked the network for %q", blocked)
	}
}

// From asking for a kernel to the end of a first cell with a figure.
func BenchmarkFirstCellOfANewUser(b *testing.B) {
	s := newStudent(b, testenv.Get(b))
	total := 0.0
	for b.Loop() {
		e2e.Must(b, os.RemoveAll(filepath.Join(s.home, ".cache")))
		timing := e2e.TimeCells(b, s.command(s.python), "novikoff", e2e.FigureCell)
		total += timing.Start + timing.Cells[0]
	}
	e2e.Report(b, total/float64(b.N), "s/first-cell")
}

// explorerRecomputes relabels a corner of AND, which only the engine can answer.
func explorerRecomputes(page *browsertest.Page, explorer *browsertest.Frame) {
	explorer.WaitText("#bound", "51")
	explorer.Focus("#points")
	page.Keys("nl")
	explorer.Wait(`!document.querySelector("#bound").textContent.includes("51")`)
}
