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

// given is an item as the homework has it, and the decision that recorded that.
type given struct {
	ID, Decision, Text string
	Points             float64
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
		before, now := b.assignment.Rubrics[e.ID], itemsIn(e.Model)
		for i, item := range now {
			old := earlierItem(before, now, i)
			if item.ID, item.Decision = old.ID, old.Decision; old.ID == "" {
				item.ID = hash(fmt.Sprint(e.ID, i, item.Text))
			}
			if item != old {
				item.Decision = hash(fmt.Sprint(item))
				changes = append(changes, &decision.Decision{
					ID: item.Decision, Replaces: strings.Fields(old.Decision), Exercise: e.ID, Item: item.ID,
					Mark: decision.Mark{Points: &item.Points, Comment: item.Text},
				})
			}
			rubrics[e.ID] = append(rubrics[e.ID], item)
		}
	}
	b.assignment.Rubrics = rubrics
	return b.log.Add(byHomework, changes...)
}

// earlierItem returns what item i was before: the one with its text, or else the one that it has reworded in place.
func earlierItem(before, now []given, i int) given {
	withText := func(text string) func(given) bool { return func(g given) bool { return g.Text == text } }
	if at := slices.IndexFunc(before, withText(now[i].Text)); at >= 0 {
		return before[at]
	}
	if len(before) == len(now) && before[i].Points == now[i].Points && !slices.ContainsFunc(now, withText(before[i].Text)) {
		return before[i]
	}
	return given{}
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
