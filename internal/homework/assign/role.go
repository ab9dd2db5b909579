package assign

import (
	"fmt"
	"math"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// checkRoles finds the faults in metadata that nbgrader would refuse too.
func checkRoles(source *nb.Notebook) error {
	first := map[string]int{}
	for i, c := range source.Cells {
		r := c.Role()
		switch {
		case !r.Solution && !r.Locked:
			continue
		case r.ID == "":
			return fmt.Errorf("cell %d has no grade_id; give it one in its nbgrader metadata", i+1)
		case first[r.ID] > 0:
			return fmt.Errorf("cells %d and %d have the same grade_id %q; rename one", first[r.ID], i+1, r.ID)
		case (r.Grade || r.Task) && (!(r.Points >= 0) || math.IsInf(r.Points, 0)):
			return fmt.Errorf("cell %d (%s) is graded, so its points must be a number, 0 or more", i+1, r.ID)
		case r.IsTest() && c.Type != nb.Code:
			return fmt.Errorf("cell %d (%s) is a test but not a code cell; for a written answer, set solution to true", i+1, r.ID)
		}
		first[r.ID] = i + 1
	}
	return nil
}
