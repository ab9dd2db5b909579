package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/roster"
)

// A key says what a marker was shown. It goes out with each row of marks.csv and each answer on
// the marking page, and comes back with the mark. So a mark from an old copy lands on the answer
// that it was given for, and replaces only what its marker saw.
type key struct {
	student, exercise string // hashes; the first finds a student whose id a spreadsheet has rounded
	decision.Basis
	decisions []string // the ids of those that stood
	mark      string   // the points that they gave
	earlier   bool     // it is from an earlier release, and has only the student and the answer
}

func studentHash(id string) string { return hash(roster.Key(id)) }

func exerciseHash(id string) string { return hash(strings.ToLower(id))[:4] }

func keyOf(c *card, en *entry) key {
	k := key{student: studentHash(c.Student), exercise: exerciseHash(en.ID), Basis: en.basis, decisions: decision.IDs(en.standing)}
	if en.Marked {
		k.mark = Number(en.Earned)
	}
	return k
}

func (k key) String() string {
	return fmt.Sprintf("k2-%s-%s-%s-%s-%s-%s_%s", k.student, k.exercise, k.Notebook, k.Answer, k.Test, strings.Join(k.decisions, "+"), k.mark)
}

var (
	keyForm        = regexp.MustCompile(`^k2-(\w{10})-(\w{4})-(\w*)-(\w*)-(\w*)-([0-9a-f+]*)_([-\d.]*)$`)
	earlierKeyForm = regexp.MustCompile(`^k1-([0-9a-f]{10})-([0-9a-f]{10})$`)
)

func parseKey(text string) (k key, ok bool) {
	text = strings.ToLower(text)
	if m := earlierKeyForm.FindStringSubmatch(text); m != nil {
		return key{student: m[1], Basis: decision.Basis{Answer: m[2]}, earlier: true}, true
	}
	m := keyForm.FindStringSubmatch(text)
	if m == nil {
		return key{}, false
	}
	k = key{student: m[1], exercise: m[2], Basis: decision.Basis{Notebook: m[3], Answer: m[4], Test: m[5]}, mark: m[7]}
	if m[6] != "" {
		k.decisions = strings.Split(m[6], "+")
	}
	return k, true
}

// replacedBy returns the decisions that d replaces: those that its marker was shown. But a comment alone settles no dispute about points.
func (b *Book) replacedBy(d *decision.Decision, shown key) []string {
	return slices.DeleteFunc(slices.Clone(shown.decisions), func(id string) bool {
		old := b.log.Find(id)
		return !d.HasPoints() && !d.Withdraws && (old == nil || old.HasPoints())
	})
}

// cardsByHash finds cards by the hash of any id that their students have had.
func cardsByHash(cards []*card) map[string]*card {
	byHash := map[string]*card{}
	for _, c := range cards {
		for _, id := range c.record.Former {
			byHash[studentHash(id)] = c
		}
	}
	for _, c := range cards {
		byHash[studentHash(c.Student)] = c
	}
	return byHash
}
