package station

import (
	"slices"
	"sync"
)

// cache keeps the values that were used last, up to a weight, and always the very last.
// It loads a value once however many ask for it, and drops none that is in use.
type cache[K comparable, V any] struct {
	budget int
	weigh  func(V) int
	drop   func(V)

	mu sync.Mutex
	// slots has the latest last.
	slots []*slot[K, V]
}

type slot[K comparable, V any] struct {
	key  K
	load func() (V, error)
	// weight is zero until the value is there.
	weight int
	// holders counts the users, and the cache itself.
	holders int
}

// mostSlots keeps the search for a key short where values are light.
const mostSlots = 512

func newCache[K comparable, V any](budget int, weigh func(V) int, drop func(V)) *cache[K, V] {
	return &cache[K, V]{budget: budget, weigh: weigh, drop: drop}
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
	c.mu.Unlock()

	if value, err = s.load(); err != nil {
		c.evict(func(other *slot[K, V]) bool { return other == s })
		c.letGo(s)
		return value, nil, err
	}
	over := c.overflow(s, c.weigh(value))
	c.evict(func(other *slot[K, V]) bool { return slices.Contains(over, other) })
	return value, func() { c.letGo(s) }, nil
}

// overflow notes a slot's weight, and gives the oldest, for which there is then no room.
func (c *cache[K, V]) overflow(loaded *slot[K, V], weight int) []*slot[K, V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	loaded.weight = weight
	total, last := 0, len(c.slots)-1
	for i, s := range slices.Backward(c.slots) {
		if total += s.weight; i < last && (total > c.budget || last-i >= mostSlots) {
			return slices.Clone(c.slots[:i+1])
		}
	}
	return nil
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
