package store_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

func TestCleanUserName(t *testing.T) {
	for typed, want := range map[string]string{
		" Mina_1 ": "Mina_1", norm.NFD.String("김민수"): "김민수", "ㅋㅋ": "ㅋㅋ", "ｍｉｎａ１": "mina1", "अनिल": "अनिल",
		"": "", "..": "", "a b": "", "a/b": "", "a\x00": "", "a\xff": "", strings.Repeat("가", 33): "",
		"\u3164": "", "admin\u3164": "", "admin\u200b": "", "admin\ufe0f": "",
	} {
		if got, err := store.CleanUserName(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("CleanUserName(%q) = %q, %v", typed, got, err)
		}
	}
}

func TestTwoAdminsCannotRemoveEachOther(t *testing.T) {
	r := newRig(t)
	a, b := r.user, r.newUser("jun")
	r.check(r.SetAdmin(t.Context(), b, true))
	for range 20 {
		r.check(errors.Join(r.SetAdmin(t.Context(), a, true), r.SetDisabled(t.Context(), b, false)))
		results := make(chan error)
		go func() { results <- r.SetAdmin(t.Context(), a, false) }()
		go func() { results <- r.SetDisabled(t.Context(), b, true) }()
		if one, other := <-results, <-results; (one == nil) == (other == nil) || !errors.As(errors.Join(one, other), new(model.Message)) {
			t.Fatalf("got %v and %v, want one refusal", one, other)
		}
	}
}
