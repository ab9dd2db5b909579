package notebook

import (
	"fmt"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// Language is the version of Go's language in which every host compiles cells.
const Language = "go1.26"

// Entry returns the function that runs the cell of a batch's program with an index.
func Entry(index int) string { return fmt.Sprint("novikoffCell", index) }

// Main is the func main that makes the [Source] of one program complete.
var Main = "func main() { " + Entry(0) + "() }"

// A Source is the Go of one or more programs, with no func main.
type Source struct {
	// Text is one file. Each declaration follows a line directive with its cell and line.
	Text     string
	Packages []string // the paths of all that it imports
}

// Source returns the program's Go.
func (p *Program) Source() Source { return Batch{p}.Source() }

// Files returns the text of the cells that are no secret by [Cell.FileName], so that a check can quote a line.
func (b Batch) Files() map[string]string {
	files := map[string]string{}
	for _, p := range b {
		for _, it := range p.items {
			if c := p.n.Cells[it.Cell]; !c.Secret {
				files[c.FileName()] = c.Source
			}
		}
	}
	return files
}

// Unresolved reports whether the program has an x.Y whose x is not declared, imported or in the catalog.
func (p *Program) Unresolved() bool {
	return slices.ContainsFunc(p.items, func(it *Item) bool {
		return slices.ContainsFunc(it.Refs, func(ref cell.Ref) bool { m := p.bound[it][ref.Name]; return m.automatic && m.path == "" })
	})
}

// UseImportsOf takes the packages that a tool such as goimports has added to the program's source.
func (p *Program) UseImportsOf(source string) {
	head, _, _ := strings.Cut(source, "\n//line ")
	known := p.Source().Packages
	p.found = map[string]string{}
	for _, imported := range cell.Parse(head).Imports {
		if !slices.Contains(known, imported.Path) {
			p.found[imported.Qualifier()] = imported.Path
		}
	}
	p.link()
}

// A Batch is programs of one notebook that share a binary, which saves the grader most of its time.
type Batch []*Program

// Batches puts programs into as few batches as it can. Two share one only if the same code
// of the student's runs first for both, and a declaration that both hold means the same to each.
func Batches(programs []*Program) (batches []Batch) {
	for _, p := range programs {
		i := slices.IndexFunc(batches, func(b Batch) bool { return !slices.ContainsFunc(b, p.conflicts) })
		if i < 0 {
			i, batches = len(batches), append(batches, nil)
		}
		batches[i] = append(batches[i], p)
	}
	return batches
}

func (p *Program) conflicts(other *Program) bool {
	// A method that one may not use must not come in with the other.
	if !maps.Equal(p.startUp(), other.startUp()) || !maps.Equal(p.spared, other.spared) {
		return true
	}
	return slices.ContainsFunc(p.items, func(it *Item) bool {
		if other.held[it] {
			// An exported method would come in with the other, and a library may call it.
			return !maps.Equal(p.bound[it], other.bound[it]) || !slices.Equal(p.exportedMethods(it), other.exportedMethods(it))
		}
		// One of the two would have to be renamed.
		return (it.Kind == cell.Type || it.Kind == cell.Method) && slices.ContainsFunc(other.items, func(rival *Item) bool { return slices.Equal(rival.Names, it.Names) })
	})
}

func (p *Program) exportedMethods(owner *Item) (names []string) {
	for _, it := range p.attached[owner] {
		if it.Kind == cell.Method && token.IsExported(methodName(it)) {
			names = append(names, it.name())
		}
	}
	return slices.Sorted(slices.Values(names))
}

// startUp returns the items that run code of the student's before the cell's statements do.
func (p *Program) startUp() map[*Item]bool {
	found := map[*Item]bool{}
	for _, it := range p.items {
		if it.runsFirst() && slices.ContainsFunc(p.from(nil, it), func(other *Item) bool { return !other.Given }) {
			found[it] = true
		}
	}
	return found
}

// A writer makes the source of a batch.
type writer struct {
	holder  map[*Item]*Program // a program that holds the item
	names   map[declared]string
	taken   map[string]bool
	imports map[cell.Import]string // the name in the source, by the name in the cells and the path
	support map[string]bool        // our own declarations that the code needs
}

type declared struct {
	item *Item
	name string
}

// Source returns the batch's Go, with an [Entry] for each program.
func (b Batch) Source() Source {
	w := &writer{map[*Item]*Program{}, map[declared]string{}, map[string]bool{"main": true}, map[cell.Import]string{}, map[string]bool{}}
	for _, p := range b {
		for _, it := range p.items {
			w.holder[it] = p
		}
	}
	n := b[0].n
	items := n.inOrder(w.holder)
	w.chooseNames(items)
	for i, p := range b {
		items, w.names[declared{p.main, "main"}] = append(items, p.main), Entry(i)
		for _, imported := range p.unnamed() {
			w.imports[imported] = imported.Name
		}
	}
	var body strings.Builder
	for _, it := range items {
		fmt.Fprintf(&body, "\n%s//line %s:%d\n%s\n", it.Doc, path.Join(n.Dir, n.Cells[it.Cell].FileName()), it.Line, w.text(it))
	}
	support := strings.Join(slices.Sorted(maps.Keys(w.support)), "\n")
	for _, match := range supportImport.FindAllStringSubmatch(support, -1) {
		w.imports[cell.Import{Name: match[1], Path: supportPackages[match[1]]}] = match[1]
	}
	var source Source
	var lines []string
	for imported, name := range w.imports {
		lines, source.Packages = append(lines, fmt.Sprintf("import %s %q\n", name, imported.Path)), append(source.Packages, imported.Path)
	}
	slices.Sort(lines)
	slices.Sort(source.Packages)
	source.Packages = slices.Compact(source.Packages)
	source.Text = fmt.Sprintf("//go:build %s\n\npackage main\n\n%s%s\n//line novikoff:1\n%s\n", Language, strings.Join(lines, ""), &body, support)
	return source
}

// inOrder returns the declarations among the keys, in the order in which variables start.
func (n *Notebook) inOrder(held map[*Item]*Program) []*Item {
	items := slices.DeleteFunc(slices.Clone(n.items), func(it *Item) bool { return held[it] == nil })
	slices.SortStableFunc(items, byPlace)
	return items
}

// unnamed returns the imports that no name is known to need: those for their side effects,
// and those from outside the catalog, whose names only the compiler can read.
func (p *Program) unnamed() (imports []cell.Import) {
	for _, importPath := range p.unnamedImports("_", p.main.Given) {
		imports = append(imports, cell.Import{Name: "_", Path: importPath})
	}
	if p.main.Given {
		return imports
	}
	unknown := slices.ContainsFunc(p.items, func(it *Item) bool {
		return slices.ContainsFunc(it.Refs, func(ref cell.Ref) bool {
			m := p.bound[it][ref.Name]
			return token.IsExported(ref.Name) && !ref.MaybeField && m.item == nil && m.path == ""
		})
	})
	for _, c := range p.n.Cells[:p.run+1] {
		for _, i := range c.Imports {
			wanted := i.Name == "." && unknown || i.Name == "" && p.Unresolved() && !p.imports(i.Path)
			if wanted && !cell.IsStandard(i.Path) && !p.n.Catalog.Offers(i.Path) {
				imports = append(imports, i)
			}
		}
	}
	return imports
}

func (p *Program) imports(importPath string) bool {
	return slices.ContainsFunc(p.items, func(it *Item) bool {
		return slices.ContainsFunc(it.Refs, func(ref cell.Ref) bool { return p.bound[it][ref.Name].path == importPath })
	})
}

// renamed matches what is added to a name that is taken. Messages leave it out.
var renamed = regexp.MustCompile(`_novikoff\d+`)

func (w *writer) unique(name string) string {
	chosen := name
	for i := 2; w.taken[chosen]; i++ {
		chosen = fmt.Sprintf("%s_novikoff%d", name, i)
	}
	w.taken[chosen] = true
	return chosen
}

// chooseNames keeps each declared name, unless another declaration has it or some code
// means something else by it. Types choose first, the student's before the instructor's,
// since a struct that embeds one has a field of its name.
func (w *writer) chooseNames(items []*Item) {
	for it, p := range w.holder {
		for name, m := range p.bound[it] {
			w.taken[name] = w.taken[name] || m.item == nil && m.path == ""
		}
	}
	lastFirst := slices.Clone(items)
	slices.Reverse(lastFirst)
	types := slices.DeleteFunc(slices.Clone(lastFirst), func(it *Item) bool { return it.Kind != cell.Type })
	for _, it := range slices.Concat(types, lastFirst) {
		for _, name := range it.Names {
			if it.Kind == cell.Init {
				w.names[declared{it, name}] = "init"
			} else if w.names[declared{it, name}] == "" {
				w.names[declared{it, name}] = w.unique(name)
			}
		}
	}
}

// text returns a declaration as the compiler is to see it, on the same lines.
func (w *writer) text(it *Item) string {
	p := w.holder[it]
	var edits []cell.Edit
	if it == p.main {
		edits = w.mainEdits(p)
	}
	for _, own := range it.Own {
		edits = append(edits, cell.Edit{From: own.Offset, To: own.End, Text: w.names[declared{it, own.Name}]})
	}
	for _, ref := range it.Refs {
		e := cell.Edit{From: ref.Offset, To: ref.Offset + len(ref.Name), Text: ref.Name}
		switch m, standIn := p.bound[it][ref.Name], w.standIn(it, ref); {
		case standIn != "":
			e.To, e.Text = ref.End, standIn
		case m.item != nil && !p.isField(ref, m.item):
			e.Text = w.names[declared{m.item, ref.Name}]
		case m.dotted && !ref.MaybeField:
			e.Text = w.imported(cell.Import{Path: m.path}.Qualifier(), m.path) + "." + ref.Name
		case m.path != "" && ref.Selector != "":
			e.Text = w.imported(ref.Name, m.path)
		}
		edits = append(edits, e)
	}
	return it.Edited(edits)
}

func (w *writer) imported(name, importPath string) string {
	key := cell.Import{Name: name, Path: importPath}
	if w.imports[key] == "" {
		w.imports[key] = w.unique(name)
	}
	return w.imports[key]
}
