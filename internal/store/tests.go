package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/gridjudge/gridjudge/internal/archive"
	"github.com/gridjudge/gridjudge/internal/model"
)

// builtInAuthor stands for the judge itself where a user's id is asked for.
const builtInAuthor = 0

// Test is a problem's test, without its bodies.
type Test struct {
	ID int64
	model.Test
	// AddedBy is empty for a built-in test.
	AddedBy string
	AddedAt time.Time
	// DeletedAt is set once the test is deleted, or replaced by an edit.
	DeletedAt *time.Time
}

const selectTests = `
	SELECT t.id, t.name, t.public, t.family, t.input_hash, t.expected_hash, t.size, coalesce(u.name, ''), t.added_at, t.deleted_at
	FROM tests t LEFT JOIN users u ON u.id = t.added_by `

// Tests lists a problem's tests in the order in which they run.
func (s *Store) Tests(ctx context.Context, problemID int64) ([]Test, error) {
	return liveTests(ctx, s.pool, problemID)
}

func liveTests(ctx context.Context, q querier, problemID int64) ([]Test, error) {
	return queryAll[Test](ctx, q, selectTests+`WHERE t.problem_id = $1 AND t.deleted_at IS NULL ORDER BY t.position, t.id`, problemID)
}

// TestByName finds a test that has not been deleted.
func (s *Store) TestByName(ctx context.Context, problemID int64, name string) (Test, error) {
	return queryOne[Test](ctx, s.pool, selectTests+`WHERE t.problem_id = $1 AND t.name = $2 AND t.deleted_at IS NULL`,
		problemID, model.Printable(name))
}

// TestByID finds a test, deleted or not.
func (s *Store) TestByID(ctx context.Context, problemID, id int64) (Test, error) {
	return queryOne[Test](ctx, s.pool, selectTests+`WHERE t.problem_id = $1 AND t.id = $2`, problemID, id)
}

// DeletedTests lists the tests that can be restored, the last deleted first.
func (s *Store) DeletedTests(ctx context.Context, problemID int64) ([]Test, error) {
	return queryAll[Test](ctx, s.pool, selectTests+`
		WHERE t.problem_id = $1 AND t.deleted_at IS NOT NULL ORDER BY t.deleted_at DESC, t.position`, problemID)
}

// Sample is a public test as a problem's page shows it.
type Sample struct {
	Name string
	Size int64
	// Shown is false, and the bodies are empty, for a test too large to read.
	Shown           bool
	Input, Expected []byte
}

// Samples lists a problem's public tests, with the bodies of those up to maxSize bytes.
func (s *Store) Samples(ctx context.Context, problemID, maxSize int64) ([]Sample, error) {
	return queryAll[Sample](ctx, s.pool, `
		SELECT t.name, t.size, fit.shown, CASE WHEN fit.shown THEN i.content END, CASE WHEN fit.shown THEN e.content END
		FROM tests t JOIN bodies i ON i.hash = t.input_hash JOIN bodies e ON e.hash = t.expected_hash,
		     LATERAL (SELECT greatest(t.size, octet_length(e.content)) <= $2 AS shown) fit
		WHERE t.problem_id = $1 AND t.public AND t.deleted_at IS NULL ORDER BY t.position`, problemID, maxSize)
}

// TestSet is one version of a problem's tests, in order.
type TestSet struct {
	Version int64
	Tests   []model.Test
}

// TestSet returns the tests together with the version that they belong to.
func (s *Store) TestSet(ctx context.Context, problemID int64) (set TestSet, err error) {
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err = pgx.BeginTxFunc(ctx, s.pool, snapshot, func(tx pgx.Tx) error {
		if set.Version, err = queryValue[int64](ctx, tx, `SELECT tests_version FROM problems WHERE id = $1`, problemID); err != nil {
			return err
		}
		tests, err := liveTests(ctx, tx, problemID)
		for _, test := range tests {
			set.Tests = append(set.Tests, test.Test)
		}
		return err
	})
	return set, err
}

// AddTests adds tests whose bodies are stored, all or none, and returns them
// under the names that they were given.
func (s *Store) AddTests(ctx context.Context, problemID, userID int64, tests []model.Test) (added []model.Test, err error) {
	err = s.changeTests(ctx, problemID, func(tx pgx.Tx) error {
		added, err = addTests(ctx, tx, problemID, userID, tests)
		return err
	})
	return added, err
}

// errTestsUnchanged is how a change says that it found nothing to do, and needs no new version.
var errTestsUnchanged = errors.New("the tests are unchanged")

// changeTests runs a change as the next version of a problem's tests. Raising
// the version also locks out every other change until this one is committed.
func (s *Store) changeTests(ctx context.Context, problemID int64, change func(tx pgx.Tx) error) error {
	err := s.inTx(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE problems SET tests_version = tests_version + 1 WHERE id = $1`, problemID); err != nil {
			return err
		}
		return change(tx)
	})
	if errors.Is(err, errTestsUnchanged) {
		return nil
	}
	return err
}

// addTests keeps the new tests in their given order. Among the tests that were
// there before, each goes after the last that is no larger, so small ones run first.
func addTests(ctx context.Context, tx pgx.Tx, problemID, userID int64, tests []model.Test) ([]model.Test, error) {
	order, err := liveTests(ctx, tx, problemID)
	if err != nil {
		return nil, err
	}
	taken := testNames(order)
	added := make([]model.Test, len(tests))
	earliest := 0
	for i, test := range tests {
		var builtInKey *string
		if userID == builtInAuthor {
			builtInKey = new(test.Name)
		}
		test.Name = claimName(test.Name, taken)
		id, err := queryValue[int64](ctx, tx, `
			INSERT INTO tests (problem_id, position, name, public, family, input_hash, expected_hash, size, builtin_key, added_by)
			VALUES ($1, 0, $2, $3, $4, $5, $6, $7, $8, nullif($9::bigint, 0)) RETURNING id`,
			problemID, test.Name, test.Public, test.Family, test.Input, test.Expected, test.Size, builtInKey, userID)
		if err != nil {
			return nil, err
		}
		place := len(order)
		for place > earliest && order[place-1].Size > test.Size {
			place--
		}
		order = slices.Insert(order, place, Test{ID: id, Test: test})
		added[i], earliest = test, place+1
	}
	return added, saveOrder(ctx, tx, order)
}

func testNames(tests []Test) map[string]bool {
	names := map[string]bool{}
	for _, test := range tests {
		names[test.Name] = true
	}
	return names
}

// claimName returns name, or name-2, name-3, … if it is taken, and marks it as taken.
func claimName(name string, taken map[string]bool) string {
	free := archive.FreeName(name, func(name string) bool { return taken[name] })
	taken[free] = true
	return free
}

func saveOrder(ctx context.Context, tx pgx.Tx, order []Test) error {
	ids := make([]int64, len(order))
	for i, test := range order {
		ids[i] = test.ID
	}
	_, err := tx.Exec(ctx, `
		UPDATE tests SET position = o.position FROM unnest($1::bigint[]) WITH ORDINALITY o(id, position)
		WHERE tests.id = o.id AND tests.position <> o.position`, ids)
	return err
}
