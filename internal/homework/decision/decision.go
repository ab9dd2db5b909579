// Package decision keeps what markers have decided, in files that only grow. Each
// sitting appends to a file of its own, so markers need no server and no lock.
package decision

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"
)

// A Decision is a mark, a change to an item of a rubric, or an undo. It is one line of a file.
type Decision struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	// Replaces names the decisions that its author had in front of them. Clocks decide nothing.
	Replaces []string `json:"replaces,omitempty"`
	// Undoes names decisions that count as never made, so that those they replaced stand again.
	Undoes []string  `json:"undoes,omitempty"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`

	Student  string `json:"student,omitempty"`
	Exercise string `json:"exercise,omitempty"`
	// Item is the id of the rubric's item that gets Points, and Comment as its text. It is "" in a mark.
	Item string `json:"item,omitempty"`
	Basis
	Mark
	// Withdraws says that the answer is to have no mark. Otherwise a decision without points is only a comment.
	Withdraws bool `json:"withdraws,omitempty"`
}

const version = 1

// A Basis says what a mark was given for. Each field is a fingerprint.
type Basis struct {
	Notebook string `json:"notebook,omitempty"`
	Answer   string `json:"answer,omitempty"`
	Test     string `json:"test,omitempty"`
}

// Covers reports whether a mark that was given for b holds for other too. The
// answer in one and the same notebook has not changed, even if it is now read differently.
func (b Basis) Covers(other Basis) bool {
	sameAnswer := b.Answer == other.Answer || b.Notebook != "" && b.Notebook == other.Notebook
	return sameAnswer && b.Test == other.Test
}

// A Mark is what a marker gives.
type Mark struct {
	Points  *float64 `json:"points,omitempty"` // if set, it counts in place of the items' sum
	Items   []string `json:"items,omitempty"`  // the ids of the rubric's items that apply
	From    float64  `json:"from,omitempty"`   // the points to which the items' are added
	Comment string   `json:"comment,omitempty"`
}

// HasPoints reports whether the mark is more than a comment.
func (m Mark) HasPoints() bool { return m.Points != nil || len(m.Items) > 0 }

// NewID returns an id that no other marker will draw.
func NewID() string {
	id := make([]byte, 8)
	_, _ = rand.Read(id) // it never fails
	return hex.EncodeToString(id)
}

// IDOf returns an id that follows from the parts, for a decision that may be read more than once.
func IDOf(parts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// Standing returns those of the decisions that none of the others replaces.
func Standing(all []*Decision) []*Decision {
	if len(all) < 2 {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(d *Decision) bool {
		return slices.ContainsFunc(all, func(other *Decision) bool { return slices.Contains(other.Replaces, d.ID) })
	})
}

// IDs lists the decisions' ids.
func IDs(all []*Decision) (ids []string) {
	for _, d := range all {
		ids = append(ids, d.ID)
	}
	return ids
}
