//go:build amd64 || arm64

package watcher

import (
	"bytes"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// clockTick is the unit of times in /proc, the same on every kernel.
	clockTick = 10 * time.Millisecond
	// starvationInterval is longer than sampleInterval since it costs a file per thread.
	starvationInterval = 100 * time.Millisecond
)

// meter measures a run while it goes on. A process can vanish between any two
// reads, so a file that cannot be read counts as zeros.
type meter struct {
	leader   int
	stdout   int
	children bool
	started  time.Time

	cpuTime, starved time.Duration
	peakKB, tasks    int64

	waits        map[int]time.Duration // how long each thread has waited for a CPU
	waitsSampled time.Time
	buffer       [4096]byte
}

func newMeter(leader, stdout int, children bool) *meter {
	now := time.Now()
	return &meter{leader: leader, stdout: stdout, children: children, started: now, waitsSampled: now}
}

func (m *meter) limitPassed(limits Limits) Stop {
	var stdout unix.Stat_t
	switch {
	case m.peakKB > limits.MemoryKB:
		return StopMemory
	case unix.Fstat(m.stdout, &stdout) == nil && stdout.Size > limits.OutputBytes:
		return StopOutput
	case m.tasks > maxTasks:
		return StopTasks
	case m.cpuTime > limits.CPUTime:
		return StopCPU
	}
	return ""
}

func (m *meter) sample() {
	var ticks, memoryKB, tasks int64
	for _, pid := range m.processes() {
		// The numbers follow the program's name, which can hold any character.
		stat := m.read(procPath(pid, "stat"))
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		const firstTime, threads = 11, 17
		if len(fields) <= threads {
			continue
		}
		for _, field := range fields[firstTime : firstTime+4] { // user and system, its own and its dead children's
			ticks += firstNumber(field)
		}
		tasks += firstNumber(fields[threads])
		memoryKB += m.memoryKB(pid)
	}
	m.cpuTime = max(m.cpuTime, time.Duration(ticks)*clockTick)
	m.peakKB, m.tasks = max(m.peakKB, memoryKB), max(m.tasks, tasks)
	if time.Since(m.waitsSampled) >= starvationInterval {
		m.sampleStarvation()
	}
}

// memoryKB counts swap and page tables too, where memory could otherwise hide.
func (m *meter) memoryKB(pid int) int64 {
	if size := m.threadMemoryKB(pid); size > 0 {
		return size
	}
	// A main thread that has exited shows no memory, but the others still do.
	for _, thread := range numberedEntries(procPath(pid, "task")) {
		if size := m.threadMemoryKB(thread); size > 0 {
			return size
		}
	}
	return 0
}

func (m *meter) threadMemoryKB(thread int) (size int64) {
	status := m.read(procPath(thread, "status"))
	for _, label := range []string{"\nVmRSS:", "\nVmSwap:", "\nVmPTE:"} {
		_, value, _ := bytes.Cut(status, []byte(label))
		size += firstNumber(value)
	}
	return size
}

// sampleStarvation adds the longest wait of any one thread since the last
// sample. Threads wait side by side, so their sum would overstate the delay.
func (m *meter) sampleStarvation() {
	waits := make(map[int]time.Duration, len(m.waits))
	var longest time.Duration
	for _, pid := range m.processes() {
		for _, thread := range numberedEntries(procPath(pid, "task")) {
			_, afterRunTime, _ := bytes.Cut(m.read(procPath(thread, "schedstat")), []byte(" "))
			waits[thread] = time.Duration(firstNumber(afterRunTime))
			longest = max(longest, waits[thread]-m.waits[thread])
		}
	}
	m.starved += longest
	m.waits, m.waitsSampled = waits, time.Now()
}

func (m *meter) processes() []int {
	if !m.children {
		return []int{m.leader}
	}
	var members []int
	for _, pid := range numberedEntries("/proc") {
		if group, err := unix.Getpgid(pid); err == nil && group == m.leader {
			members = append(members, pid)
		}
	}
	return members
}

// read returns the start of a file, which stays valid until the next read.
func (m *meter) read(path string) []byte {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer closeAll(fd)
	size, _ := unix.Read(fd, m.buffer[:])
	return m.buffer[:max(size, 0)]
}

func procPath(id int, name string) string { return "/proc/" + strconv.Itoa(id) + "/" + name }

func firstNumber(text []byte) int64 {
	for field := range bytes.FieldsSeq(text) {
		number, _ := strconv.ParseInt(string(field), 10, 64)
		return number
	}
	return 0
}

func numberedEntries(path string) []int {
	dir, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = dir.Close() }()
	names, _ := dir.Readdirnames(0)
	var numbers []int
	for _, name := range names {
		if number, err := strconv.Atoi(name); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
