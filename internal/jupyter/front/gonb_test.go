//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestTheGuardEndsAKernelThatMissesItsSignal(t *testing.T) {
	ready := filepath.Join(t.TempDir(), "ready")
	g := &gonb{}
	deaf := exec.Command("/bin/sh", "-c", `trap '' TERM; : >"$0"; exec sleep 600`, ready)
	if err := g.launch(deaf, t.TempDir()); err != nil {
		t.Fatal(err)
	}
	for _, err := os.Stat(ready); err != nil && g.ended.Err() == nil; _, err = os.Stat(ready) {
		time.Sleep(10 * time.Millisecond)
	}
	_ = g.lifeline.Close() // as when the front is killed
	select {
	case <-g.ended.Done():
	case <-time.After(30 * time.Second):
		g.signal(syscall.SIGKILL)
		t.Error("the kernel outlived the front")
	}
}
