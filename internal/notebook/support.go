package notebook

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// These are pasted into a program that needs them, which could not import an internal package.
var (
	//go:embed support/show.go.txt
	showSource string
	//go:embed support/exit.go.txt
	exitSource string
	//go:embed support/cache.go.txt
	cacheSource string
)

const cachePackage = "github.com/janpfeifer/gonb/cache"

// supportPackages are those that the pasted code uses, under names that no cell will have taken.
var (
	supportPackages = map[string]string{
		"novikoffFmt": "fmt", "novikoffReflect": "reflect", "novikoffOS": "os", "novikoffDebug": "runtime/debug",
		"novikoffFlag": "flag", "novikoffCache": cachePackage,
	}
	supportImport = regexp.MustCompile(`\b(novikoff[A-Z]\w*)\.`)
)

// mainEdits returns what a cell's statements get: a start, and a last line that shows its value.
func (w *writer) mainEdits(p *Program) (edits []cell.Edit) {
	insert := func(at int, text string) { edits = append(edits, cell.Edit{From: at, To: at, Text: text}) }
	start := ""
	if p.mayExitEarly() {
		start, w.support[exitSource] = " novikoffStarted = 0 == 0;", true
	}
	c := p.Cell()
	if !c.WroteMain() && (c.Args != "" || c.Has("%args") || p.imports("flag")) {
		start, w.support["func novikoffParseFlags() { novikoffFlag.Parse() }"] = start+" novikoffParseFlags();", true
	}
	insert(p.main.BodyStart(), start)
	if function := p.shows(); function != "" {
		w.support[showSource] = true
		insert(c.Last().From, function+"(")
		insert(c.Last().To, ")")
	}
	return edits
}

var (
	// These return a count of what they wrote or read, which nobody asked to see.
	writes         = regexp.MustCompile(`^(Fprint(f|ln)?|Write.*|Copy|[FS]?[Ss]can(f|ln)?)$`)
	valueOnly      = regexp.MustCompile(`^(append|cap|complex|imag|len|make|max|min|new|real|any|bool|byte|rune|string|(u?int|float)\d*)$`)
	silentBuiltins = []string{"clear", "close", "copy", "delete", "panic", "print", "println"}
	silentMembers  = []string{"Show", "Check", "Print", "Printf", "Println"}
)

// shows returns the function that takes the cell's last expression, or "" if that has
// nothing to show. As in Python's notebooks, a semicolon after it hides it.
func (p *Program) shows() string {
	last := p.Cell().Last()
	if last == nil || p.silent || strings.HasPrefix(p.main.Text[last.From:], "<-") {
		return ""
	}
	// For the other calls that return nothing, [Program.Retry] learns it from the compiler.
	silent := slices.Contains(silentMembers, last.Member) || cell.IsCheck(p.bound[p.main][last.Root].path)
	if called := p.bound[p.main][last.Func].item; called != nil {
		silent = called.Silent
	} else if last.Func != "" {
		silent = slices.Contains(silentBuiltins, last.Func)
	}
	switch {
	case silent, last.IsCall && last.Hidden && !valueOnly.MatchString(last.Func):
		return ""
	case last.Hidden:
		return "novikoffHide"
	case writes.MatchString(last.Member):
		return "novikoffShowError"
	}
	return "novikoffShow"
}

// standIn returns our own function to call in place of a package's, or "".
func (w *writer) standIn(it *Item, ref cell.Ref) string {
	p := w.holder[it]
	switch from, name := p.member(it, ref); {
	case isExit(from, name) && p.mayExitEarly():
		return "novikoffExit"
	case from == cachePackage && (name == "Cache" || name == "CacheWith"):
		storage, parameter := "novikoffCache.Default", ""
		if name == "CacheWith" {
			storage, parameter = "storage", "storage *novikoffCache.Storage, "
		}
		code := p.cachedCode(it)
		function := "novikoff" + name + "_" + code
		w.support[cacheSource] = true
		w.support[fmt.Sprintf("func %s[T interface{}](%skey string, compute func() T) T { return novikoffCached(%q, %s, key, compute) }", function, parameter, code, storage)] = true
		return function
	}
	return ""
}

// cachedCode returns the fingerprint of the code that can decide a value that an item caches.
func (p *Program) cachedCode(it *Item) string {
	if it.TakesFunc { // it may cache what a caller's function returns
		return p.Fingerprint()
	}
	return p.fingerprintOf(p.from(nil, it))
}

func isExit(importPath, name string) bool {
	return (importPath == "os" || importPath == "syscall") && name == "Exit"
}

func (p *Program) mayExitEarly() bool { return p.startUpThatUses(isExit) != nil }

// startUpThatUses returns a var or an init that reaches a member of a package, or nil.
func (p *Program) startUpThatUses(is func(importPath, name string) bool) *Item {
	uses := func(it *Item) bool {
		return slices.ContainsFunc(it.Refs, func(ref cell.Ref) bool { return is(p.member(it, ref)) })
	}
	if !slices.ContainsFunc(p.items, uses) {
		return nil
	}
	for _, it := range p.items {
		if it.runsFirst() && slices.ContainsFunc(p.from(nil, it), uses) {
			return it
		}
	}
	return nil
}
