package server

import (
	"math"
	"net/http"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/gridjudge/gridjudge/internal/model"
)

// Per minute. A classroom shares one address, so the limits by address are wide.
const (
	guessesPerAccount       = 10
	signInsPerAddress       = 600
	registrationsPerAddress = 200
	runsPerUser             = 60

	limiterKeys = 10_000
)

type rateLimits struct {
	// guesses is keyed by address and name together, so nobody can lock another out from elsewhere.
	guesses, signIns, registrations, submissions, runs *limiter
}

func newRateLimits(submitRate int) rateLimits {
	return rateLimits{
		guesses: newLimiter(guessesPerAccount), signIns: newLimiter(signInsPerAddress),
		registrations: newLimiter(registrationsPerAddress), submissions: newLimiter(submitRate), runs: newLimiter(runsPerUser),
	}
}

// limiter is a token bucket per key. A minute's worth may be spent at once.
type limiter struct {
	perMinute int
	buckets   *lru.Cache[string, *rate.Limiter]
}

func newLimiter(perMinute int) *limiter {
	buckets, _ := lru.New[string, *rate.Limiter](limiterKeys) // fails only for a size below one
	return &limiter{perMinute, buckets}
}

// take spends one of key's tokens, or refuses and says how long to wait.
func (l *limiter) take(r *request, key string) error {
	if l.perMinute == 0 {
		return nil
	}
	bucket := rate.NewLimiter(rate.Every(time.Minute/time.Duration(l.perMinute)), l.perMinute)
	if existing, ok, _ := l.buckets.PeekOrAdd(key, bucket); ok {
		bucket = existing
	}
	if bucket.Allow() {
		return nil
	}
	seconds := int(math.Ceil((1 - bucket.Tokens()) / float64(bucket.Limit())))
	r.Response().Header().Set("Retry-After", strconv.Itoa(seconds))
	return refuse(http.StatusTooManyRequests,
		model.Msg("Too many at once: the limit is {1} a minute. Try again in {2} s.", l.perMinute, seconds))
}

func (l *limiter) forget(key string) { l.buckets.Remove(key) }
