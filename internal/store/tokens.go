package store

import (
	"context"
	"crypto/rand"

	"github.com/gridjudge/gridjudge/internal/model"
)

// CreateToken makes an API token and returns its secret, which cannot be read again.
func (s *Store) CreateToken(ctx context.Context, userID int64, label string) (string, error) {
	secret := "gj_" + rand.Text()
	_, err := s.pool.Exec(ctx, `INSERT INTO tokens (secret_hash, user_id, label) VALUES ($1, $2, $3)`,
		hashSecret(secret), userID, model.Printable(label))
	return secret, err
}

// UserByToken finds the enabled user whose token this is.
func (s *Store) UserByToken(ctx context.Context, secret string) (User, error) {
	return queryOne[User](ctx, s.pool, `
		SELECT `+userColumns+` FROM tokens t JOIN users u ON u.id = t.user_id
		WHERE t.secret_hash = $1 AND NOT u.disabled`, hashSecret(secret))
}
