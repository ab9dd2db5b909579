//go:build unix

package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/jupyter/setup"
)

var (
	//go:embed requirements.txt
	requirements string
	//go:embed peer.py
	peerScript string
)

// python returns the interpreter that has the peers, after installing them if need be.
func (b *bench) python() (string, error) {
	if b.interpreter != "" {
		return b.interpreter, nil
	}
	pins := sha256.Sum256([]byte(requirements))
	dir := filepath.Join(assets.Home(), fmt.Sprintf("benchmark-%x", pins[:4]))
	if err := os.MkdirAll(assets.Home(), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(b.ctx, time.Second); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()

	python := filepath.Join(dir, "bin", "python")
	if exec.CommandContext(b.ctx, python, "-I", "-c", "import clarabel, sklearn.svm").Run() != nil {
		fmt.Fprintln(os.Stderr, "installing the peers in", dir)
		if err := setup.InstallPython(b.ctx, dir, requirements, io.Discard); err != nil {
			return "", fmt.Errorf("installing the peers, which need Python 3.11 or newer: %w", err)
		}
	}
	b.interpreter = python
	return python, nil
}

// A peer is a Python process that has loaded a set, and does one kind of work on it when asked.
type peer struct {
	requests io.Writer
	replies  *json.Decoder
	cancel   context.CancelFunc
	wait     func() error
}

type reply struct {
	About   string
	Seconds float64
	Answer  []float64
}

var errTooSlow = errors.New("the peer was stopped for taking too long")

// start returns once the peer is ready. The caller closes it.
func (b *bench) start(work string, set *data.Set, epochs any) (*peer, error) {
	python, err := b.python()
	if err != nil {
		return nil, err
	}
	settings, err := json.Marshal(map[string]any{"cpu": b.cpu, "epochs": epochs, "sparse": dense.Sparse(set) != nil})
	if err != nil {
		return nil, err
	}
	path, err := save(set)
	defer func() { _ = os.Remove(path) }()
	if err != nil {
		return nil, err
	}

	ctx, cancel := context.WithCancel(b.ctx)
	cmd := exec.CommandContext(ctx, python, "-I", "-c", peerScript, work, path, strconv.Itoa(set.Dim()), string(settings))
	// These variables hold OpenBLAS to the kernels of an older processor.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	p := &peer{requests: in, replies: json.NewDecoder(out), cancel: cancel, wait: cmd.Wait}
	var ready reply
	if err = errors.Join(inErr, outErr, cmd.Start()); err == nil {
		err = p.replies.Decode(&ready)
	}
	if err != nil {
		p.close()
		return nil, fmt.Errorf("starting the peer: %w", err)
	}
	b.peers = ready.About
	return p, nil
}

// save writes each point and its label to a temporary file, as little-endian float64s or, if the set is sparse, in LIBSVM's format.
func save(set *data.Set) (path string, err error) {
	file, err := os.CreateTemp("", "novikoff-benchmark-")
	if err != nil {
		return "", err
	}
	buffer := bufio.NewWriter(file)
	if rows := dense.Sparse(set); rows != nil {
		writeLIBSVM(buffer, rows, dense.Labels(set))
		return file.Name(), errors.Join(buffer.Flush(), file.Close())
	}
	for x, y := range set.All() {
		_ = binary.Write(buffer, binary.LittleEndian, append(x, y)) // Flush reports the error
	}
	return file.Name(), errors.Join(buffer.Flush(), file.Close())
}

// once has the work done once. After the limit it stops the peer for good.
func (p *peer) once(limit time.Duration) (r reply, err error) {
	timer := time.AfterFunc(limit, p.cancel)
	if _, err = io.WriteString(p.requests, "\n"); err == nil {
		err = p.replies.Decode(&r)
	}
	if !timer.Stop() {
		return r, errTooSlow
	}
	return r, err
}

func (p *peer) close() {
	p.cancel()
	_ = p.wait() // it reports the kill
}
