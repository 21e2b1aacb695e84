// Package password hashes and checks passwords with Argon2id.
package password

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base32"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/gridjudge/gridjudge/internal/model"
)

const (
	// minLength and maxLength count characters.
	minLength = 8
	maxLength = 256
	saltBytes = 16
	keyBytes  = 32
)

// cost is stored with each hash, so raising it leaves old hashes valid.
type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

const costFormat = "m=%d,t=%d,p=%d"

// currentCost is OWASP's recommendation.
var currentCost = cost{memoryKiB: 19 * 1024, passes: 2, lanes: 1}

// hashing bounds the memory and the cores that a class signing in takes from timed programs.
var hashing = make(chan struct{}, 2)

var encoding = base64.RawStdEncoding

// Validate refuses a password that a user may not choose.
func Validate(password string) error {
	if length := utf8.RuneCountInString(norm.NFC.String(password)); length < minLength || length > maxLength {
		return model.Msg("A password has {1} to {2} characters; this one has {3}.", minLength, maxLength, length)
	}
	return nil
}

// readable leaves out 0, 1, l and o, which are taken for each other.
var readable = base32.NewEncoding("abcdefghijkmnpqrstuvwxyz23456789")

// Generate makes a password of 60 bits that is easy to read out and to type.
func Generate() string { return FromSecret(rand.Text()) }

// FromSecret is Generate for when the same secret must give the same password again.
func FromSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	text := readable.EncodeToString(sum[:])
	return text[:4] + "-" + text[4:8] + "-" + text[8:12]
}

// Hash returns the password's salted hash in the PHC string format.
func Hash(password string) string {
	salt := make([]byte, saltBytes)
	_, _ = rand.Read(salt) // never fails
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version,
		currentCost.memoryKiB, currentCost.passes, currentCost.lanes,
		encoding.EncodeToString(salt), encoding.EncodeToString(derive(password, salt, currentCost)))
}

// Matches reports whether hash was made from password.
func Matches(hash, password string) bool {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		return false
	}
	var c cost
	if _, err := fmt.Sscanf(parts[3], costFormat, &c.memoryKiB, &c.passes, &c.lanes); err != nil || c.passes == 0 || c.lanes == 0 {
		return false
	}
	salt, err := encoding.DecodeString(parts[4])
	if err != nil {
		return false
	}
	return subtle.ConstantTimeCompare([]byte(parts[5]), []byte(encoding.EncodeToString(derive(password, salt, c)))) == 1
}

func derive(password string, salt []byte, c cost) []byte {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	// Hangul must hash the same whether a keyboard sends it composed or letter by letter.
	return argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.memoryKiB, c.lanes, keyBytes)
}
