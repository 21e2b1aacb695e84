//go:build amd64 || arm64

package watcher

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// action is a seccomp filter's answer to a system call.
type action uint32

const (
	allow       action = unix.SECCOMP_RET_ALLOW
	killProcess action = unix.SECCOMP_RET_KILL_PROCESS
	askBroker   action = unix.SECCOMP_RET_USER_NOTIF
	// pretend skips the call and reports success.
	pretend action = unix.SECCOMP_RET_ERRNO
)

func refuse(errno unix.Errno) action { return unix.SECCOMP_RET_ERRNO | action(errno) }

// rule answers some calls, if all its conditions hold. The first rule to apply wins.
type rule struct {
	calls []uint32
	when  []condition
	then  action
}

// condition holds if an argument, under a mask, has a value. It sees the low 32
// bits, which is all that the kernel reads of the arguments tested here.
type condition struct {
	arg         uint32
	mask, value uint32
}

// ownPID stands for the run's process id, which is known only after the fork.
const ownPID = 0x7ead_beef

func on(then action, calls ...uint32) rule { return rule{calls: calls, then: then} }

func (r rule) only(when ...condition) rule {
	r.when = when
	return r
}

func argIs(arg, value uint32) condition { return condition{arg, ^uint32(0), value} }
func argHas(arg, bits uint32) condition { return condition{arg, bits, bits} }

// filter is a program in classic BPF.
type filter []unix.SockFilter

// Offsets in the kernel's struct seccomp_data.
const (
	callOffset = 0
	archOffset = 4
	argsOffset = 16
)

// assemble compiles rules. Calls of x32, which have numbers of their own, match
// no rule; calls of any other foreign architecture kill.
func assemble(rules []rule, otherwise action) filter {
	audit := uint32(unix.AUDIT_ARCH_X86_64)
	if runtime.GOARCH == "arm64" {
		audit = unix.AUDIT_ARCH_AARCH64
	}
	// The first load is idle. It stops the kernel from interpreting the filter for
	// every call number to fill a cache, which costs more than the rest of a start.
	f := filter{load(argsOffset), load(archOffset), jumpIfEqual(audit, 1, 0), answer(killProcess)}
	for _, r := range rules {
		if len(r.calls) > 0 {
			f = append(f, r.assemble()...)
		}
	}
	return append(f, answer(otherwise))
}

// assemble returns code that either answers or runs off its end.
func (r rule) assemble() filter {
	const perCondition = 3
	f := filter{load(callOffset)}
	for i, call := range r.calls {
		if later := len(r.calls) - 1 - i; later > 0 {
			f = append(f, jumpIfEqual(call, later, 0))
		} else {
			f = append(f, jumpIfEqual(call, 0, perCondition*len(r.when)+1))
		}
	}
	for i, c := range r.when {
		later := len(r.when) - 1 - i
		f = append(f,
			load(argsOffset+8*c.arg),
			unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: c.mask},
			jumpIfEqual(c.value, 0, perCondition*later+1))
	}
	return append(f, answer(r.then))
}

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

func jumpIfEqual(value uint32, skipIfSo, skipIfNot int) unix.SockFilter {
	if max(skipIfSo, skipIfNot) > 255 {
		panic("a seccomp rule names too many calls for one jump")
	}
	return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jt: uint8(skipIfSo), Jf: uint8(skipIfNot)}
}

func answer(a action) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: uint32(a)}
}

func (f filter) program() *unix.SockFprog {
	return &unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
}

func (f filter) pidFields() (fields []*uint32) {
	for i := range f {
		if f[i].K == ownPID {
			fields = append(fields, &f[i].K)
		}
	}
	return fields
}
