package setup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
)

// A toolchain is the user's Go, as "go env" describes it.
type toolchain struct {
	GOROOT, GOVERSION, GOCACHE, GOMODCACHE string
}

// findToolchain asks go from within a module like ours, so that an older go
// switches to a new enough one, or says that it cannot.
func findToolchain(ctx context.Context, goMod []byte) (found toolchain, err error) {
	err = tree.InScratch(map[string][]byte{"go.mod": goMod}, func(dir string) error {
		goTool := proc.Go{Dir: dir}.With("GOWORK=off", "GO111MODULE=on")
		output, err := goTool.Run(ctx, "env", "-json", "GOROOT", "GOVERSION", "GOCACHE", "GOMODCACHE")
		if err != nil {
			return fmt.Errorf("cells are compiled by a current Go (https://go.dev/dl), but %w", err)
		}
		err = json.Unmarshal([]byte(output), &found)
		return errors.Join(err, proc.Outdated(found.GOVERSION))
	})
	return found, err
}

// GoEnv returns the variables, as NAME=value, that cells are built and run with.
// A build with other values may miss the warm cache.
func (in *Install) GoEnv() []string {
	return []string{
		assets.HomeVariable + "=" + in.Home,
		assets.ModuleVariable + "=" + in.Module(),
		"GOROOT=" + in.GoRoot(), "GOCACHE=" + in.GoCache(), "GOMODCACHE=" + in.GoModCache(),
		"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH,
		"GOTOOLCHAIN=local", "GO111MODULE=on", "GOWORK=", "CGO_ENABLED=0",
		// Linking is most of a cell's time, and it is a tenth faster if no package has debugging data to load.
		toolFlags + " -gcflags=all=-dwarf=false",
	}
}

// toolFlags shorten the link; panics keep their lines.
const toolFlags = "GOFLAGS=-buildvcs=false -ldflags=-s"

// GoTool returns go at work in the unpacked module, in the cells' environment.
func (in *Install) GoTool() proc.Go {
	return proc.Go{Dir: in.Module(), Env: in.GoEnv()}.With("GOWORK=off")
}
