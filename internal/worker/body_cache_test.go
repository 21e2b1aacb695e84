package worker

import (
	"context"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/model"
)

func TestBodyCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	var loaded []string
	cache := newBodyCache(func(_ context.Context, hash model.Hash) ([]byte, error) {
		loaded = append(loaded, string(hash))
		return []byte(hash), nil
	}, 4)
	for _, hash := range []model.Hash{"aa", "bb", "aa", "cc", "aa", "bb", "too-large", "too-large"} {
		if body, err := cache.get(t.Context(), hash); err != nil || string(body) != string(hash) {
			t.Fatalf("get(%s) = %q, %v", hash, body, err)
		}
		if cache.size > 4 {
			t.Fatalf("the cache holds %d bytes", cache.size)
		}
	}
	if got, want := strings.Join(loaded, " "), "aa bb cc bb too-large too-large"; got != want {
		t.Errorf("loaded %q, want %q", got, want)
	}
}
