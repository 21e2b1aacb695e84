package sandbox

import "fmt"

// mode is what this kernel and this user allow. The seccomp filter and the
// rlimits apply in every mode.
type mode struct {
	// landlock is the kernel's Landlock version, or 0 for none.
	landlock int
	// ids is nil unless the judge can give runs user ids of their own.
	ids *idRange
	// tempDir is where runs can reach and execute scratch files.
	tempDir string
}

// Report describes the confinement in force, for an operator.
type Report struct {
	// Mode names the mechanisms, in one line.
	Mode string
	// Caveats say what this mode leaves open, a sentence each.
	Caveats []string
}

// Report describes the confinement in force.
func (s *Sandbox) Report() Report {
	switch {
	case s.mode.landlock == 0:
		return Report{
			Mode: "seccomp, rlimits and a user id for each slot, without Landlock",
			Caveats: []string{
				"Programs can read every file that all users may read, and every process's command line: keep secrets in the environment or in private files.",
				"Compilers and checkers can write wherever all users may write, such as /tmp.",
			},
		}
	case s.mode.ids == nil:
		return Report{
			Mode:    fmt.Sprintf("seccomp, rlimits and Landlock v%d", s.mode.landlock),
			Caveats: []string{"Programs run under the judge's own user id, so Landlock alone keeps them from its files."},
		}
	default:
		return Report{Mode: fmt.Sprintf("seccomp, rlimits, Landlock v%d and a user id for each slot", s.mode.landlock)}
	}
}
