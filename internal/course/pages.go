package course

import (
	"context"

	"github.com/novikoff/novikoff/internal/course/site"
	"github.com/novikoff/novikoff/internal/jupyter"
)

// A Page is a notebook that is to become a web page.
type Page = site.Page

// CheckFree returns an error if pages of these names would replace a user's files in dir.
func CheckFree(dir string, names []string) error { return site.CheckFree(dir, names) }

// WritePages writes executed notebooks to dir, each as a notebook and as a web page.
func WritePages(ctx context.Context, install *jupyter.Install, dir string, pages []Page) error {
	return site.Write(ctx, install, dir, pages, nil)
}
