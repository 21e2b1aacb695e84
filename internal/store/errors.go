package store

import (
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

var (
	// ErrNotFound means that the row asked for does not exist.
	ErrNotFound = errors.New("not found")
	// ErrLeaseLost means that a task was cancelled or has passed to another worker.
	ErrLeaseLost = errors.New("the task's lease is lost")
)

// IsUnavailable reports whether err means that the database is away or out of
// room, so that the same request may succeed later.
func IsUnavailable(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection trouble, lack of resources, shutdown, I/O error, read-only,
		// a transaction that idled too long, and one undone in favour of another.
		for _, class := range []string{"08", "53", "57P", "58", "25006", "25P03", "40"} {
			if strings.HasPrefix(refusal.Code, class) {
				return true
			}
		}
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	cutOff := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
	return connecting || network || cutOff || pgconn.SafeToRetry(err)
}

func isUniqueViolation(err error) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.Code == "23505"
}
