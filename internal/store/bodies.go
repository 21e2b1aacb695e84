package store

import (
	"context"

	"github.com/gridjudge/gridjudge/internal/model"
)

// PutBody stores content under its hash. It is harmless to repeat, so large
// bodies go in ahead of the short transaction that refers to them.
func (s *Store) PutBody(ctx context.Context, content []byte) (model.Hash, error) {
	hash := model.HashOf(content)
	_, err := s.pool.Exec(ctx, `
		INSERT INTO bodies (hash, content) VALUES ($1, coalesce($2::bytea, ''))
		ON CONFLICT (hash) DO UPDATE SET created_at = now()`, hash, content)
	return hash, err
}

// PutTestBodies stores a test's bodies and returns the test with their hashes and size filled in.
func (s *Store) PutTestBodies(ctx context.Context, test model.Test, input, expected []byte) (model.Test, error) {
	var err error
	if test.Input, err = s.PutBody(ctx, input); err != nil {
		return test, err
	}
	test.Size = int64(len(input))
	test.Expected, err = s.PutBody(ctx, expected)
	return test, err
}

// Body returns the content stored under a hash.
func (s *Store) Body(ctx context.Context, hash model.Hash) ([]byte, error) {
	return queryValue[[]byte](ctx, s.pool, `SELECT content FROM bodies WHERE hash = $1`, hash)
}
