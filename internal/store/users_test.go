package store_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/gridjudge/gridjudge/internal/localpg/pgtest"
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
	t.Parallel()
	st, err := store.Open(t.Context(), pgtest.NewDatabase(t))
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	a, errA := st.CreateUser(t.Context(), store.User{Name: "a", Admin: true})
	b, errB := st.CreateUser(t.Context(), store.User{Name: "b", Admin: true})
	for range 20 {
		if err := errors.Join(errA, errB, st.SetAdmin(t.Context(), a.ID, true), st.SetDisabled(t.Context(), b.ID, false)); err != nil {
			t.Fatal(err)
		}
		results := make(chan error)
		go func() { results <- st.SetAdmin(t.Context(), a.ID, false) }()
		go func() { results <- st.SetDisabled(t.Context(), b.ID, true) }()
		if one, other := <-results, <-results; (one == nil) == (other == nil) || !errors.As(errors.Join(one, other), new(model.Message)) {
			t.Fatalf("got %v and %v, want one refusal", one, other)
		}
	}
}
