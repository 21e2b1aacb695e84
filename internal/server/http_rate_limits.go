package server

import (
	"math"
	"net"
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

// takeSignIn pays for one try at a password.
func (l rateLimits) takeSignIn(r *request, guesser string) error {
	// A guesser who is stopped already uses up nothing that classmates need.
	if bucket, ok := l.guesses.buckets.Get(guesser); ok && bucket.Tokens() < 1 {
		return l.guesses.refusal(r, bucket)
	}
	// The address comes before a new bucket, so that a flood of names cannot push a spent one out.
	if err := l.signIns.take(r, r.network()); err != nil {
		return err
	}
	return l.guesses.take(r, guesser)
}

// network is the sender's address, or for IPv6 the /64 from which one machine may pick any.
func (r *request) network() string {
	if ip := net.ParseIP(r.RealIP()); ip != nil && ip.To4() == nil {
		return ip.Mask(net.CIDRMask(64, 128)).String()
	}
	return r.RealIP()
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
	return l.refusal(r, bucket)
}

func (l *limiter) refusal(r *request, bucket *rate.Limiter) error {
	seconds := max(int(math.Ceil((1-bucket.Tokens())/float64(bucket.Limit()))), 1)
	r.Response().Header().Set("Retry-After", strconv.Itoa(seconds))
	return refuse(http.StatusTooManyRequests,
		model.Msg("Too many at once: the limit is {1} a minute. Try again in {2} s.", l.perMinute, seconds))
}

func (l *limiter) forget(key string) { l.buckets.Remove(key) }
