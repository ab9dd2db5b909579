// Package cell reads one code cell: what it declares, runs and imports, and what
// is wrong with its form. Package notebook joins cells into programs. It also has
// the catalog of packages that cells get by naming them, and the limits on output.
package cell
