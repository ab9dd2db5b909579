//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/novikoff/novikoff/internal/base/assets"
)

// A gonb is a running GoNB, in a process group of its own with all that it starts.
type gonb struct {
	shell, stdin, iopub channel

	dir      string // where it builds cells
	info     fields // its answer to kernel_info_request
	group    int
	ended    context.Context
	lifeline *os.File

	awaited atomic.Pointer[inbox]
}

// An inbox takes GoNB's messages about one request.
type inbox struct {
	id       string
	messages chan *message
	closed   chan struct{}
}

var errGone = errors.New("GoNB, which runs the cells, has stopped")

// guard runs in GoNB's group, and ends it when the front has gone, even by a kill.
// A cell can ignore a TERM, so a KILL follows.
const guard = `trap '' INT TERM; read -r line; kill -TERM 0; /bin/rm -rf "$0"; (/bin/sleep 2; kill -KILL 0) &`

// longestSocketFolder leaves room under the limit of about 100 bytes for a socket's path.
const longestSocketFolder = 60

func startGoNB(ctx context.Context, program, connectionFile string, to *client) (*gonb, error) {
	if ctx.Err() != nil { // a cell that the shutdown cuts short asks for a new GoNB
		return nil, ctx.Err()
	}
	parent := os.TempDir()
	if len(parent) > longestSocketFolder {
		parent = "/tmp"
	}
	private, err := os.MkdirTemp(parent, "novikoff-") // closed to other users, so messages need no key
	if err != nil {
		return nil, err
	}
	c := connection{Transport: "ipc", IP: filepath.Join(private, "gonb"), Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5}
	own := filepath.Join(private, filepath.Base(connectionFile)) // GoNB's widgets take the kernel's id from the name
	if err := os.WriteFile(own, marshal(c), 0o600); err != nil {
		return nil, err
	}
	g := &gonb{}
	if err := g.launch(exec.Command(program, "--kernel", own, "--raw_error", "--go_work="+os.Getenv(assets.ModuleVariable)), private); err != nil {
		return nil, err
	}
	if err := g.connect(c, to); err != nil {
		return nil, fmt.Errorf("GoNB did not start: %w", err)
	}
	return g, g.greet(ctx)
}

// launch starts the guard first, so that the front can end at any moment and leave nothing running.
func (g *gonb) launch(cmd *exec.Cmd, private string) (err error) {
	watcher := exec.Command("/bin/sh", "-c", guard, private)
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if watcher.Stdin, g.lifeline, err = os.Pipe(); err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return err
	}
	g.group = watcher.Process.Pid
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = os.Stdout, os.Stderr, &syscall.SysProcAttr{Setpgid: true, Pgid: g.group}
	if err := cmd.Start(); err != nil {
		return errors.Join(err, g.lifeline.Close(), watcher.Wait())
	}
	var end func()
	g.ended, end = context.WithCancel(context.Background())
	go func() {
		_ = cmd.Wait() // it has said why in the server's log
		_ = g.lifeline.Close()
		_ = watcher.Wait()
		g.signal(syscall.SIGKILL)
		end()
	}()
	return nil
}

// signal fails only if all of the group have ended.
func (g *gonb) signal(s syscall.Signal) { _ = syscall.Kill(-g.group, s) }

func (g *gonb) stop() {
	_ = g.lifeline.Close()
	select {
	case <-g.ended.Done():
	case <-time.After(2 * time.Second):
		g.signal(syscall.SIGKILL)
	}
}

// connect relays to the client all that nobody awaits, such as the messages of widgets.
func (g *gonb) connect(c connection, to *client) (err error) {
	dial := func(create func(context.Context, ...zmq4.Option) zmq4.Socket, port int) channel {
		// GoNB asks for input from the id that sent the cell.
		socket := create(g.ended, zmq4.WithID([]byte("front")), zmq4.WithDialerRetry(5*time.Millisecond), zmq4.WithDialerMaxRetries(-1))
		err = errors.Join(err, socket.Dial(c.address(port)))
		return channel{socket: socket}
	}
	g.shell, g.stdin, g.iopub = dial(zmq4.NewDealer, c.Shell), dial(zmq4.NewDealer, c.Stdin), dial(zmq4.NewSub, c.IOPub)
	if err != nil {
		return err
	}
	go g.shell.each(g.sort(to.shell))
	go g.iopub.each(g.sort(to.iopub))
	go g.stdin.each(to.stdin.send)
	return g.iopub.socket.SetOption(zmq4.OptionSubscribe, "")
}

