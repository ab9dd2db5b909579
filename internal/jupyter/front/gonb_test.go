//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/dev/e2e"
)

func TestTheGuardEndsAKernelThatMissesItsSignal(t *testing.T) {
	ready := filepath.Join(t.TempDir(), "ready")
	g := &gonb{}
	deaf := exec.Command("/bin/sh", "-c", `trap '' TERM; : >"$0"; exec sleep 600`, ready)
	e2e.Must(t, g.launch(deaf, t.TempDir()))
	e2e.Await(t, "the kernel", func() bool { _, err := os.Stat(ready); return err == nil })
	_ = g.lifeline.Close() // as when the front is killed
	select {
	case <-g.ended.Done():
	case <-time.After(30 * time.Second):
		g.signal(syscall.SIGKILL)
		t.Error("the kernel outlived the front")
	}
}

func TestNoKernelStartsDuringShutdown(t *testing.T) {
	ctx, shutDown := context.WithCancel(t.Context())
	shutDown()
	if _, err := startGoNB(ctx, "/no/such/gonb", "kernel.json", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want no attempt to start it", err)
	}
}

func TestTheGuardIsThereBeforeTheKernel(t *testing.T) {
	private := t.TempDir()
	if err := new(gonb).launch(exec.Command("/no/such/gonb"), private); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("got %v, want the missing program", err)
	}
	if _, err := os.Stat(private); err == nil {
		t.Error("no guard removed the kernel's folder")
	}
}
