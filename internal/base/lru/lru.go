// Package lru is a least-recently-used cache with a budget in bytes. The runtime takes no dependency for it, and the
// usual modules count entries, not bytes.
package lru

import (
	"container/list"
	"sync"
)

// Cache is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mutex     sync.Mutex
	freeBytes int
	byKey     map[K]*list.Element
	byUsage   list.List
}

type entry[K comparable, V any] struct {
	key   K
	value V
	bytes int
}

// New returns an empty cache that holds at most so many bytes.
func New[K comparable, V any](budget int) *Cache[K, V] {
	return &Cache[K, V]{freeBytes: budget, byKey: map[K]*list.Element{}}
}

// Get returns a key's value, and marks it as the most recently used.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	element := c.byKey[key]
	if element == nil {
		return value, false
	}
	c.byUsage.MoveToFront(element)
	return element.Value.(entry[K, V]).value, true
}

// Put stores a value of a size, and evicts what was used longest ago until the cache is within its budget.
func (c *Cache[K, V]) Put(key K, value V, bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.put(key, value, bytes)
}

// GetOrPut is Get, which first stores what create returns if the key has no value. create must be quick.
func (c *Cache[K, V]) GetOrPut(key K, create func() V, bytes int) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if element := c.byKey[key]; element != nil {
		c.byUsage.MoveToFront(element)
		return element.Value.(entry[K, V]).value
	}
	value := create()
	c.put(key, value, bytes)
	return value
}

func (c *Cache[K, V]) put(key K, value V, bytes int) {
	if old := c.byKey[key]; old != nil {
		c.evict(old)
	}
	c.byKey[key] = c.byUsage.PushFront(entry[K, V]{key, value, bytes})
	for c.freeBytes -= bytes; c.freeBytes < 0; {
		c.evict(c.byUsage.Back())
	}
}

func (c *Cache[K, V]) evict(element *list.Element) {
	evicted := c.byUsage.Remove(element).(entry[K, V])
	delete(c.byKey, evicted.key)
	c.freeBytes += evicted.bytes
}
