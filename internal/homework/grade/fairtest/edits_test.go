//go:build slow

package fairtest

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

var notebooks = flag.Int("notebooks", 60, "how many edited notebooks to grade")

// An editor is a student who makes ordinary changes to a solved notebook.
type editor struct {
	draft
	*rand.Rand
	release *nb.Notebook
	number  int
	words   map[string][]string // each word that was typed, by the exercise that it answers, or ""
	done    []string
}

// write returns a sentence of words that no other sentence has.
func (e *editor) write(exercise string) string {
	var sentence []string
	for range 3 {
		sentence = append(sentence, fmt.Sprintf("w%dx%xz", e.number, e.Uint32()))
	}
	e.words[exercise] = append(e.words[exercise], sentence...)
	return strings.Join(sentence, " ") + "."
}

// pick returns an answer's cell more often than its share, since that is where students work.
func (e *editor) pick() int {
	i := e.IntN(len(e.Cells))
	for try := 0; try < 2 && !e.Cells[i].Role().Solution; try++ {
		i = e.IntN(len(e.Cells))
	}
	return i
}

// somewhere returns a place near i, or anywhere.
func (e *editor) somewhere(i int) int {
	if e.IntN(2) == 0 {
		return e.IntN(len(e.Cells) + 1)
	}
	return min(max(i+e.IntN(5)-2, 0), len(e.Cells))
}

func (e *editor) insert(i int, c *nb.Cell) { e.Cells = slices.Insert(e.Cells, i, c) }

// pasted returns a copy as Jupyter makes it: with the metadata, and a new id.
func (e *editor) pasted(c *nb.Cell) *nb.Cell {
	other := *c
	other.ID = fmt.Sprintf("%x", e.Uint32())
	return &other
}

var firstLine = regexp.MustCompile(`(?m)^func .*\{$`)

var edits = map[string]func(e *editor, i int){
	"copy": func(e *editor, i int) { e.insert(e.somewhere(i), e.pasted(e.Cells[i])) },
	"move": func(e *editor, i int) {
		c := e.Cells[i]
		e.Cells = slices.Delete(e.Cells, i, i+1)
		e.insert(e.somewhere(i), c)
	},
	"split": func(e *editor, i int) {
		first, second, lines := e.Cells[i], e.pasted(e.Cells[i]), strings.Split(e.Cells[i].Source, "\n")
		at := e.IntN(len(lines) + 1)
		first.Source, second.Source = strings.Join(lines[:at], "\n"), strings.Join(lines[at:], "\n")
		e.insert(i+1, second)
	},
	"retype": func(e *editor, i int) { e.Cells[i] = nb.NewCell(e.Cells[i].Type, e.Cells[i].Source) },
	"retype below the stub": func(e *editor, i int) {
		c := e.Cells[i]
		if at := (draft{e.release}).index(c.ID); at >= 0 && c.Role().Solution {
			e.insert(i+1, nb.NewCell(c.Type, c.Source))
			c.Source = e.release.Cells[at].Source
		}
	},
	"change type": func(e *editor, i int) {
		others := slices.DeleteFunc([]string{nb.Code, nb.Markdown, nb.Raw}, func(t string) bool { return t == e.Cells[i].Type })
		e.Cells[i].Type = others[e.IntN(2)]
	},
	"strip metadata":     func(e *editor, i int) { e.Cells[i].ID, e.Cells[i].Metadata = "", nil },
	"strip all metadata": func(e *editor, _ int) { e.forget() },
	"respell": func(e *editor, _ int) {
		c := e.Cells[e.IntN(len(e.Cells))]
		c.Source = strings.Replace(c.Source, " the ", " teh ", 1)
	},
	"scratch text": func(e *editor, i int) { e.insert(e.somewhere(i), nb.NewCell(nb.Markdown, e.write(""))) },
	"scratch code": func(e *editor, i int) {
		forms := []string{"%%%%\nfmt.Println(%q)", "note := %q", "var note = %q\nfunc helper() { panic(note) }", "func unfinished( { // %q"}
		e.insert(e.somewhere(i), nb.NewCell(nb.Code, fmt.Sprintf(forms[e.IntN(len(forms))], e.write(""))))
	},
	"old attempt": func(e *editor, i int) {
		if head := firstLine.FindString(e.Cells[i].Source); head != "" {
			e.insert(e.somewhere(i), nb.NewCell(nb.Code, head+"\n\tpanic(\"an old attempt\")\n}"))
		}
	},
}

