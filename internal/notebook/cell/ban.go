package cell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// BanMarker starts the comment in an answer cell that lists its bans:
//
//	// novikoff:without perceptron data.Iris
const BanMarker = "novikoff:without"

var banLine = regexp.MustCompile(`(?m)^\s*//\s*` + BanMarker + `\b(.*)$`)

// A Ban is a package, or one name of it, that an answer may not use.
type Ban struct {
	Word    string // as the instructor wrote it
	Package string // a name or an import path
	Name    string // "" for the whole package
}

// Bans returns those that a cell's text lists.
func Bans(source string) (bans []Ban) {
	for _, line := range banLine.FindAllStringSubmatch(source, -1) {
		for _, word := range strings.Fields(strings.ReplaceAll(line[1], ",", " ")) {
			b := Ban{Word: word, Package: word}
			if dot := strings.LastIndex(word, "."); dot > strings.LastIndex(word, "/") {
				b.Package, b.Name = word[:dot], word[dot+1:]
			}
			bans = append(bans, b)
		}
	}
	return bans
}

// CheckBans returns an error for a ban in the cell that is misspelt, and so bans nothing.
func (c *Catalog) CheckBans(source string) error {
	for _, b := range Bans(source) {
		exists := func(p *Package) bool {
			return (p.Name == b.Package || p.Path == b.Package) && (b.Name == "" || p.Exports(b.Name))
		}
		if !slices.ContainsFunc(c.All(), exists) {
			return fmt.Errorf("%s names %q, which does not exist; write a package, or package.Name", BanMarker, b.Word)
		}
	}
	return nil
}

// NoChecks is why an answer may not use what checks it.
const NoChecks = "An answer may not use package check, which holds the solutions."

// IsCheck reports whether a package is check, or one below it with further checks.
func IsCheck(importPath string) bool {
	return strings.HasPrefix(importPath+"/", checkPackage+"/") && !strings.HasPrefix(importPath+"/", checkPackage+"/given/")
}

// Forbidden returns why an answer with these bans may not use a name of a package, or "".
func Forbidden(bans []Ban, importPath, name string) string {
	for _, b := range bans {
		if (b.Package == importPath || b.Package == Import{Path: importPath}.Qualifier()) && (b.Name == "" || b.Name == name) {
			return fmt.Sprintf("This exercise is to be done without %s.", b.Word)
		}
	}
	switch {
	case IsCheck(importPath):
		return NoChecks
	case importPath == "unsafe":
		return "An answer may not use package unsafe."
	}
	return ""
}
