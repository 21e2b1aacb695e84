package model

// TryArgs ask for a run that is no submission.
type TryArgs struct {
	Source []byte `json:"source"`
	// Input is what to run on; without it, the public tests.
	Input []byte `json:"input,omitempty"`
}

// TryResult is what came of a run that is no submission.
type TryResult struct {
	Outcome
	// Cases go with the outcome's runs, one each.
	Cases []TriedCase `json:"cases,omitempty"`
	// Refused says why nothing was run, as for an invalid input.
	Refused Message `json:"refused,omitzero"`
}

// TriedCase is an input and its right output, cut short and printable.
type TriedCase struct {
	Input string `json:"input"`
	// Expected is nil where the problem cannot tell.
	Expected *string `json:"expected,omitempty"`
}
