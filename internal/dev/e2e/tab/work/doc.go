// Package work tests that a student keeps their work and can hand it in.
package work
