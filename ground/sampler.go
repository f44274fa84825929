package ground

import (
	"sync"

	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/internal/engine/shapes"
)

// sampler is an evaluator with the memory that reading its results needs.
type sampler struct {
	pipeline.Evaluator
	quantized quantized
	grid      shapes.ChunkPoints
}

var samplers = sync.Pool{New: func() any { return new(sampler) }}

// sampler begins a query. The caller releases it.
func (s *Snapshot) sampler(q pipeline.Query) *sampler {
	e := samplers.Get().(*sampler)
	e.Begin(s.world, q)
	return e
}

func (e *sampler) release() {
	e.End()
	samplers.Put(e)
}
