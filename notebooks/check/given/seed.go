package given

import (
	"fmt"
	"os"
	"strings"

	"github.com/novikoff/novikoff/internal/base/studentid"
)

// NoID is the seed of a student who has not typed their id yet.
const NoID = -1 << 31

// Seed returns the seed that a roster gives the student with this id, from 1 to
// 999,999,999. Letter case, spaces around the id and a number's leading zeros
// make no difference. For a blank id it returns [NoID].
func Seed(student string) int {
	id := strings.Join(strings.Fields(student), " ")
	if id == "" {
		return NoID
	}
	return studentid.Seed(id)
}

// Versions is how many different sets of numbers an exercise that is written in one cell can have.
const Versions = 256

// Version returns seed mod [Versions], or [NoID] if seed is that.
func Version(seed int) int {
	if seed == NoID {
		return NoID
	}
	return seed % Versions
}

// ShowID prints the id that a student has typed, or asks for it.
func ShowID(student string) {
	if Seed(student) == NoID {
		fmt.Println("No id yet. Type yours between the quotes above, and run this cell again.")
		return
	}
	fmt.Printf("Your id is %s. Your own numbers follow from it.\n", strings.Join(strings.Fields(student), " "))
}

// NeedID ends the cell, and asks for the student's id, if seed is [NoID]. Call it
// first in an exercise that has the student's own numbers.
func NeedID(seed int) {
	if seed == NoID {
		fmt.Println("This exercise has numbers of your own, so it needs your student id.\n" +
			"Near the top of the notebook, type it between the quotes of\n" +
			"    const student = \"\"\n" +
			"Run that cell, and then this one again.")
		os.Exit(1)
	}
}
