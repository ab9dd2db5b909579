package gradescope

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// deadline leaves time to write the results before Gradescope's ten minutes are up.
const deadline = 9*time.Minute + 30*time.Second

// Grade grades the submission beside dir, the unpacked zip, and writes results/results.json.
// After a fault of its own it writes nothing, so Gradescope shows an error and not a zero.
func Grade(ctx context.Context, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	im, err := openImage(dir)
	if err != nil {
		return err
	}
	root := filepath.Dir(dir)
	row, err := im.row(ctx, root)
	if err != nil {
		return err
	}
	if row.Notebook != nil {
		err := im.withGrader(ctx, func(grader *grade.Grader) (err error) {
			if row.Outcomes, err = grader.Grade(ctx, row.Notebook, row.Seed); ctx.Err() != nil {
				return nil // the tests that did not finish say so
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	content, err := json.MarshalIndent(im.results(row), "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(root, "results", "results.json"), content, 0o644)
}

// row reads the submission, and gives it the seed of whoever handed it in.
func (im *image) row(ctx context.Context, root string) (*grade.Row, error) {
	users, err := im.users(filepath.Join(root, "submission_metadata.json"))
	if err != nil {
		return nil, err
	}
	s, err := submission.Expected{Release: im.homework.Release, FileName: im.homework.FileName()}.Best(ctx, filepath.Join(root, "submission"))
	if err != nil {
		return nil, err
	}
	if s.Student = users[0].ID; s.Notebook != nil {
		if seed, ok := assign.Seed(s.Notebook); ok && users.Seeded(seed) != nil {
			s.Seed = seed
		}
	}
	rows, err := im.homework.Rows([]*submission.Submission{s}, true, im.SameNumbers)
	if err != nil {
		return nil, err
	}
	return rows[0], nil
}

// users returns who handed in: each as the roster knows them, if it does, and as Gradescope does.
func (im *image) users(path string) (all roster.Roster, err error) {
	var metadata struct {
		Users []struct {
			Email, Name string
			SID         any // text or null
		}
	}
	if err := readJSON(path, &metadata); err != nil {
		return nil, err
	}
	var class roster.Roster
	if list, err := roster.Read(filepath.Join(im.dir, rosterFile), sheet.Reader{Encoding: im.Encoding}, im.Columns); err == nil {
		class = list.Students
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, user := range metadata.Users {
		login, _, _ := strings.Cut(user.Email, "@")
		number, _ := user.SID.(string)
		if listed := class.Named(user.Email).Or(class.Named(login)).Or(class.Named(number)).Or(class.Named(user.Name)); len(listed) == 1 {
			all = append(all, listed[0])
		}
		all = append(all, roster.Known(login, user.Email, number, user.Name))
	}
	if all == nil {
		all = append(all, roster.Known("instructor")) // Test Autograder has no user
	}
	return all, nil
}

// results is Gradescope's results.json.
type results struct {
	Score  float64 `json:"score"`
	Output string  `json:"output"`
	Tests  []test  `json:"tests"`
}

type test struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"`
	Output     string  `json:"output"`
	Visibility string  `json:"visibility"`
}

func (im *image) results(row *grade.Row) results {
	r, written := results{Tests: []test{}}, im.homework.Max()
	for _, e := range im.homework.Tests() {
		t := test{Name: cmp.Or(e.Title, e.ID), MaxScore: e.Points, Status: "failed", Visibility: "visible"}
		switch outcome, ran := row.Outcomes[e.ID]; {
		case row.Notebook == nil:
			t.Output = "Not graded: " + string(row.Status) + "."
		case !ran:
			t.Output = "Not finished: the time for the whole notebook ran out. Fix any loop that never ends, and hand in again."
		case outcome.Verdict == grade.Passed:
			t.Score, t.Status, t.Output = e.Points, "passed", outcome.Message
		default:
			t.Output = strings.TrimSpace(sentence(string(outcome.Verdict)) + "\n" + outcome.Message)
		}
		for _, note := range row.Outcomes[e.ID].Notes {
			t.Output += "\n" + sentence(note)
		}
		r.Score, r.Tests, written = r.Score+t.Score, append(r.Tests, t), written-e.Points
	}
	lines := phrase.Each(row.Notes, sentence)
	if row.Notebook != nil && !im.SameNumbers {
		_, oneCopy := assign.TypedID(row.Notebook)
		if seed, _ := assign.Seed(row.Notebook); seed != row.Seed && oneCopy {
			lines = append(lines, fmt.Sprintf("Your id is %q. Type it into the notebook, do the exercises with your own numbers again, and hand in again.", row.Student))
		}
	}
	if len(im.homework.Tests()) < len(im.homework.Exercises) {
		lines = append(lines, fmt.Sprintf("Your instructor marks the written answers, for up to %.6g more points.", written))
	}
	r.Output = strings.Join(lines, "\n")
	return r
}

func sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(clause[size:], ".") + "."
}
