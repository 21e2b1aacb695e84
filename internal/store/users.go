package store

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/gridjudge/gridjudge/internal/model"
)

// AdminName is the user that the first start creates.
const AdminName = "admin"

// ErrNameTaken refuses a second user of the same name.
var ErrNameTaken = errors.New("the name is taken")

// User is an account.
type User struct {
	ID           int64
	Name         string
	DisplayName  string
	PasswordHash string
	Admin        bool
	Disabled     bool
	CreatedAt    time.Time
}

const userColumns = `u.id, u.name, u.display_name, u.password_hash, u.admin, u.disabled, u.created_at`

var userName = regexp.MustCompile(`^[\pL\p{Nd}][\pL\p{Nd}_.-]{0,31}$`)

// CleanUserName checks a new user's name and returns it as it will be stored.
func CleanUserName(typed string) (string, error) {
	name := normalName(typed)
	if !userName.MatchString(name) {
		return "", model.Msg("A name has 1 to 32 letters or digits, in any alphabet; after the first, _ . and - are allowed too.")
	}
	return name, nil
}

// normalName composes Hangul, which macOS sometimes sends letter by letter.
func normalName(typed string) string {
	return norm.NFKC.String(strings.TrimSpace(model.Printable(typed)))
}

func nameKey(name string) string { return strings.ToLower(normalName(name)) }

// CreateUser stores a user's name, display name, password hash and admin flag.
func (s *Store) CreateUser(ctx context.Context, user User) (User, error) {
	return createUser(ctx, s.pool, user)
}

func createUser(ctx context.Context, q querier, user User) (User, error) {
	name, err := CleanUserName(user.Name)
	if err != nil {
		return User{}, err
	}
	created, err := queryOne[User](ctx, q, `
		INSERT INTO users AS u (name, name_key, display_name, password_hash, admin)
		VALUES ($1, $2, $3, $4, $5) RETURNING `+userColumns,
		name, nameKey(name), model.Printable(user.DisplayName), user.PasswordHash, user.Admin)
	if isUniqueViolation(err) {
		return User{}, ErrNameTaken
	}
	return created, err
}

// UserByName finds a user, whatever the case of the name.
func (s *Store) UserByName(ctx context.Context, name string) (User, error) {
	return queryOne[User](ctx, s.pool, `SELECT `+userColumns+` FROM users u WHERE name_key = $1`, nameKey(name))
}
