package ground

import (
	"container/list"
	"sync"
	"sync/atomic"

	"example.com/planetview/internal/engine/primitive"
)

// Bytes that each store of a planet's memo may hold.
const (
	outcomeBudget    = 64 << 20
	checkpointBudget = 64 << 20
)

// memo is what the snapshots of a planet share to make edits quick. All of it is keyed by its inputs and can be
// dropped at any time without changing a result.
type memo struct {
	outcomes    *recent[uint64, *primitive.Outcome]
	checkpoints *recent[uint64, *checkpoint]
	survey      atomic.Pointer[survey]
}

func newMemo() *memo {
	return &memo{
		outcomes:    newRecent[uint64, *primitive.Outcome](outcomeBudget),
		checkpoints: newRecent[uint64, *checkpoint](checkpointBudget),
	}
}

// recent is a map that forgets what was used longest ago to stay within a budget of bytes.
type recent[K comparable, V any] struct {
	mutex   sync.Mutex
	spare   int
	byKey   map[K]*list.Element
	byUsage list.List
}

type recentEntry[K comparable, V any] struct {
	key   K
	value V
	bytes int
}

func newRecent[K comparable, V any](budget int) *recent[K, V] {
	return &recent[K, V]{spare: budget, byKey: map[K]*list.Element{}}
}

func (r *recent[K, V]) get(key K) (value V, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	element := r.byKey[key]
	if element == nil {
		return value, false
	}
	r.byUsage.MoveToFront(element)
	return element.Value.(recentEntry[K, V]).value, true
}

func (r *recent[K, V]) put(key K, value V, bytes int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if old := r.byKey[key]; old != nil {
		r.forget(old)
	}
	r.byKey[key] = r.byUsage.PushFront(recentEntry[K, V]{key, value, bytes})
	for r.spare -= bytes; r.spare < 0; {
		r.forget(r.byUsage.Back())
	}
}

func (r *recent[K, V]) forget(element *list.Element) {
	entry := r.byUsage.Remove(element).(recentEntry[K, V])
	delete(r.byKey, entry.key)
	r.spare += entry.bytes
}
