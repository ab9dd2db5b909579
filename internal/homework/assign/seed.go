package assign

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
	"github.com/novikoff/novikoff/notebooks/check/given"
)

const (
	seedMarker = "novikoff:seed"
	// modVersions follows the number on the seed line if a one-cell exercise uses the seed. It is [given.Versions].
	modVersions = " % 256"
)

var seedLine = regexp.MustCompile(`(?m)^([ \t]*const[ \t]+seed[ \t]*=[ \t]*)(-?\d{1,18})((?:` + modVersions + `)?[ \t]*//[ \t]*` + seedMarker + `[ \t\r]*)$`)

// What a one-copy handout has in place of the seed line.
const (
	givenPath     = `"github.com/novikoff/novikoff/notebooks/check/given"`
	givenImport   = "import " + givenPath + " // for your seed\n"
	seedFromID    = "var seed = given.Seed(student)"
	versionFromID = "var seed = given.Version(given.Seed(student))"
	idPrompt      = "// Type your student id between the quotes, and run this cell."
	blankID       = "\nconst student = \"\" // novikoff:student"
	showID        = "\n\n%%\ngiven.ShowID(student)"
)

func seedIsFromID(code string) bool {
	return strings.Contains(code, seedFromID) || strings.Contains(code, versionFromID)
}

// Seed returns the seed that a notebook works with: the number on its seed line,
//
//	const seed = 0 // novikoff:seed
//
// or the seed of the id that is typed into a one-copy handout.
func Seed(n *nb.Notebook) (seed int, ok bool) {
	if id, oneCopy := TypedID(n); oneCopy {
		return given.Seed(id), id != ""
	}
	for _, c := range n.Cells {
		if match := seedLine.FindStringSubmatch(c.Source); match != nil && c.Type == nb.Code {
			seed, err := strconv.Atoi(match[2])
			return seed, err == nil
		}
	}
	return 0, false
}

// TypedID reports whether n is a one-copy handout, and returns the last id typed into it, or "".
func TypedID(n *nb.Notebook) (id string, oneCopy bool) { return notebook.TypedID(n.Cells) }

// WithSeed returns a cell's code with the given number on its seed line. The cell
// of a one-copy handout gets that line back.
func WithSeed(code string, seed int) string {
	if seedIsFromID(code) {
		// Handouts of 859668f have the id in this cell too.
		code = strings.NewReplacer(givenImport, "", "\n\n"+idPrompt, "",
			seedFromID, "const seed = 0 // "+seedMarker, versionFromID, "const seed = 0"+modVersions+" // "+seedMarker).Replace(code)
		code = notebook.IDLine.ReplaceAllString(code, "")
	}
	return seedLine.ReplaceAllString(code, "${1}"+strconv.Itoa(seed)+"${3}")
}

// withVersions makes the seed line in code, if any, choose among [given.Versions] seeds.
func withVersions(code string) string {
	return seedLine.ReplaceAllString(code, "${1}${2}"+modVersions+" // "+seedMarker)
}

// needsConstant matches the usual uses of seed that only an untyped constant allows.
var needsConstant = regexp.MustCompile(`\bNew(PCG|Source)\(([^()]*, *)?seed\b`)

// AskForID makes a release into one copy for all, whose seed follows from the id
// that each student types into a cell of its own. A release without a seed line stays as it is.
func AskForID(release *nb.Notebook) error {
	if _, seeded := Seed(release); !seeded {
		return nil
	}
	at := 0
	for i, c := range release.Cells {
		if c.Type != nb.Code {
			continue
		}
		if err := checkVariableSeed(c.Source); err != nil {
			return fmt.Errorf("cell %d: %w", i+1, err)
		}
		if seedLine.MatchString(c.Source) {
			line := seedFromID
			if strings.Contains(seedLine.FindString(c.Source), modVersions) {
				line = versionFromID
			}
			at, c.Source = i, seedLine.ReplaceAllLiteralString(c.Source, line)
			if !strings.Contains(c.Source, givenPath) {
				c.Source = givenImport + c.Source
			}
		}
	}
	// It counts as given code, so that the seed can use it, but students may edit it.
	id := withRole(nb.NewCell(nb.Code, "import "+givenPath+"\n\n"+idPrompt+blankID+showID), nb.Role{ID: "novikoff-student", Locked: true})
	id.Metadata["deletable"] = false
	release.Cells = slices.Insert(release.Cells, at, id)
	return nil
}

func checkVariableSeed(code string) error {
	if needsConstant.MatchString(code) {
		return errors.New("each student's seed is an int variable; convert it, as in rand.NewPCG(uint64(seed), 0)")
	}
	for _, d := range cell.Parse(code).Decls {
		if slices.Contains(d.Names, "student") || slices.Contains(d.Names, "given") {
			return errors.New("each student's own numbers need the names student and given; rename yours")
		}
		usesSeed := slices.ContainsFunc(d.Refs, func(r cell.Ref) bool { return r.Name == "seed" })
		if d.Kind == cell.Const && usesSeed && !slices.Contains(d.Names, "seed") {
			return errors.New("each student's seed is a variable, so no constant can use it; write var in place of const")
		}
	}
	return nil
}

// checkSeedLine refuses a marker that would quietly give everyone the same numbers.
func checkSeedLine(source *nb.Notebook) error {
	seen := 0
	for i, c := range source.Cells {
		if c.Type != nb.Code || !strings.Contains(c.Source, seedMarker) {
			continue
		}
		seen += len(seedLine.FindAllString(c.Source, -1))
		if !seedLine.MatchString(c.Source) || !c.Role().Locked || seen > 1 {
			return fmt.Errorf("cell %d: the seed line must appear once, in a locked cell, as: const seed = 0 // %s", i+1, seedMarker)
		}
	}
	return nil
}
