//go:build unix

package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/golist"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A kernel answers Jupyter's requests. One goroutine takes those of the shell in turn.
type kernel struct {
	*client
	start func() (*gonb, error)
	gonb  atomic.Pointer[gonb]
	// outdated says why the front is too old for the user's Go, if it is.
	outdated func() error

	session   notebook.Session
	count     int
	noAutoGet bool

	lock      sync.Mutex
	pending   context.Context // of the cells received since the last interrupt
	interrupt func()
	received  time.Time // the shell's last request
}

func newKernel(c *client, start func() (*gonb, error)) *kernel {
	k := &kernel{client: c, start: start}
	k.pending, k.interrupt = context.WithCancel(context.Background())
	k.session.Catalog = cell.NewCatalog(func() []*cell.Package {
		library := proc.Go{Dir: os.Getenv(assets.ModuleVariable)}.With("GOWORK=off")
		found, _ := golist.Packages(context.Background(), library, cell.Offered...) // if go fails, so will the build, and say why
		return found
	})
	k.outdated = sync.OnceValue(func() error { return proc.Go{}.CheckVersion(context.Background()) })
	k.session.Saved = savedCells
	return k
}

// savedCells reads the notebook's file, which Jupyter's server names. The kernel starts in its folder.
func savedCells() []notebook.Cell {
	saved, err := nb.ReadFile(filepath.Base(os.Getenv("JPY_SESSION_NAME")))
	if err != nil {
		return nil // a console has no file
	}
	return notebook.CellsOf(saved.Cells)
}

// longestQueue is how many requests may wait, as in GoNB.
const longestQueue = 10_000

// serve returns when ctx ends, which a shutdown_request brings about through stop.
func (k *kernel) serve(ctx context.Context, stop func()) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	if err := k.restart(); err != nil {
		return err
	}
	defer func() { k.gonb.Load().stop() }()

	queue := make(chan func(), longestQueue)
	go func() {
		for answer := range queue {
			answer()
		}
	}()
	go k.stdin.each(func(m *message) { k.gonb.Load().stdin.send(m) })
	go k.control.each(func(m *message) { k.answer(ctx, k.control, m, stop) })
	go k.shell.each(func(m *message) {
		if strings.HasPrefix(m.Type, "comm_") && m.Type != "comm_info_request" { // a running cell may be waiting for it
			k.gonb.Load().shell.send(m)
			return
		}
		if m.Type == "novikoff_request" {
			go k.answerQuestion(m)
			return
		}
		k.lock.Lock()
		pending := k.pending
		k.received = time.Now()
		k.lock.Unlock()
		queue <- func() { k.answer(pending, k.shell, m, stop) }
	})
	for {
		select {
		case <-interrupts:
			k.interruptCells()
		case <-ctx.Done():
			return nil
		}
	}
}

func (k *kernel) restart() error {
	g, err := k.start()
	if err == nil {
		k.gonb.Store(g)
		k.session.Dir = g.dir
	}
	return err
}

// interruptCells stops the running cell, and those that wait behind it.
func (k *kernel) interruptCells() {
	k.lock.Lock()
	defer k.lock.Unlock()
	k.interrupt()
	k.pending, k.interrupt = context.WithCancel(context.Background())
}

// abortWaitingCells is for a cell that failed. Run All sends its cells at once, so
// some may still be on their way; they have all come once the shell has been quiet.
func (k *kernel) abortWaitingCells() {
	const quiet = 200 * time.Millisecond
	for wait := quiet; wait > 0; {
		k.lock.Lock()
		wait = quiet - time.Since(k.received)
		k.lock.Unlock()
		time.Sleep(wait)
	}
	k.interruptCells()
}

// answerQuestion answers the extension, whose questions wait for no cell.
func (k *kernel) answerQuestion(request *message) {
	var question notebook.Question
	request.read(&question)
	answer, err := question.Answer(k.session.Catalog)
	content := fields{"status": "ok", "answer": answer}
	if err != nil {
		content = fields{"status": "error", "evalue": err.Error()}
	}
	k.shell.send(newMessage(request, "novikoff_reply", content))
}

func (k *kernel) answer(ctx context.Context, on channel, request *message, stop func()) {
	reply := func(content fields) {
		if content["status"] == nil {
			content["status"] = "ok"
		}
		on.send(newMessage(request, strings.TrimSuffix(request.Type, "_request")+"_reply", content))
	}
	switch isShell := on.socket == k.shell.socket; {
	case request.Type == "interrupt_request":
		k.interruptCells()
		reply(fields{})
	case request.Type == "shutdown_request":
		content := fields{}
		request.read(&content)
		reply(content)
		stop()
	case request.Type == "kernel_info_request":
		k.whileBusy(request, func() { reply(k.gonb.Load().info) })
	case !isShell:
	case request.Type == "execute_request":
		k.whileBusy(request, func() { reply(k.execute(ctx, request)) })
	case request.Type == "complete_request":
		k.whileBusy(request, func() { reply(k.complete(ctx, request)) })
	case request.Type == "inspect_request":
		k.whileBusy(request, func() { reply(k.inspect(ctx, request)) })
	case request.Type == "is_complete_request":
		k.whileBusy(request, func() { reply(fields{"status": "unknown"}) })
	case request.Type == "comm_info_request": // GoNB would leave it unanswered
		k.whileBusy(request, func() { reply(fields{"comms": fields{}}) })
	case request.Type == "history_request":
		k.whileBusy(request, func() { reply(fields{"history": []any{}}) })
	}
}
