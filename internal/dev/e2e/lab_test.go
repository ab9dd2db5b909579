package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/testenv"
)

func TestTheFirstLessonInJupyterLab(t *testing.T) {
	browsertest.Require(t)
	env, dir := testenv.Get(t), filepath.Join(t.TempDir(), "my course")
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	defer func() { _ = busy.Close() }()
	_, port, _ := net.SplitHostPort(busy.Addr().String())

	lab := StartLab(t, env.Command(t, "--dir", dir, "--port", port, "--no-browser"))
	origin := "http://" + lab.address.Host
	WantText(t, lab.Said, "Port "+port+" is busy", "http://127.0.0.1:")
	if got := Status(t, origin+"/api/contents"); got != http.StatusForbidden {
		t.Errorf("with no token, the files' status is %d", got)
	}

	page := browsertest.New(t)
	defer Screenshot(page, "lab-last")
	page.Open(lab.address.String())
	AwaitNotebook(page, "start.ipynb")
	Screenshot(page, "lab-start")
	page.Click(Shown + `a[href*="/files/` + FirstLesson + `"]`) // until it has that address, a click would leave JupyterLab
	AwaitNotebook(page, FirstLesson)
	saved := RunAll(t, page, filepath.Join(dir, FirstLesson+".ipynb"))
	stepMovesTheLine(t, page, firstPlayer(t, page, saved))
	Screenshot(page, "lab-light")

	page.SetDark(true)
	lab.Open(page, FirstLesson+".ipynb")
	page.WaitFor(`body[data-jp-theme-light="false"]`)
	stepMovesTheLine(t, page, firstPlayer(t, page, saved))
	Screenshot(page, "lab-dark-reloaded")

	// Jupyter's signature covers the content, so a copy that differs is untrusted.
	saved.Metadata["from"] = "someone else"
	Must(t, saved.WriteFile(filepath.Join(dir, "untrusted.ipynb")))
	lab.Open(page, "untrusted.ipynb")
	still := Shown + `img[src^="data:image/svg+xml"]`
	page.Box(still)
	page.Wait(fmt.Sprintf(`document.querySelector(%q).naturalWidth > 100`, still))
	if page.Count(Shown+"iframe") > 0 {
		t.Error("an untrusted notebook ran a figure's script")
	}
	Screenshot(page, "lab-dark-untrusted")
	if blocked := page.Blocked(); len(blocked) > 0 {
		t.Errorf("JupyterLab asked the network for %q", blocked)
	}

	if runtime.GOOS == "linux" {
		WantText(t, strings.Join(lab.living(), "\n"), "jupyterlab", "front", "gonb")
	}
	work := Read(t, dir, FirstLesson+".ipynb")
	lab.Stop(t)
	launchWithABrowser(t, env.Command(t, "lab", "--dir", dir, "--port", "0"))
	if Read(t, dir, FirstLesson+".ipynb") != work {
		t.Error("a second launch overwrote the saved lesson")
	}
}

// launchWithABrowser checks what other users could read on the command lines of a launch.
func launchWithABrowser(t *testing.T, cmd *exec.Cmd) {
	browser := filepath.Join(t.TempDir(), "browser")
	Must(t, os.WriteFile(browser, []byte("#!/bin/sh\nprintf %s \"$*\" > \"$0.tmp\" && mv \"$0.tmp\" \"$0.link\"\n"), 0o755))
	cmd.Env = append(cmd.Env, "BROWSER="+browser)
	lab := StartLab(t, cmd)
	defer lab.Stop(t)
	Await(t, "the browser", func() bool { return tree.Exists(browser + ".link") })
	link := Read(t, browser+".link")
	if visible := link + "\n" + strings.Join(lab.living(), "\n"); strings.Contains(visible, lab.address.Query().Get("token")) {
		t.Errorf("the token is on a command line:\n%s", visible)
	}
	response, err := http.Get(link)
	Must(t, err)
	Must(t, response.Body.Close())
	if again := Status(t, link); response.Request.URL.String() != lab.address.String() || again != http.StatusGone {
		t.Errorf("the browser's link led to %s, and then gave the status %d", response.Request.URL, again)
	}
}
