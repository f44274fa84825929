package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"sync"
	"sync/atomic"

	"example.com/planetview/ground"
)

// table holds the objects of one kind that C has handles to. Unlike a cgo.Handle, a closed one is told from a live one.
type table[T any] struct {
	kind    string
	objects sync.Map
}

var (
	lastID    atomic.Uint64
	scenes    = table[openScene]{kind: "scene"}
	snapshots = table[ground.Snapshot]{kind: "snapshot"}
	postSets  = table[ground.Posts]{kind: "posts"}
)

func (t *table[T]) add(object *T) C.uint64_t {
	id := C.uint64_t(lastID.Add(1))
	t.objects.Store(id, object)
	return id
}

// remove returns the object, or nil if it had gone already.
func (t *table[T]) remove(id C.uint64_t) *T {
	held, _ := t.objects.LoadAndDelete(id)
	object, _ := held.(*T)
	return object
}

// use is call for a function of one object, once each of its arguments' checks has passed.
func (t *table[T]) use(id C.uint64_t, report *C.pv_error, checks error, body func(*T) error) C.pv_status {
	return call(report, func() error {
		held, ok := t.objects.Load(id)
		switch {
		case !ok:
			return fmt.Errorf("the %s handle is closed, or was never opened", t.kind)
		case checks != nil:
			return checks
		}
		return body(held.(*T))
	})
}
