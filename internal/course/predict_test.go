package course

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// forEachLesson runs a subtest on each lesson that ships.
func forEachLesson(t *testing.T, test func(t *testing.T, lesson *nb.Notebook)) {
	paths, err := filepath.Glob("../../notebooks/[0-9]*.ipynb")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no lessons: %v", err)
	}
	for _, path := range paths {
		lesson, err := nb.ReadFile(path)
		must(t, err)
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, lesson) })
	}
}

const predictQuestion = "**Predict.**"

var moreThanAnAnswer = regexp.MustCompile(`(?m)^#|<details|\*\*Predict`)

func TestEachPredictHidesItsResultAndItsWords(t *testing.T) {
	forEachLesson(t, func(t *testing.T, lesson *nb.Notebook) {
		hidden := func(i int, kind string) bool {
			return i < len(lesson.Cells) && lesson.Cells[i].Type == kind && lesson.Cells[i].Tagged(predictTag)
		}
		answers := map[int]bool{}
		for i, c := range lesson.Cells {
			if c.Tagged(predictTag) && !answers[i] {
				t.Errorf("cell %s is tagged %s, but answers no question", c.ID, predictTag)
			}
			_, question, asks := strings.Cut(c.Source, predictQuestion)
			if !asks {
				continue
			}
			answers[i+1], answers[i+2] = true, true
			switch {
			case strings.Contains(strings.TrimSpace(question), "\n\n"):
				t.Errorf("cell %s goes on after its question", c.ID)
			case !hidden(i+1, nb.Code) || !hidden(i+2, nb.Markdown):
				t.Errorf("the question in cell %s needs its code and then its answer in words, both tagged %s", c.ID, predictTag)
			case moreThanAnAnswer.MatchString(lesson.Cells[i+2].Source):
				t.Errorf("cell %s would hide a heading, a fold or a question", lesson.Cells[i+2].ID)
			}
		}
	})
}

func TestAnAnswerIsFoldedOnce(t *testing.T) {
	words := nb.NewCell(nb.Markdown, "Yes, $w$ grows.")
	words.Metadata["tags"] = []any{predictTag}
	n := nb.New(words)
	for range 2 { // a site's notebooks are made from the students' copies
		if !hidePredicted(n) || words.Source != answerFold+"\n\nYes, $w$ grows.\n\n</details>" {
			t.Errorf("the student gets %q", words.Source)
		}
	}
}
