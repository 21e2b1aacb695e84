//go:build amd64 || arm64

package watcher

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

const judgeSocket = 3

func init() {
	if len(os.Args) != 2 || os.Args[0] != Name {
		return
	}
	err := serve()
	if errors.Is(err, io.EOF) || errors.Is(err, unix.EPIPE) || errors.Is(err, unix.ECONNRESET) {
		// The judge has died. Each of its watchers tries this once its own run has
		// stopped writing, so the last of them succeeds.
		_ = os.RemoveAll(os.Args[1])
		unix.Exit(0)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", Name, err)
	unix.Exit(1)
}

func serve() error {
	// Orphans of a run become our children, so that we can wait for their end.
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return err
	}
	// Runs inherit this, so a machine out of memory kills them before the judge or
	// its database. Some containers forbid it.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	// No run may get the socket, or a file that the judge's own parent left open.
	for _, fd := range numberedEntries("/proc/self/fd") {
		if fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
	buffer := make([]byte, MaxMessageBytes)
	for {
		message, fds, err := receive(buffer)
		if err != nil {
			return err
		}
		if len(fds) == 0 {
			continue // a stop, which has done its work by arriving
		}
		report, err := handle(message, fds)
		closeAll(fds...)
		if err != nil {
			report.Error = err.Error()
		}
		report.Done = true
		if err := send(report); err != nil {
			return err
		}
	}
}

func handle(message []byte, fds []int) (report Report, err error) {
	var request Request
	if err := json.Unmarshal(message, &request); err != nil {
		return report, err
	}
	if !request.Policy.needsBroker() {
		// The parent-death signal follows the thread that forks. This one lives as
		// long as the process, because init runs locked to it.
		return run(request, fds)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread() // for good: the broker's filter cannot be lifted
		report, err = runWithBroker(request, fds)
	}()
	<-done
	return report, err
}

func receive(buffer []byte) (message []byte, fds []int, err error) {
	const maxFiles = 4
	control := make([]byte, unix.CmsgSpace(4*maxFiles))
	var size, controlSize int
	err = uninterrupted(func() (err error) {
		size, controlSize, _, _, err = unix.Recvmsg(judgeSocket, buffer, control, unix.MSG_CMSG_CLOEXEC)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	if size == 0 {
		return nil, nil, io.EOF
	}
	attached, err := unix.ParseSocketControlMessage(control[:controlSize])
	if err == nil && len(attached) > 0 {
		fds, err = unix.ParseUnixRights(&attached[0])
	}
	return buffer[:size], fds, err
}

func send(report Report) error {
	message, err := json.Marshal(report)
	if err != nil {
		return err
	}
	return uninterrupted(func() error { return unix.Send(judgeSocket, message, unix.MSG_NOSIGNAL) })
}

func uninterrupted(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func closeAll(fds ...int) {
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
}
