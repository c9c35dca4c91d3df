package station

import (
	"slices"
	"sync"
)

// cache keeps the values that were used last. It loads a value once however many
// ask for it, and drops none that is in use.
type cache[K comparable, V any] struct {
	size int
	drop func(V)

	mu sync.Mutex
	// slots has the latest last.
	slots []*slot[K, V]
}

type slot[K comparable, V any] struct {
	key  K
	load func() (V, error)
	// holders counts the users, and the cache itself.
	holders int
}

func newCache[K comparable, V any](size int, drop func(V)) *cache[K, V] {
	return &cache[K, V]{size: size, drop: drop}
}

// use gives the key's value, to be held until done. An error is not kept.
func (c *cache[K, V]) use(key K, load func() (V, error)) (value V, done func(), err error) {
	c.mu.Lock()
	s := &slot[K, V]{key: key, load: sync.OnceValues(load), holders: 1}
	if i := slices.IndexFunc(c.slots, func(s *slot[K, V]) bool { return s.key == key }); i >= 0 {
		s = c.slots[i]
		c.slots = slices.Delete(c.slots, i, i+1)
	}
	s.holders++
	c.slots = append(c.slots, s)
	oldest, full := c.slots[0], len(c.slots) > c.size
	c.mu.Unlock()

	if full {
		c.evict(func(other *slot[K, V]) bool { return other == oldest })
	}
	if value, err = s.load(); err != nil {
		c.evict(func(other *slot[K, V]) bool { return other == s })
		c.letGo(s)
		return value, nil, err
	}
	return value, func() { c.letGo(s) }, nil
}

func (c *cache[K, V]) forget(key K) { c.evict(func(s *slot[K, V]) bool { return s.key == key }) }

func (c *cache[K, V]) clear() { c.evict(func(*slot[K, V]) bool { return true }) }

func (c *cache[K, V]) evict(match func(*slot[K, V]) bool) {
	var evicted []*slot[K, V]
	c.mu.Lock()
	c.slots = slices.DeleteFunc(c.slots, func(s *slot[K, V]) bool {
		if match(s) {
			evicted = append(evicted, s)
			return true
		}
		return false
	})
	c.mu.Unlock()
	for _, s := range evicted {
		c.letGo(s)
	}
}

func (c *cache[K, V]) letGo(s *slot[K, V]) {
	c.mu.Lock()
	s.holders--
	last := s.holders == 0
	c.mu.Unlock()
	if !last || c.drop == nil {
		return
	}
	if value, err := s.load(); err == nil {
		c.drop(value)
	}
}
