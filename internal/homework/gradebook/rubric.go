package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/decision"
)

// An Item is one line of a question's rubric.
type Item struct {
	ID     string
	Points float64
	Text   string
	// Rivals are the values that markers have given it at the same time, if they differ.
	Rivals []string
	// Replaces has the ids of the decisions that a change to it replaces.
	Replaces []string

	dropped bool // the homework no longer has it, but marks may
}

// Value returns the points with their sign.
func (i Item) Value() string {
	if i.Points < 0 {
		return "−" + Number(-i.Points)
	}
	return "+" + Number(i.Points)
}

// given is an item as the homework has it.
type given struct {
	ID, Text string
	Points   float64
}

// byHomework is the author of the items that come from the instructor's notebook.
const byHomework = "the homework"

var itemLine = regexp.MustCompile(`(?m)^[ \t]*[-*][ \t]+([+\-−])(\d+(?:[.,]\d+)?|\.\d+)[ \t]+(\S.*)\n?`)

// withoutRubric returns a model answer without its lines such as "- +2 Names both inequalities".
func withoutRubric(model string) string {
	return strings.TrimSpace(itemLine.ReplaceAllString(model, ""))
}

func itemsIn(model string) (items []given) {
	for _, match := range itemLine.FindAllStringSubmatch(model, -1) {
		points, _ := ParsePoints(match[1] + match[2])
		items = append(items, given{Text: strings.TrimSpace(match[3]), Points: points})
	}
	return items
}

// storeRubrics records the items that are new in the homework, or were changed there.
func (b *Book) storeRubrics() error {
	var changes []*decision.Decision
	rubrics := map[string][]given{}
	for _, e := range b.assignment.Exercises {
		rubrics[e.ID] = withIDs(e.ID, b.assignment.Rubrics[e.ID], itemsIn(e.Model))
		for _, item := range rubrics[e.ID] {
			// Only the homework's own last word is replaced, so that a marker's other value is a review.
			own := decision.Standing(slices.DeleteFunc(b.log.About(e.ID, ""), func(d *decision.Decision) bool { return d.Item != item.ID || d.By != byHomework }))
			if len(own) != 1 || typedPoints(own[0]) != item.Points || own[0].Comment != item.Text {
				changes = append(changes, &decision.Decision{
					ID: decision.IDOf(fmt.Sprint(item, decision.IDs(own))), Replaces: decision.IDs(own), Exercise: e.ID, Item: item.ID,
					Mark: decision.Mark{Points: &item.Points, Comment: item.Text},
				})
			}
		}
	}
	b.assignment.Rubrics = rubrics
	return b.log.Add(byHomework, changes...)
}

// withIDs gives each item the id that it had before: that of an item with its text, or else of the one that it
// has reworded in place. No id is given twice, though texts may repeat.
func withIDs(exercise string, before, now []given) []given {
	isFree := func(id string) bool { return !slices.ContainsFunc(now, func(g given) bool { return g.ID == id }) }
	for _, isSame := range []func(old, i int) bool{
		func(old, i int) bool { return before[old].Text == now[i].Text && before[old].Points == now[i].Points },
		func(old, i int) bool { return before[old].Text == now[i].Text },
		func(old, i int) bool {
			return len(before) == len(now) && old == i && before[old].Points == now[i].Points
		},
	} {
		for i := range now {
			for old := range before {
				if now[i].ID == "" && isFree(before[old].ID) && isSame(old, i) {
					now[i].ID = before[old].ID
				}
			}
		}
	}
	for i := range now {
		for id := hash(fmt.Sprint(exercise, i, now[i].Text)); now[i].ID == ""; id = hash(id) {
			if isFree(id) {
				now[i].ID = id
			}
		}
	}
	return now
}

// rubric returns an exercise's items: the homework's in their order, then those that markers added.
func (b *Book) rubric(exercise string) (items []Item) {
	var ids []string
	for _, item := range b.assignment.Rubrics[exercise] {
		ids = append(ids, item.ID)
	}
	inHomework, changes := len(ids), map[string][]*decision.Decision{}
	for _, d := range b.log.About(exercise, "") {
		if changes[d.Item] = append(changes[d.Item], d); !slices.Contains(ids, d.Item) {
			ids = append(ids, d.Item)
		}
	}
	for i, id := range ids {
		standing := decision.Standing(changes[id])
		if len(standing) == 0 || slices.ContainsFunc(standing, func(d *decision.Decision) bool { return d.Points == nil }) {
			continue
		}
		last := standing[len(standing)-1]
		item := Item{ID: id, Points: *last.Points, Text: last.Comment, Replaces: decision.IDs(standing), dropped: i >= inHomework && changes[id][0].By == byHomework}
		if slices.ContainsFunc(standing, func(d *decision.Decision) bool { return *d.Points != item.Points }) {
			for _, d := range standing {
				item.Rivals = append(item.Rivals, fmt.Sprintf("%s by %s", Item{Points: *d.Points}.Value(), d.By))
			}
		}
		items = append(items, item)
	}
	return items
}

func (b *Book) rubrics() map[string][]Item {
	rubrics := map[string][]Item{}
	for _, e := range b.assignment.Exercises {
		rubrics[e.ID] = b.rubric(e.ID)
	}
	return rubrics
}
