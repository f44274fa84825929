package pipeline

import (
	"sync/atomic"

	"example.com/planetview/internal/base/digest"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/serialization"
)

// BakeStore keeps the results of planet-wide stages from one run of the program to the next, each under the hash of its
// inputs. It may lose any of them, and is used from several goroutines.
type BakeStore interface {
	// Has is a quick guess at whether Load would succeed.
	Has(key uint64) bool
	// Load returns what was saved, or nil.
	Load(key uint64) []byte
	Save(key uint64, data []byte)
}

var bakeStore atomic.Pointer[BakeStore]

// SetBakeStore gives every planet of the program a store, or none for nil, and returns the one before.
func SetBakeStore(store BakeStore) (before BakeStore) {
	if old := bakeStore.Swap(&store); old != nil {
		return *old
	}
	return nil
}

// store returns the store and the key of the bake that a world wants, or nil if there is none or the bake is too quick to need it.
func (p planetBake[T, S]) store(w *World) (store BakeStore, key uint64) {
	const leastSeconds = 0.05
	if set := bakeStore.Load(); set != nil && p.model().state(w).plan.seconds >= leastSeconds {
		return *set, exact.Hash(p.bakeHash(w), digest.Of([]byte(p.model().tag())))
	}
	return nil, 0
}

func (p planetBake[T, S]) stored(w *World) bool {
	store, key := p.store(w)
	return store != nil && store.Has(key)
}

func (p planetBake[T, S]) load(w *World) (result T, ok bool) {
	store, key := p.store(w)
	if store == nil {
		return result, false
	}
	data := store.Load(key)
	if data == nil {
		return result, false
	}
	r := serialization.NewReader(data)
	result = p.model().state(w).plan.decode(r)
	return result, r.Err() == nil
}

func (p planetBake[T, S]) save(w *World, result T) {
	if store, key := p.store(w); store != nil {
		var out serialization.Writer
		result.Encode(&out)
		store.Save(key, out.Bytes)
	}
}
