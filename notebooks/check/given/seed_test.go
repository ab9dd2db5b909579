package given_test

import (
	"fmt"
	"testing"

	"github.com/novikoff/novikoff/notebooks/check/given"
)

func ExampleSeed() {
	fmt.Println(given.Seed("s1"), given.Seed(" S1 "), given.Seed("") == given.NoID)
	// Output: 772558452 772558452 true
}

func ExampleShowID() {
	given.ShowID(" s1 ")
	given.ShowID("")
	// Output:
	// Your id is s1. Your own numbers follow from it.
	// No id yet. Type yours between the quotes above, and run this cell again.
}

func TestAnIDAsStudentsTypeIt(t *testing.T) {
	for typed, id := range map[string]string{"007": "7", "000": "0", "Zoe\u0308\u00A0 One": "zoë one", "\t": ""} {
		if given.Seed(typed) != given.Seed(id) {
			t.Errorf("%q and %q have different seeds", typed, id)
		}
	}
	if given.Seed("0a") == given.Seed("a") {
		t.Error("only a number loses its leading zeros")
	}
}
