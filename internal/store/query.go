package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// querier is a pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

func (s *Store) inTx(ctx context.Context, work func(tx pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, work)
}

// queryAll scans each row into a T's fields, in order. An embedded struct takes
// a column for each of its fields, and any other struct one column of ROW(…) or JSON.
func queryAll[T any](ctx context.Context, q querier, sql string, args ...any) ([]T, error) {
	rows, _ := q.Query(ctx, sql, args...) // the rows carry the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}

// queryOne is queryAll for a single row; without one it returns ErrNotFound.
func queryOne[T any](ctx context.Context, q querier, sql string, args ...any) (T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	row, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[T])
	return row, notFoundIfNoRows(err)
}

// queryValues returns a one-column result.
func queryValues[T any](ctx context.Context, q querier, sql string, args ...any) ([]T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowTo[T])
}

// queryValue returns a single value; without a row it returns ErrNotFound.
func queryValue[T any](ctx context.Context, q querier, sql string, args ...any) (T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	value, err := pgx.CollectOneRow(rows, pgx.RowTo[T])
	return value, notFoundIfNoRows(err)
}

// requireRow runs a statement that must find or change a row; otherwise it returns ErrNotFound.
func requireRow(ctx context.Context, q querier, sql string, args ...any) error {
	rows, _ := q.Query(ctx, sql, args...)
	rows.Close()
	if rows.Err() == nil && rows.CommandTag().RowsAffected() == 0 {
		return ErrNotFound
	}
	return rows.Err()
}

func notFoundIfNoRows(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
