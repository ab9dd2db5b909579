package setup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
)

func (in *Install) ensure(ctx context.Context, parts part) error {
	if err := in.inspect(ctx, parts); err != nil {
		return err
	}
	steps := slices.DeleteFunc(in.steps(), func(s step) bool { return s.part&parts == 0 })
	return in.complete(ctx, steps)
}

// inspect learns what the steps depend on. It changes nothing.
func (in *Install) inspect(ctx context.Context, parts part) (err error) {
	if err := checkPlatform(runtime.GOOS, in.Home); err != nil && parts&kernel != 0 {
		return err
	}
	if in.files, err = moduleFiles(in.Source); err != nil {
		return err
	}
	in.toolchain, err = findToolchain(ctx, in.files["go.mod"])
	return err
}

// checkPlatform says why the kernel cannot run here. The library alone works anywhere.
func checkPlatform(system, home string) error {
	if system == "windows" {
		return errors.New("the Go kernel does not run on Windows itself; install WSL with 'wsl --install', and run novikoff in there")
	}
	// PATH is split at colons, and GoNB's --go_work at commas.
	if strings.ContainsAny(home, ":,") {
		return fmt.Errorf("the kernel cannot live in %q; set NOVIKOFF_HOME to a path with no comma or colon", home)
	}
	return nil
}

// complete runs the steps that are not done, under the home's lock.
func (in *Install) complete(ctx context.Context, steps []step) error {
	if !slices.ContainsFunc(steps, in.pending) {
		return nil
	}
	unlock, err := in.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if !slices.ContainsFunc(steps, in.pending) {
		return nil // another set-up did it while we waited
	}
	log, err := os.Create(in.LogPath())
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	in.log = log

	in.Say("Setting up in %s", in.Home)
	lanes := map[part][]step{}
	for _, s := range steps {
		lane := s.part & (scripts | jupyter)
		lanes[lane] = append(lanes[lane], s)
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, lane := range lanes {
		group.Go(func() error { return in.runInOrder(ctx, lane) })
	}
	return group.Wait()
}

func (in *Install) lock(ctx context.Context) (unlock func(), err error) {
	lock := flock.New(in.path("setup.lock"))
	locked := false
	if err = os.MkdirAll(in.Home, 0o755); err == nil {
		locked, err = lock.TryLock()
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose a folder that you can write to, with NOVIKOFF_HOME or --prefix", err)
	}
	if !locked {
		in.Say("Waiting for another set-up of %s", in.Home)
		if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
			return nil, err
		}
	}
	return func() { _ = lock.Unlock() }, nil
}

func (in *Install) runInOrder(ctx context.Context, steps []step) error {
	for _, s := range steps {
		if !in.pending(s) {
			continue
		}
		switch err := in.runStep(ctx, s); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && s.without != "":
			in.Say("  warning  %s: %v\n           Until 'novikoff setup' succeeds, %s.", s.title, err, s.without)
		case err != nil:
			return fmt.Errorf("setting up %s: %w\nThe full log is %s. Run the command again to carry on from here", s.title, err, in.LogPath())
		}
	}
	return nil
}

func (in *Install) runStep(ctx context.Context, s step) error {
	if err := os.RemoveAll(in.stampPath(s)); err != nil {
		return err
	}
	if err := in.Await(s.title, func() error { return s.run(ctx) }); err != nil {
		return err
	}
	return atomicfile.Write(in.stampPath(s), in.stamp(s), 0o644)
}

// Await does some work, and says so if that takes a while.
func (in *Install) Await(title string, work func() error) error {
	start, done := time.Now(), make(chan error)
	go func() { done <- work() }()
	for wait := time.Second; ; wait = 20 * time.Second {
		select {
		case <-time.After(wait):
			in.Say("  working  %s ...", title)
		case err := <-done:
			if err == nil {
				in.Say("  ready    %s (%.0f s)", title, time.Since(start).Seconds())
			}
			return err
		}
	}
}

func (in *Install) pending(s step) bool {
	stamp, _ := os.ReadFile(in.stampPath(s))
	return !bytes.Equal(stamp, in.stamp(s)) || (s.intact != nil && !s.intact())
}

func (in *Install) stampPath(s step) string { return in.path("stamps", s.name) }

// stamp includes the home's path, which what was built may depend on.
func (in *Install) stamp(s step) []byte {
	return fmt.Appendf(nil, "%x\n", sha256.Sum256([]byte(in.Home+"\n"+s.inputs)))
}

var progressLock sync.Mutex

// Say writes a line to Progress.
func (in *Install) Say(format string, args ...any) {
	progressLock.Lock()
	defer progressLock.Unlock()
	if in.Progress != nil {
		_, _ = fmt.Fprintf(in.Progress, format+"\n", args...)
	}
}

// execute runs a program, and puts the end of its output in the error.
func execute(cmd *exec.Cmd, log io.Writer) error {
	output, err := cmd.CombinedOutput()
	if log != nil {
		_, _ = fmt.Fprintf(log, "$ %s\n%s\n", cmd, output)
	}
	if err == nil {
		return nil
	}
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, strings.Join(lines[max(0, len(lines)-12):], "\n"))
}
