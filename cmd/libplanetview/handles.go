package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"sync"
	"sync/atomic"

	"example.com/planetview/ground"
)

// handleTable holds the objects of one kind that C has handles to. Unlike a cgo.Handle, a closed one is told from a live one.
type handleTable[T any] struct {
	kind    string
	objects sync.Map
}

var (
	lastID       atomic.Uint64
	scenes       = handleTable[openScene]{kind: "scene"}
	snapshots    = handleTable[ground.Snapshot]{kind: "snapshot"}
	postsHandles = handleTable[ground.Posts]{kind: "posts"}
)

func (t *handleTable[T]) add(object *T) C.uint64_t {
	id := C.uint64_t(lastID.Add(1))
	t.objects.Store(id, object)
	return id
}

// remove returns the object, or nil if it had gone already.
func (t *handleTable[T]) remove(id C.uint64_t) *T {
	held, _ := t.objects.LoadAndDelete(id)
	object, _ := held.(*T)
	return object
}

// use looks up a handle and runs body on its object, through runExported. checks is the first error among the other
// arguments, or nil.
func (t *handleTable[T]) use(id C.uint64_t, report *C.pv_error, checks error, body func(*T) error) C.pv_status {
	return runExported(report, func() error {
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
