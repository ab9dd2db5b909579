package gradescope

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// An image is the unpacked zip, after setup.sh has built it. It is frozen, so grading
// must run no go build, which deletes packages that the cache has held for five days. go list does not.
type image struct {
	Autograder
	dir      string
	homework *grade.Homework
	goTool   proc.Go
}

func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func openImage(dir string) (im *image, err error) {
	im = &image{dir: dir}
	im.goTool = proc.Go{Dir: filepath.Join(dir, moduleDir)}.With("GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off", "CGO_ENABLED=0")
	var env map[string]string
	if err := errors.Join(readJSON(filepath.Join(dir, settingsFile), &im.Autograder), readJSON(filepath.Join(dir, goEnvFile), &env)); err != nil {
		return nil, err
	}
	for name, value := range env {
		if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	paths := im.files(homeworkDir)
	if len(paths) != 1 {
		return nil, fmt.Errorf("%s should hold one notebook; write the zip again with novikoff assign", filepath.Join(dir, homeworkDir))
	}
	im.homework, err = grade.Load(paths[0])
	return im, err
}

func (im *image) files(folder string) []string {
	entries, _ := os.ReadDir(filepath.Join(im.dir, folder)) // an empty folder is not in the zip
	return phrase.Each(entries, func(entry os.DirEntry) string { return filepath.Join(im.dir, folder, entry.Name()) })
}

// withGrader calls use with a grader whose set-up has been proved on the instructor's solutions.
func (im *image) withGrader(ctx context.Context, use func(*grade.Grader) error) error {
	box, err := sandbox.New()
	if err != nil {
		return err
	}
	grader, err := grade.NewGrader(ctx, im.homework, grade.Settings{Go: im.goTool, Box: box, Cases: im.Cases, Timeout: im.timeout(), Data: im.files(dataDir)})
	if err == nil {
		err = use(grader)
	}
	return errors.Join(err, box.Close())
}

// timeout shares the processor's time among the tests, so that all can be stopped within Gradescope's limit.
func (im *image) timeout() time.Duration {
	const forTests = 4 * time.Minute // of the five that half a processor gives in ten
	share := forTests / verdict.Slowdown / time.Duration(max(1, len(im.homework.Tests())))
	return min(max(share, verdict.CallTime+time.Second), grade.DefaultTimeout).Truncate(time.Second)
}

// Prepare finishes the image whose zip is unpacked in dir. It compiles the packages
// that students are likely to import, and fails if a solution does not pass its test.
func Prepare(ctx context.Context, dir string) error {
	im, err := openImage(dir)
	if err != nil {
		return err
	}
	usual := append([]string{"math/rand", "math/rand/v2"}, cell.Known...)
	if _, err := im.goTool.WASI().Run(ctx, slices.Concat([]string{"list", "-e", "-export"}, proc.WASIFlags, usual)...); err != nil {
		return err
	}
	return im.withGrader(ctx, func(*grade.Grader) error { return nil })
}
