package notebook

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Cell is a code cell, and its part in the notebook.
type Cell struct {
	*cell.Cell
	ID     string
	Number int    // messages call it Cell[Number]
	Title  string // what they call it instead, if set

	// Given is set on the instructor's code. With Answer, the cell holds solutions: it
	// declares nothing, and given code takes those names from the student.
	Given bool
	// Answer is set on a cell that the student is to write in.
	Answer bool
	// Test is set on a cell that awards points.
	Test bool
	// Editable is set on given code that students may change. Their version of its types counts for both sides.
	Editable bool
	// Secret is set on given code that students do not get. Theirs cannot use it, and no message quotes it.
	Secret bool
	// Alone is set on a cell that is meant to fail. It declares nothing for others.
	Alone bool
	// Without lists names whose declarations in the cell do not count.
	Without []string
}

// MayFail is the tag of a cell that is meant to fail.
const MayFail = "raises-exception"

// givenLine marks a cell of the instructor's that has no metadata to say so.
var givenLine = regexp.MustCompile(`(?m)//\s*novikoff:(seed|student|given)\s*$`)

// NewCell reads a cell as a kernel gets it, with the role that its metadata and its text give it.
func NewCell(c *nb.Cell, number int) Cell {
	role := c.Role()
	marked := givenLine.MatchString(c.Source) && cell.Bans(c.Source) == nil
	return Cell{
		Cell: cell.Parse(c.Source), ID: c.ID, Number: number,
		Given: role.Locked || marked && !role.Solution, Answer: role.Solution, Test: role.IsTest(), Alone: c.Tagged(MayFail),
	}
}

// CellsOf returns the code cells that are not blank, numbered as Jupyter numbers them
// in a run from top to bottom.
func CellsOf(all []*nb.Cell) (cells []Cell) {
	for _, c := range all {
		if c.Type == nb.Code && strings.TrimSpace(c.Source) != "" {
			cells = append(cells, NewCell(c, len(cells)+1))
		}
	}
	return cells
}

// FileName is what compiler and runtime call the cell.
func (c Cell) FileName() string { return fmt.Sprintf("Cell[%d]", c.Number) }

// Name is what messages call the cell.
func (c Cell) Name() string { return cmp.Or(c.Title, c.FileName()) }

// An Item is a declaration, and where it stands.
type Item struct {
	*cell.Decl
	Cell  int // its index in the notebook
	Given bool
}

var keywords = map[cell.Kind]string{cell.Func: "func", cell.Method: "func", cell.Init: "func", cell.Var: "var", cell.Const: "const", cell.Type: "type"}

// keys returns the names under which the notebook files a declaration. One that has
// none, such as "var _ = f()", gets one from its text, as in GoNB.
func (it *Item) keys() []string {
	if len(it.Names) == 0 {
		return []string{fmt.Sprintf("_~%06d", crc32.ChecksumIEEE([]byte(it.Text))%1e6)}
	}
	return it.Names
}

// name returns what the item declares, for a message.
func (it *Item) name() string { return cmp.Or(strings.Join(it.Names, ", "), "_") }

func (it *Item) title() string { return keywords[it.Kind] + " " + it.name() }

// runsFirst reports whether the item has code that runs before a cell's statements.
func (it *Item) runsFirst() bool { return it.Kind == cell.Var || it.Kind == cell.Init }

// byPlace is the order in which variables start. The given come first, so that
// nothing of the student's can change what they get.
func byPlace(a, b *Item) int {
	if a.Given != b.Given {
		return map[bool]int{true: -1, false: 1}[a.Given]
	}
	return cmp.Compare(a.Cell, b.Cell)
}

// An entry is what one cell says about a name. With no item and no path, it hides the name.
type entry struct {
	cell  int
	item  *Item
	path  string // of an import
	asked bool   // item is a solution, which only stands for the student's answer
}

func (e entry) hides() bool { return e.item == nil && e.path == "" }

// A Notebook is cells, and all that they declare.
type Notebook struct {
	Cells   []Cell
	Catalog *cell.Catalog
	// Dir is the folder, if any, in which a host keeps [Batch.Files].
	Dir string
	// Saved, if set, returns the cells of the notebook's file, for a kernel that has only those that have run.
	Saved func() []Cell

	entries map[string][]entry // by name, in the order of the cells
	keys    []string           // of entries, in the order of their first cells
	items   []*Item            // in the order of the text
	own     [][]*Item          // what each cell declares
	mains   []*Item
	fields  map[string]bool // of every struct type

	hasSolutions bool
}

// New reads the cells' declarations.
func New(cells []Cell, catalog *cell.Catalog) *Notebook {
	n := &Notebook{Cells: cells, Catalog: catalog, entries: map[string][]entry{}, fields: map[string]bool{}, own: make([][]*Item, len(cells))}
	given := map[string]*Item{} // by text: a copy of given code is that code
	for i, c := range cells {
		n.hasSolutions = n.hasSolutions || c.Given && c.Answer
		n.hide(i)
		for _, imported := range c.Imports {
			n.add(importKey(imported), entry{cell: i, path: imported.Path})
		}
		for _, whole := range c.Decls {
			for _, d := range whole.Parts() {
				if !slices.ContainsFunc(d.Names, func(name string) bool { return slices.Contains(c.Without, name) }) {
					n.declare(i, d, given)
				}
			}
		}
		n.mains = append(n.mains, &Item{cmp.Or(c.Main, cell.Empty()), i, c.Given})
	}
	return n
}

func (n *Notebook) declare(at int, d *cell.Decl, given map[string]*Item) {
	c, it := n.Cells[at], given[d.Text]
	if it == nil || c.Given && c.Answer {
		it = &Item{d, at, c.Given}
		n.items = append(n.items, it)
	}
	if c.Given && !c.Secret {
		given[d.Text] = it
	}
	n.own[at] = append(n.own[at], it)
	for _, key := range it.keys() {
		n.add(key, entry{cell: at, item: it, asked: c.Given && c.Answer})
	}
	for _, field := range d.Fields {
		n.fields[field] = true
	}
}

func (n *Notebook) add(key string, e entry) {
	if n.entries[key] == nil {
		n.keys = append(n.keys, key)
	}
	n.entries[key] = append(n.entries[key], e)
}

// hide files a cell's %rm and %reset, which come before its own declarations.
func (n *Notebook) hide(at int) {
	for _, command := range n.Cells[at].Commands {
		var keys []string
		if isReset(command) {
			keys = n.keys
		} else if isRemove(command) {
			keys = command.Args()
		}
		for _, key := range keys {
			n.add(n.spelling(key), entry{cell: at})
		}
	}
}

// spelling also takes a method as %list shows it: Type~Method.
func (n *Notebook) spelling(key string) string {
	if n.entries[key] != nil {
		return key
	}
	return strings.Replace(key, "~", ".", 1)
}

func importKey(i cell.Import) string {
	if i.Name == "." || i.Name == "_" {
		return i.Name + "~" + i.Path
	}
	return i.Qualifier()
}

// A Version is one declaration of a name, and the cell in which it stands. For a
// student's copy of given code, that is not the item's own cell.
type Version struct {
	*Item
	At int
}

// Versions returns the declarations of a name that the student's code could mean, in order.
func (n *Notebook) Versions(name string) (all []Version) {
	for _, e := range n.entries[name] {
		if c := n.Cells[e.cell]; e.item != nil && !c.Secret && !c.Alone {
			all = append(all, Version{e.item, e.cell})
		}
	}
	return all
}
