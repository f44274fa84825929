package flora

import (
	"runtime"
	"sync"
	"weak"

	"example.com/planetview/internal/base/vector"
	"example.com/planetview/terrain"
)

// study is what has been worked out about a model. It holds no pointer to that, so it can go when the model does.
type study struct {
	reach float64 // from the origin to the farthest vertex

	simplifying sync.Once
	simplified  *terrain.Model // nil if the model is simple enough
}

var studies sync.Map // by weak.Pointer[terrain.Model]

func studyOf(model *terrain.Model) *study {
	key := weak.Make(model)
	known, ok := studies.Load(key)
	if ok {
		return known.(*study)
	}
	s := &study{}
	for _, p := range model.Positions {
		s.reach = max(s.reach, vector.FromFloat32(p).Len())
	}
	if known, ok = studies.LoadOrStore(key, s); !ok {
		runtime.AddCleanup(model, func(key weak.Pointer[terrain.Model]) { studies.Delete(key) }, key)
	}
	return known.(*study)
}

// farModel returns what stands in for a user's model in the distance.
func farModel(model *terrain.Model) *terrain.Model {
	s := studyOf(model)
	s.simplifying.Do(func() { s.simplified = simplify(model, s.reach) })
	if s.simplified == nil {
		return model
	}
	return s.simplified
}
