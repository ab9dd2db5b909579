package explorer

import (
	"errors"
	"fmt"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// A Reading is what became of a reader's own table.
type Reading struct {
	Problem string // why there is no spec
	Spec    Spec
	Classes []string
	Notes   string
}

// ReadTable returns the Explorer of two classes in a table. The label's column
// and the classes may be empty, for the table's own.
func ReadTable(content, label, positive, negative string) (r Reading) {
	err := wire.Attempt(func() error {
		if strings.HasPrefix(content, "\x1f\x8b") { // Its size would say nothing of the table's.
			return errors.New("this file is compressed; unpack it first")
		}
		table, err := data.Reader{Label: label}.Read(strings.NewReader(content))
		if err != nil {
			return err
		}
		if r.Classes = table.Classes(); len(r.Classes) < 2 {
			return fmt.Errorf("the column %q has only one class; name another column", table.Label())
		}
		switch {
		case positive != "":
		case len(r.Classes) == 2:
			positive, negative = table.Binary().Classes()
		default:
			positive, negative = r.Classes[0], r.Classes[1]
		}
		set := table.Pair(positive, negative)
		read := fmt.Sprintf("Showing %d of %s, with %s.", set.Len(), phrase.Count(table.Len(), "row"), phrase.Count(set.Dim(), "feature"))
		notes := phrase.Each(table.Notes(), func(note string) string { return withoutGo(note, "") })
		r.Spec, r.Notes = NewSpec(set, perceptron.Trainer{}), phrase.Sentences(read, phrase.Sentences(notes...))
		if err := r.Spec.checkSize(); err != nil {
			return fmt.Errorf("%w; open a table this large in a notebook", err)
		}
		return nil
	})
	if err != nil {
		advice := "Change the table, and paste it again."
		if strings.Contains(err.Error(), "Reader.Label") {
			advice = "Change the table, or name the column of the classes."
		}
		return Reading{Problem: withoutGo(err.Error(), advice)}
	}
	return r
}

// withoutGo words a message of package data for a page, where nobody can write Go.
// The clauses from the first that names Go code on give way to the advice.
func withoutGo(message, advice string) string {
	message = strings.TrimPrefix(strings.TrimPrefix(message, "data: "), "input: ")
	if rest, hasLine := strings.CutPrefix(message, "input:"); hasLine {
		message = "line " + rest
	}
	kept := message
	for _, code := range []string{"Reader.", "Reader{", "xlsx.ReadFile"} {
		if before, _, found := strings.Cut(kept, code); found {
			kept = before[:max(strings.LastIndex(before, "; "), strings.LastIndex(before, ", or "), 0)]
		}
	}
	if kept == message || kept == "" {
		return wire.Sentence(errors.New(message))
	}
	return phrase.Sentences(wire.Sentence(errors.New(kept)), advice)
}
