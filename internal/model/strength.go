package model

// The kinds of task that find out how good a problem's tests are.
const (
	// TaskMeasure runs a known mistake on the tests that it has not met.
	TaskMeasure TaskKind = "measure"
	// TaskFindTest searches for an input that catches a known mistake.
	TaskFindTest TaskKind = "find-test"
	// TaskStress searches for inputs that break a language's accepted programs.
	TaskStress TaskKind = "stress"
	// TaskOverturn runs a language's accepted programs on suggested tests.
	TaskOverturn TaskKind = "overturn"
)

// StrengthArgs are the arguments of those tasks.
type StrengthArgs struct {
	// Mistake names the program to measure or to catch.
	Mistake string `json:"mistake,omitempty"`
	// Doomed, if set, keeps a measurement to what decides whether these tests can be spared.
	Doomed []int64 `json:"doomed,omitempty"`
	// Suggestions are those to run accepted programs on.
	Suggestions []int64 `json:"suggestions,omitempty"`
}

// StrengthResult is how such a task ended.
type StrengthResult struct {
	// Refused says why the task could not be done.
	Refused Message `json:"refused,omitzero"`
	// Programs counts the programs that a search ran, and Found the inputs that broke one.
	Programs int `json:"programs,omitempty"`
	Found    int `json:"found,omitempty"`
}

// Catches reports whether a test on which a mistake gets this verdict has caught it.
func (v Verdict) Catches() bool { return v.Explainable() || v == OutputLimitExceeded }
