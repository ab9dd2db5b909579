//go:build unix

package main

import (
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
