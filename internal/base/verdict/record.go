package verdict

import "slices"

// The environment variables of the protocol.
const (
	EnvChannel = "NOVIKOFF_CHANNEL"
	EnvCases   = "NOVIKOFF_CASES"
)

// Version is the version of the records that this package writes and accepts.
const Version = 1

// The values of [Record.Exercise] in the messages that a check.Key sends to `novikoff assign`.
const (
	KeyRecord  = "(record)"
	KeyWarning = "(warning)"
)

// And joins the names in a [Record] of an answer that differs in several ways at once.
const And = " + "

// A Record says how one check ended.
type Record struct {
	Version int `json:"version"`
	// Exercise names the function under check, such as "update". It is not the cell's grade_id.
	Exercise string `json:"exercise"`
	Passed   bool   `json:"passed"`
	// Message is what the student reads: plain text of several lines, which may
	// quote the student's own output.
	Message string `json:"message"`
	// Misconception is the short name of the known wrong answer that this one
	// behaves as, if any. The same fault has the same name in every exercise.
	Misconception string `json:"misconception,omitempty"`
	// Convention names the other convention that the answer follows, if any.
	// It is no misconception; Passed says whether the check accepted it.
	Convention string `json:"convention,omitempty"`
	Nonce      string `json:"nonce"`
}

// Earned reports whether got holds a passing record for each check in want, in
// the same order. want comes from the instructor's solution; a cell that makes
// no check earns nothing.
func Earned(got, want []Record) bool {
	passes := func(got, want Record) bool { return got.Passed && got.Exercise == want.Exercise }
	return len(want) > 0 && slices.EqualFunc(got, want, passes)
}
