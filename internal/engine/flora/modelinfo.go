package flora

import (
	"runtime"
	"sync"
	"weak"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// modelInfo caches what is derived from a model. It holds no pointer to the model, so both can be garbage collected.
type modelInfo struct {
	radius float64 // from the origin to the farthest vertex

	simplifyOnce sync.Once
	simplified   *terrain.Model // nil if the model is simple enough
}

var modelInfos sync.Map // by weak.Pointer[terrain.Model]

func infoOf(model *terrain.Model) *modelInfo {
	key := weak.Make(model)
	known, ok := modelInfos.Load(key)
	if ok {
		return known.(*modelInfo)
	}
	s := &modelInfo{}
	for _, p := range model.Positions {
		s.radius = max(s.radius, vector.FromFloat32(p).Len())
	}
	if known, ok = modelInfos.LoadOrStore(key, s); !ok {
		runtime.AddCleanup(model, func(key weak.Pointer[terrain.Model]) { modelInfos.Delete(key) }, key)
	}
	return known.(*modelInfo)
}

// farModel returns the far LOD of a user's model, and simplifies it on first use.
func farModel(model *terrain.Model) *terrain.Model {
	s := infoOf(model)
	s.simplifyOnce.Do(func() { s.simplified = simplify(model, s.radius) })
	if s.simplified == nil {
		return model
	}
	return s.simplified
}