func edited(h *grade.Homework, number int) *editor {
	e := &editor{Rand: rand.New(rand.NewPCG(1, uint64(number))), release: h.Release, number: number, words: map[string][]string{}}
	e.draft = draft{solved(h, func(id string) string { return e.write(id) + "\n\n" + e.write(id) + "\n\n" + e.write(id) })}
	names := slices.Sorted(maps.Keys(edits))
	for range 1 + e.IntN(6) {
		name, i := names[e.IntN(len(names))], e.pick()
		edits[name](e, i)
		e.done = append(e.done, fmt.Sprint(name, " ", i+1))
	}
	return e
}

// A solved notebook keeps its marks or is flagged, and no written word is lost.
// Equal programs are run once, so a thousand notebooks (-notebooks 1000) take minutes.
func TestOrdinaryEditsCostNothingInSilence(t *testing.T) {
	box, counts := openBox(t, sandbox.Unconfined), map[string]int{}
	assignments := []string{"hw1", "hw2"} // the second has a question in three parts
	for first, assignment := range assignments {
		g, class, editors := newGrader(t, box, assignment), t.TempDir(), map[string]*editor{}
		for number := first; number < *notebooks; number += len(assignments) {
			student := fmt.Sprint("n", number)
			editors[student] = edited(g.Homework, number)
			check(t, editors[student].WriteFile(filepath.Join(class, student+".ipynb")))
		}
		b := run(t, g, class, t.TempDir())
		shown := map[string]bool{}
		for _, word := range regexp.MustCompile(`w\d+x\w+z`).FindAllString(b.read(gradebook.WrittenFile), -1) {
			shown[word] = true
		}
		for student, e := range editors {
			counts[e.judge(t, g.Homework, b, student)]++
			for _, word := range slices.Concat(slices.Collect(maps.Values(e.words))...) {
				if counts["words"]++; !shown[word] {
					counts["words lost"]++
					t.Errorf("%s (%q): the word %s does not reach the marker", student, e.done, word)
				}
			}
		}
	}
	t.Log(counts)
	// Flagging everyone would satisfy the rest of this test.
	if kept := counts[keptAll] + counts[keptSplit]; kept < *notebooks*3/4 {
		t.Errorf("only %d of %d notebooks kept their marks with no review", kept, *notebooks)
	}
}

const (
	keptAll   = "kept all marks"
	keptSplit = "kept all marks, with part of an answer shown elsewhere"
)

// judge says how a notebook fared.
func (e *editor) judge(t *testing.T, h *grade.Homework, b gradebookOf, student string) string {
	row, result := b.grades[student], keptAll
	lost, split := false, false
	for _, exercise := range h.Exercises {
		answer := b.marks[[2]string{student, exercise.ID}]
		split = split || slices.ContainsFunc(e.words[exercise.ID], func(word string) bool { return !strings.Contains(answer, word) })
		if row[exercise.ID] != "0" {
			continue
		}
		lost = true
		if !regexp.MustCompile(`(^| )` + exercise.ID + `[,:]`).MatchString(row["review"]) {
			t.Errorf("%s (%q): a zero for %s with no review: %v", student, e.done, exercise.ID, row)
			return "a silent zero"
		}
	}
	switch {
	case lost:
		t.Logf("%s (%q): %s", student, e.done, row["review"])
		result = "flagged, with a zero"
	case row["review"] != "":
		result = "flagged, with no zero"
	case split:
		result = keptSplit
	}
	return result
}
