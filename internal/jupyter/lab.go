package jupyter

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Server is JupyterLab, in an install for which Ensure has run.
type Server struct {
	Install *Install
	Dir     string // absolute
	Page    string // the notebook in Dir to open, if it is there
	Port    int    // to try first; 0 for any
	Browser bool   // whether to open one
}

// Serve runs until ctx ends or the user shuts JupyterLab down from its menu. It
// calls ready with the address, token included, once the server answers.
func (s Server) Serve(ctx context.Context, ready func(address *url.URL)) error {
	log, err := os.CreateTemp(s.Install.Home, "lab-*.log")
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()

	commands, err := offerCommand()
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(commands) }()

	token := rand.Text()
	cmd := s.Install.PythonCommand(ctx, s.arguments()...)
	cmd.Env = append(cmd.Env, "JUPYTER_TOKEN="+token, "JUPYTERLAB_WORKSPACES_DIR="+s.workspaces(),
		"PATH="+commands+":"+os.Getenv("PATH"), assets.HomeVariable+"="+s.Install.Home)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.Dir, log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error)
	go func() { exited <- cmd.Wait() }()

	for poll := time.Tick(50 * time.Millisecond); ; {
		select {
		case <-poll:
			if address := s.address(ctx, cmd.Process.Pid, token); address != nil {
				if s.Browser {
					go s.openBrowser(ctx, address.String())
				}
				ready(address)
				poll = nil
			}
		case err := <-exited:
			if ctx.Err() == nil && (err != nil || poll != nil) {
				return fmt.Errorf("JupyterLab stopped (%v); see %s, or try 'novikoff doctor'", cmd.ProcessState, log.Name())
			}
			return os.Remove(log.Name())
		}
	}
}

// offerCommand returns a new folder in which "novikoff" is this program, for
// JupyterLab's terminals. After "go run ." it is on no PATH.
func offerCommand() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "novikoff-")
	if err != nil {
		return "", err
	}
	return dir, os.Symlink(self, filepath.Join(dir, "novikoff"))
}

func (s Server) arguments() []string {
	return []string{
		"-m", "jupyterlab",
		"--ServerApp.ip=127.0.0.1",
		"--ServerApp.port=" + strconv.Itoa(s.Port),
		"--ServerApp.root_dir=" + s.Dir,
		"--ServerApp.allow_root=True",                                   // as in a container or a new WSL
		"--LabApp.open_browser=False", "--ServerApp.open_browser=False", // see openBrowser
		"--LabApp.default_url=" + s.path(),
		// Jupyter would start a login shell, whose /etc/profile may replace the PATH.
		"--ServerApp.terminado_settings=shell_command=" + strconv.Quote(cmp.Or(os.Getenv("SHELL"), "/bin/sh")),
		"--LabApp.extension_manager=readonly",
		"--MultiKernelManager.default_kernel_name=" + nb.KernelName,
	}
}

// workspaces gives each working folder its own record of open tabs.
func (s Server) workspaces() string {
	sum := sha256.Sum256([]byte(s.Dir))
	return filepath.Join(s.Install.Home, "jupyter", "workspaces", fmt.Sprintf("%x", sum[:8]))
}

func (s Server) path() string {
	if !tree.Exists(filepath.Join(s.Dir, s.Page)) {
		return "/lab"
	}
	return "/lab/tree/" + s.Page
}

// address returns nil until the server answers. Jupyter moves on from a busy
// port, and records the one that it took.
func (s Server) address(ctx context.Context, pid int, token string) *url.URL {
	var server struct {
		Port  int
		Token string
	}
	record, _ := os.ReadFile(filepath.Join(s.Install.RuntimeDir(), fmt.Sprintf("jpserver-%d.json", pid)))
	if json.Unmarshal(record, &server) != nil || server.Token != token {
		return nil
	}
	address := &url.URL{Scheme: "http", Host: fmt.Sprintf("127.0.0.1:%d", server.Port), Path: "/api"}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil
	}
	response, err := (&http.Client{Timeout: 5 * time.Second}).Do(request)
	if err != nil {
		return nil
	}
	_ = response.Body.Close()
	address.Path, address.RawQuery = s.path(), "token="+token
	return address
}

// Trust signs notebooks in dir that came from us. JupyterLab keeps figures live
// after a reload only in a notebook whose every output it trusts.
func Trust(ctx context.Context, install *Install, dir string, names []string) error {
	args := []string{"-c", "from nbformat.sign import TrustNotebookApp as App; App.launch_instance()"}
	for _, name := range names {
		if filepath.Ext(name) == ".ipynb" {
			args = append(args, filepath.Join(dir, name))
		}
	}
	if len(args) == 2 {
		return nil
	}
	if output, err := install.PythonCommand(ctx, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("signing the notebooks: %w\n%s", err, output)
	}
	return nil
}
