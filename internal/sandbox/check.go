package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"
)

// Check is one line of the self-check.
type Check struct {
	// Name is the claim, such as "a program cannot start a process".
	Name string
	// Err is nil if the claim held.
	Err error
}

// probe is a shell script, and how it should end. In it $1 is a file in another
// run's directory, $2 the judge's process id, $3 its binary and $4 its port.
// Each ends by itself even where nothing stops it.
type probe struct {
	name, script string
	want         Status
	// tighten lowers the limit that the script is to pass.
	tighten func(*Spec)
}

const emptyProgramKB = 8 << 10

var probes = []probe{
	{"a small program runs, and measures under 8 MB", `:`, OK, func(s *Spec) { s.MemoryKB = emptyProgramKB }},
	{"a program cannot read another run's files", `! read -r line <"$1"`, OK, nil},
	{"a program cannot change another run's files", `! echo changed >>"$1"`, OK, nil},
	{"a program cannot create a file", `! echo made >new`, OK, nil},
	{"a program cannot read the judge's environment", `! true <"/proc/$2/environ"`, OK, nil},
	{"a program cannot signal the judge", `! kill -0 "$2"`, OK, nil},
	{"a program cannot execute the judge", `shopt -s execfail; exec "$3" --help; [ $? = 126 ] || [ ! -x "$3" ]`, OK, nil},
	{"a program cannot connect to a socket", `! true <"/dev/tcp/127.0.0.1/$4"`, OK, nil},
	{"a program cannot start a process", `(:); :`, Forbidden, nil},
	{"a busy program is stopped", `while ((SECONDS < 20)); do :; done`, CPULimit, func(s *Spec) { s.CPUTime = 50 * time.Millisecond }},
	{"a sleeping program is stopped", `/bin/sleep 20`, WallLimit, func(s *Spec) { s.WallTime, s.Children = 100*time.Millisecond, true }},
	{"a flood of output is stopped", `printf %99999s`, OutputLimit, func(s *Spec) { s.OutputBytes = 1000 }},
	{"a program that eats memory is stopped", `x=x; for i in {1..27}; do x=$x$x; done`, MemoryLimit, func(s *Spec) { s.MemoryKB = 16 << 10 }},
}

// SelfCheck tries the sandbox's guarantees with small bash scripts, in about a
// second. The error is for a check that could not be set up.
func (s *Sandbox) SelfCheck(ctx context.Context) (checks []Check, err error) {
	binary, err := os.Executable()
	if err != nil {
		return nil, err
	}
	own, err := s.NewDir()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, own.Remove()) }()
	other, err := s.NewDir()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, other.Remove()) }()
	if err := other.WriteFile("canary", []byte("secret\n")); err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, listener.Close()) }()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	if err != nil {
		return nil, err
	}

	for _, p := range probes {
		spec := Spec{
			Argv:     []string{"/bin/bash", "-c", p.script, "probe", other.Path + "/canary", strconv.Itoa(os.Getpid()), binary, port},
			Dir:      own.Path,
			Readable: []string{"/bin", "/lib", "/lib64", "/usr"},
			CPUTime:  10 * time.Second,
			MemoryKB: 64 << 10,
		}
		checks = append(checks, Check{Name: p.name, Err: s.try(ctx, p, spec)})
	}
	return checks, ctx.Err()
}

func (s *Sandbox) try(ctx context.Context, p probe, spec Spec) error {
	if p.tighten != nil {
		p.tighten(&spec)
	}
	result, err := s.Run(ctx, spec)
	if err == nil && result.Status != p.want {
		return fmt.Errorf("the probe ended with %q, not %q: %s", result.Status, p.want, result.Stderr)
	}
	return err
}
