package password

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestHashMatchesOnlyItsPassword(t *testing.T) {
	const chosen = "통나무를 옮기는 암호"
	hash := Hash(chosen)
	if !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("hash = %q", hash)
	}
	if hash == Hash(chosen) {
		t.Error("two hashes share a salt")
	}
	if !Matches(hash, chosen) || !Matches(hash, norm.NFD.String(chosen)) {
		t.Error("the right password was refused")
	}
	if Matches(hash, chosen+"!") || Matches("", "") || Matches(strings.Replace(hash, "t=2", "t=0", 1), chosen) ||
		Matches("$argon2id$v=19$junk$$", "") {
		t.Error("a wrong password or a damaged hash was accepted")
	}
}

func TestValidateCountsCharacters(t *testing.T) {
	for password, valid := range map[string]bool{
		"1234567": false, "12345678": true, "한글암호": false, norm.NFD.String("한글암호"): false, Generate(): true,
		strings.Repeat("한", 256): true, strings.Repeat("a", 257): false,
	} {
		if err := Validate(password); (err == nil) != valid {
			t.Errorf("Validate(%q) = %v", password, err)
		}
	}
}
