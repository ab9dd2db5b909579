package nb

import (
	"fmt"
	"math"
	"strconv"
)

// A Role is what a cell's nbgrader metadata says about it.
type Role struct {
	ID       string // grade_id
	Solution bool   // the student writes in it
	Grade    bool   // it carries points
	Task     bool   // it carries points for work done elsewhere in the notebook
	Locked   bool   // the instructor's text counts, whatever the student does to it
	Points   float64
}

// Role reads the cell's nbgrader metadata. Points is NaN if it is not a number.
func (c *Cell) Role() Role {
	meta, _ := c.Metadata["nbgrader"].(map[string]any)
	is := func(key string) bool { return meta[key] == any(true) }
	r := Role{Solution: is("solution"), Grade: is("grade"), Task: is("task")}
	r.ID, _ = meta["grade_id"].(string)
	r.Locked = !r.Solution && (r.Grade || r.Task || is("locked"))
	var err error
	if r.Points, err = strconv.ParseFloat(fmt.Sprint(meta["points"]), 64); err != nil {
		r.Points = math.NaN()
	}
	return r
}

// IsTest reports whether the cell is autograded.
func (r Role) IsTest() bool { return r.Grade && !r.Solution && !r.Task }

// IsWritten reports whether the instructor marks the cell.
func (r Role) IsWritten() bool { return r.Task || r.Grade && r.Solution }
