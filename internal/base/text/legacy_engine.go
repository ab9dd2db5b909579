//go:build novikoff_engine

package text

// The figures' engine reads no file and travels in every output, and merely
// importing package charmap links all of its tables.
func legacyPages() []codePage { return nil }
