// Novikoff opens a course on the perceptron in JupyterLab, analyses data files,
// and hands out and grades homework. Run "novikoff help" for its commands.
package main

import (
	"embed"
	"os"

	"github.com/novikoff/novikoff/internal/cli"
	"github.com/novikoff/novikoff/internal/homework"
)

// source is this module, which set-up unpacks so that cells can import it with
// no network.
//
//go:embed go.mod go.sum LICENSE NOTICE.md data internal notebooks perceptron widgets
var source embed.FS

func main() {
	homework.ServeIfSandbox()
	os.Exit(cli.Main(source, os.Args[1:], os.Stdout, os.Stderr))
}
