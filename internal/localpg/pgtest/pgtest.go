// Package pgtest gives each test an empty database in a real PostgreSQL.
//
//	func TestMain(m *testing.M) { pgtest.Main(m) }
//
//	func TestSomething(t *testing.T) {
//		pool, err := pgxpool.New(t.Context(), pgtest.NewDatabase(t))
//		…
//	}
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/gridjudge/gridjudge/internal/localpg"
)

var (
	// sharedCluster starts the test binary's cluster when a test first needs it.
	sharedCluster = sync.OnceValues(startCluster)
	// cleanups are run by Main, last first.
	cleanups      []func() error
	databaseCount atomic.Int64
)

// Main runs the tests and then removes the cluster, if one was started. Call it
// from TestMain; the result of the tests becomes the exit status as usual.
func Main(m *testing.M) {
	m.Run()
	for i := len(cleanups) - 1; i >= 0; i-- {
		if err := cleanups[i](); err != nil {
			fmt.Fprintln(os.Stderr, "pgtest:", err)
		}
	}
}

// NewDatabase returns the URL of an empty database that lasts until the test ends.
func NewDatabase(t testing.TB) string {
	t.Helper()
	cluster, err := sharedCluster()
	if err != nil {
		t.Fatalf("start PostgreSQL: %v", err)
	}
	name := fmt.Sprintf("test_%d", databaseCount.Add(1))
	if err := execute(cluster, "CREATE DATABASE "+name); err != nil {
		t.Fatalf("create a database: %v", err)
	}
	t.Cleanup(func() {
		if err := execute(cluster, "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("drop the database: %v", err)
		}
	})
	return cluster.DatabaseURL(name)
}

func startCluster() (*localpg.Cluster, error) {
	dir, err := os.MkdirTemp("", "pgtest-")
	if err != nil {
		return nil, err
	}
	remove, err := removeOnExit(dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	cleanups = append(cleanups, remove)
	cluster, err := localpg.StartDisposable(context.Background(), dir)
	if err != nil {
		return nil, err
	}
	cleanups = append(cleanups, cluster.Stop)
	return cluster, nil
}

// removeOnExit starts a shell that removes dir when its input closes: when
// remove is called, or when this process ends in any way. A server that is still
// running then stops on finding its pid file gone.
func removeOnExit(dir string) (remove func() error, err error) {
	const script = `read -r _; for _ in 1 2 3 4 5; do rm -rf "$0" && exit; sleep 1; done; exit 1`
	watcher := exec.Command("/bin/sh", "-c", script, dir)
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := watcher.StdinPipe()
	if err != nil {
		return nil, err
	}
	return func() error { return errors.Join(input.Close(), watcher.Wait()) }, watcher.Start()
}

func execute(cluster *localpg.Cluster, statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, cluster.URL())
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
