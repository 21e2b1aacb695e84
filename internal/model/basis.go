package model

import "encoding/json"

// Fingerprint tells whether any of some plain values has changed.
func Fingerprint(values ...any) Hash {
	encoded, _ := json.Marshal(values) // plain values always encode
	return HashOf(encoded)
}

// A basis is the fingerprint of all that a computed result depends on, the
// tests apart. A result whose basis is not the present one is out of date.

// AuditBasis covers what decides whether a test is valid and its output right.
func (p Problem) AuditBasis() Hash {
	return Fingerprint(p.Reference, p.Comparison, p.codeWhere(func(program Program) bool {
		return program.Role != RoleExample && program.Role != RoleGenerator
	}))
}

// ProbeBasis covers the probes' answers and what the known mistakes print for them.
func (p Problem) ProbeBasis() Hash {
	return Fingerprint(p.AuditBasis(), p.codeWhere(Program.IsProbed))
}

// ExampleBasis covers the verdict of one known solution.
func (p Problem) ExampleBasis(name string) Hash {
	return Fingerprint(p.Limits, p.Allowances, p.Comparison, p.codeWhere(func(program Program) bool {
		return program.Role == RoleChecker || program.Name == name
	}))
}

// codeWhere lists the chosen programs without what only describes them.
func (p Problem) codeWhere(chosen func(Program) bool) []Program {
	var programs []Program
	for _, program := range p.Programs {
		if chosen(program) {
			program.Summary, program.Section, program.Featured = nil, "", false
			programs = append(programs, program)
		}
	}
	return programs
}
