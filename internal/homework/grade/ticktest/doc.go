// Package ticktest tests that a ✓ in a notebook is a mark.
package ticktest