// ownPrefix starts the id of each request that the client knows nothing of.
const ownPrefix = "front-"

func ownRequest(kind string, content fields) *message {
	m := newMessage(nil, kind, content)
	m.ID = ownPrefix + m.ID
	m.parts[headerPart] = marshal(m.header)
	return m
}

func (g *gonb) sort(otherwise channel) func(*message) {
	return func(m *message) {
		id := m.parentID()
		if box := g.awaited.Load(); box != nil && box.id == id {
			select {
			case box.messages <- m:
				return
			case <-box.closed:
			}
		}
		if !strings.HasPrefix(id, ownPrefix) && m.Type != "status" {
			otherwise.send(m)
		}
	}
}

// ask sends a request, hands what GoNB publishes about it to take, and returns the
// reply. If ctx ends, it interrupts GoNB until that has replied.
func (g *gonb) ask(ctx context.Context, request *message, take func(*message)) (reply *message, err error) {
	box := g.post(request)
	defer close(box.closed)
	cancelled := ctx.Done()
	var again <-chan time.Time
	for idle := false; reply == nil || !idle; {
		select {
		case m := <-box.messages:
			if strings.HasSuffix(m.Type, "_reply") {
				reply = m
			} else if idle = idle || isIdle(m); m.Type != "status" {
				take(m)
			}
		case <-cancelled:
			cancelled, again = nil, time.After(0)
		case <-again:
			// GoNB passes an interrupt on to a running cell only. A signal to the group also
			// stops the compiler, and the next one whatever had not started yet.
			if again = time.After(250 * time.Millisecond); reply == nil {
				g.signal(syscall.SIGINT)
			}
		case <-g.ended.Done():
			return nil, errGone
		}
	}
	return reply, nil
}

func (g *gonb) post(request *message) *inbox {
	box := &inbox{request.ID, make(chan *message), make(chan struct{})}
	g.awaited.Store(box)
	g.shell.send(request)
	return box
}

func isIdle(m *message) bool {
	return m.Type == "status" && strings.Contains(string(m.parts[contentPart]), `"idle"`)
}

// greet learns what we need to know of GoNB. It asks until GoNB also publishes that it
// is busy, since whatever that publishes before it has taken our subscription is lost.
func (g *gonb) greet(ctx context.Context) error {
	request := ownRequest("kernel_info_request", fields{})
	box := g.post(request)
	for published := false; !published || g.info == nil; {
		select {
		case m := <-box.messages:
			if published = published || m.Type == "status"; m.Type != "status" {
				m.read(&g.info)
			}
		case <-time.After(20 * time.Millisecond):
			g.shell.send(request)
		case <-g.ended.Done():
			return errGone
		}
	}
	close(box.closed)
	if _, err := g.quietly(ctx, "%noautoget"); err != nil { // it would look the library up on the network
		return err
	}
	dir, err := g.quietly(ctx, "%%script /bin/sh\nprintf %s \"$GONB_TMP_DIR\"")
	if g.dir = dir; err == nil && !filepath.IsAbs(dir) {
		return fmt.Errorf("GoNB did not name its folder: %s", dir)
	}
	return err
}

func execution(code string, allowInput bool) fields {
	return fields{"code": code, "silent": true, "store_history": false, "allow_stdin": allowInput}
}

// quietly runs commands that the user did not write, and returns what they print.
func (g *gonb) quietly(ctx context.Context, code string) (printed string, err error) {
	_, err = g.ask(ctx, ownRequest("execute_request", execution(code, false)), func(m *message) {
		var piece stream
		m.read(&piece)
		printed += piece.Text
	})
	return printed, err
}
