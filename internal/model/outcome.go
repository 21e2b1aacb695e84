package model

// AnswerLanguage stands in the place of a language for a typed answer.
const AnswerLanguage = "answer"

// Outcome is what grading one submission found.
type Outcome struct {
	Verdict Verdict
	// TimeMS and MemoryKB are the most that any run took.
	TimeMS   int64
	MemoryKB int64
	// Reason is safe to show to anyone: it quotes nothing from a hidden test.
	Reason        Message
	CompileOutput string
	// Runs are the tests in order, up to and including the first that failed.
	Runs []Run
}

// Run is one run of a program on one test.
type Run struct {
	Test     Test
	Verdict  Verdict
	TimeMS   int64
	MemoryKB int64
	// Reason is an error's name from a fixed list, so it is safe to show to anyone.
	Reason string
	// Detail, Stdout and Stderr are under the program's control, so on a hidden
	// test they are for admins only. They are cut short and printable.
	Detail string
	Stdout string
	Stderr string
}
