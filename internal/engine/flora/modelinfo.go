package flora

import (
	"cmp"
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
	simplified   [Far + 1]*terrain.Model // by LOD; nil where the model is simple enough

	impostorOnce sync.Once
	impostor     *Impostor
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

// simplified returns the middle or far LOD of a user's model. It makes both on first use.
func simplified(model *terrain.Model, lod LOD) *terrain.Model {
	s := infoOf(model)
	s.simplifyOnce.Do(func() {
		if len(model.Parts) == 0 {
			s.simplified[Far] = simplify(model, s.radius)
		} else if s.radius > 0 {
			s.simplified[Middle], s.simplified[Far] = middleWithParts(model, s.radius), farWithParts(model, s.radius)
		}
	})
	return cmp.Or(s.simplified[lod], model)
}
