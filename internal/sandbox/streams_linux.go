//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// stderrEndBytes is how much is kept of each end of standard error.
const stderrEndBytes = 32 << 10

// streams are a run's standard input, output and error. The first two are files
// in memory, so the program never waits for the judge, and any user can open
// them afresh as /dev/stdin and /dev/stdout.
type streams struct {
	stdin, stdout, stderr *os.File
	stderrText            chan []byte
}

func newStreams(input []byte) (_ *streams, err error) {
	s := &streams{stderrText: make(chan []byte, 1)}
	defer func() {
		if err != nil {
			s.close()
			err = fmt.Errorf("make the standard streams: %w", err)
		}
	}()
	if s.stdin, err = memoryFile("stdin"); err != nil {
		return nil, err
	}
	if _, err = s.stdin.WriteAt(input, 0); err != nil {
		return nil, err
	}
	if _, err = unix.FcntlInt(s.stdin.Fd(), unix.F_ADD_SEALS, unix.F_SEAL_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK); err != nil {
		return nil, err
	}
	if s.stdout, err = memoryFile("stdout"); err != nil {
		return nil, err
	}
	// Appending keeps what a program wrote through /dev/stdout from being overwritten.
	if _, err = unix.FcntlInt(s.stdout.Fd(), unix.F_SETFL, unix.O_APPEND); err != nil {
		return nil, err
	}
	var reader *os.File
	if reader, s.stderr, err = os.Pipe(); err != nil {
		return nil, err
	}
	go func() {
		var ends bothEnds
		_, _ = io.Copy(&ends, reader) // fails only if the pipe is closed, which is done here
		_ = reader.Close()
		s.stderrText <- ends.bytes()
	}()
	return s, s.stderr.Chmod(0o622) // for /dev/stderr under the slot's user id
}

func memoryFile(name string) (*os.File, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), name), nil
}

// collect returns what was written. The run must have ended.
func (s *streams) collect(limit int64) (stdout, stderr []byte, err error) {
	info, err := s.stdout.Stat()
	if err != nil {
		return nil, nil, err
	}
	stdout = make([]byte, min(info.Size(), limit))
	_, err = s.stdout.ReadAt(stdout, 0)
	if err = errors.Join(err, s.stderr.Close()); err != nil {
		return nil, nil, err
	}
	return stdout, <-s.stderrText, nil
}

func (s *streams) close() {
	for _, file := range []*os.File{s.stdin, s.stdout, s.stderr} {
		_ = file.Close() // some are nil or closed already
	}
}

// bothEnds is a writer that keeps the start and the end of what it is given.
type bothEnds struct {
	head, tail []byte
	cut        bool
}

func (b *bothEnds) Write(data []byte) (int, error) {
	forHead := min(len(data), stderrEndBytes-len(b.head))
	b.head = append(b.head, data[:forHead]...)
	b.tail = append(b.tail, data[forHead:]...)
	if excess := len(b.tail) - stderrEndBytes; excess > 0 {
		b.tail, b.cut = b.tail[excess:], true
	}
	return len(data), nil
}

func (b *bothEnds) bytes() []byte {
	if b.cut {
		b.head = append(b.head, "\n[…]\n"...)
	}
	return append(b.head, b.tail...)
}
