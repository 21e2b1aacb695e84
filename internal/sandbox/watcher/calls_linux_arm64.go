package watcher

import "golang.org/x/sys/unix"

var arch = archCalls{
	harmless: []uint32{unix.SYS_NEWFSTATAT, unix.SYS_GETRLIMIT},
	write:    []uint32{unix.SYS_RENAMEAT},
}
