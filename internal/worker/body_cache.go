package worker

import (
	"context"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/gridjudge/gridjudge/internal/model"
)

const (
	bodyCacheBytes   = 256 << 20
	bodyCacheEntries = 100_000
)

// bodyCache keeps the test bodies used last, within a size limit. A hash never
// changes its content, so nothing in it goes stale.
type bodyCache struct {
	load  model.Bodies
	limit int

	mu     sync.Mutex
	size   int
	bodies *simplelru.LRU[model.Hash, []byte]
}

func newBodyCache(load model.Bodies, limit int) *bodyCache {
	cache := &bodyCache{load: load, limit: limit}
	// NewLRU fails only for a size below one.
	cache.bodies, _ = simplelru.NewLRU(bodyCacheEntries, func(_ model.Hash, body []byte) { cache.size -= len(body) })
	return cache
}

func (c *bodyCache) get(ctx context.Context, hash model.Hash) ([]byte, error) {
	c.mu.Lock()
	body, ok := c.bodies.Get(hash)
	c.mu.Unlock()
	if ok {
		return body, nil
	}
	body, err := c.load(ctx, hash)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.bodies.Contains(hash) {
		c.bodies.Add(hash, body)
		c.size += len(body)
	}
	for c.size > c.limit {
		c.bodies.RemoveOldest()
	}
	return body, nil
}
