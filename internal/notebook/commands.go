package notebook

import (
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

func isReset(c cell.Command) bool  { return c.Name() == "%reset" && len(c.Args()) == 0 }
func isRemove(c cell.Command) bool { return c.Name() == "%rm" || c.Name() == "%remove" }

// above returns what the cells above the program's declare, by name. A cell's commands come before its Go.
func (p *Program) above() map[string]entry {
	found := map[string]entry{}
	for _, key := range p.n.keys {
		if e, _ := p.nearest(key, false, true, p.run-1); !e.hides() {
			found[key] = e
		}
	}
	return found
}

func (e entry) keyword() string {
	if e.item == nil {
		return "import"
	}
	return keywords[e.item.Kind]
}

// obey prints what %rm, %reset and %list print in GoNB, and passes other commands to the
// host. What the first two hide follows from the notebook's text alone; see [Notebook.hide].
func (p *Program) obey(h Host) error {
	known := p.above()
	for _, command := range p.Cell().Commands {
		switch name := command.Name(); {
		case isRemove(command):
			for _, key := range command.Args() {
				if e, found := known[p.n.spelling(key)]; found {
					h.Print("stdout", fmt.Sprintf(". removed %s %s\n", e.keyword(), key))
				} else {
					h.Print("stderr", fmt.Sprintf(". key %q not found in any definition, not removed\n", key))
				}
				delete(known, p.n.spelling(key))
			}
		case name == "%ls" || name == "%list":
			list(known, h)
		default:
			if isReset(command) {
				h.Print("stdout", "* State reset: all memorized declarations discarded.\n")
				clear(known)
			}
			if err := h.Obey(command); err != nil {
				return err
			}
		}
	}
	return nil
}

// list keeps GoNB's markup.
func list(known map[string]entry, h Host) {
	h.ShowHTML("<h3>Memorized Definitions</h3>\n")
	for _, kind := range [][2]string{{"import", "Imports"}, {"const", "Constants"}, {"type", "Types"}, {"var", "Variables"}, {"func", "Functions"}} {
		items := ""
		for _, key := range slices.Sorted(maps.Keys(known)) {
			if e := known[key]; e.keyword() == kind[0] {
				if e.item != nil {
					key = strings.Replace(key, ".", "~", 1)
				}
				items += "<li><pre>" + html.EscapeString(key) + "</pre></li>\n"
			}
		}
		if items != "" {
			h.ShowHTML("<h4>" + kind[1] + "</h4>\n<ul>\n" + items + "</ul>")
		}
	}
}
