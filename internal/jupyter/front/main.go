//go:build unix

// Front is the kernel that Jupyter starts. It reads each cell as package cell
// says, and has GoNB, its child, compile and run the result. It speaks to both in
// Jupyter's own messages, and passes on those that it has no need to change.
//
// Usage: front CONNECTION_FILE. GoNB and goimports lie in its folder.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: front CONNECTION_FILE; if Jupyter started this, renew its kernelspec with 'novikoff setup --user'")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintf(os.Stderr, "novikoff: %v; run 'novikoff doctor'\n", err)
		os.Exit(1)
	}
}

func run(connectionFile string) error {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return err
	}
	tools := filepath.Dir(self)
	if err := os.Setenv("PATH", strings.Join([]string{filepath.Join(filepath.Dir(tools), "bin"), os.Getenv("PATH")}, ":")); err != nil {
		return err
	}
	if err := useOwnCache(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	go endWithServer(stop)

	client, err := listen(connectionFile)
	if err != nil {
		return err
	}
	k := newKernel(client, func() (*gonb, error) { return startGoNB(ctx, filepath.Join(tools, "gonb"), connectionFile, client) })
	return k.serve(ctx, stop)
}

// endWithServer is for a hub, which stops its users' servers without their kernels.
func endWithServer(stop func()) {
	server := os.Getppid()
	if os.Getenv("JPY_PARENT_PID") != strconv.Itoa(server) {
		return // started through something that may exit before the server does
	}
	for os.Getppid() == server {
		time.Sleep(250 * time.Millisecond)
	}
	stop()
}
