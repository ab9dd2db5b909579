//go:build slow && !wasip1

package check_test

import "testing"

func TestWebAssemblyGivesTheSameVerdictsOnEveryAnswer(t *testing.T) { compareWithWebAssembly(t, 1) }
