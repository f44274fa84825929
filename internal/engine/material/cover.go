package material

import (
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
)

// Ground gives the rules what a batch does not hold.
type Ground interface {
	condition.Ground
	// MeasureRelief fills in the relief of the batch's points from..to, and the heading in it if that is wanted.
	MeasureRelief(r *condition.Relief, from, to int, heading bool)
	// Inland is 0 at sea, along the coast and without drainage, and rises to 1 behind the coast.
	Inland(point terrain.Vec) float64
}

// Pairs has a plane for each of the four heaviest materials, heaviest first. Unpack reads an element.
type Pairs [4][]uint32

// Unpack returns a palette index and its weight out of 255. Both are 0 for a pair that is not used.
func Unpack(pair uint32) (material uint16, weight uint8) {
	const indexBits = 11 // as kernel.QuantizeMaterials has it, and enough for 255 biomes' tables and 255 materials
	return uint16(pair & (1<<indexBits - 1)), uint8(pair >> indexBits)
}

// Scratch is the memory that Cover needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	probe condition.PostProbe
	// left is the biome's weight that its rules have yet to share out, and factor the part of it that the next one takes.
	left, factor, values, other, unpainted [condition.SpanSize]float64
	layers                                 layer.Scratch

	// materials lists those that have a plane in weights.
	materials []uint16
	weights   [][]float64

	shared []*sharedFactor // those of the span at hand

	batch   *batch.Batch
	from, n int // the span at hand
	heights []float64
	spacing float64 // metres between the posts that give the relief
}

// sharedFactor is that of a list which several surfaces have.
type sharedFactor struct {
	plane [condition.SpanSize]float64
	list  *condition.List
	met   bool // whether any of the plane is above 0; otherwise it may be unfinished
}

// Cover evaluates the first n points of a batch that has the Inputs. Their relief is from posts spacing metres apart.
func (r *Rules) Cover(dst *Pairs, b *batch.Batch, n int, spacing float64, ground Ground, s *Scratch) {
	for k := range dst {
		dst[k] = batch.Resized(dst[k], n)
		clear(dst[k])
	}
	relief, heading := r.ReadsPosts(b.Biomes)
	for from := 0; from < n; from += condition.SpanSize {
		to := min(from+condition.SpanSize, n)
		s.batch, s.from, s.n, s.heights, s.spacing = b, from, to-from, b.Height[from:to], spacing
		s.materials, s.weights, s.shared = s.materials[:0], s.weights[:0], s.shared[:0]
		if s.probe.Reset(ground, b, from, to, &s.layers); relief {
			ground.MeasureRelief(&s.probe.Relief, from, to, heading)
		}
		r.weigh(s, ground)
		first, second, third, fourth := dst[0][from:], dst[1][from:], dst[2][from:], dst[3][from:]
		for k, material := range s.materials {
			kernel.RankMaterials(s.n, first, second, third, fourth, s.weights[k], uint32(material))
		}
		kernel.QuantizeMaterials(s.n, first, second, third, fourth)
	}
}

// weigh gives a span the weights of all its materials, which sum to 1 at each point.
func (r *Rules) weigh(s *Scratch, ground Ground) {
	b, left, unpainted := s.batch, s.left[:s.n], s.unpainted[:s.n]
	for k, material := range b.Materials {
		if painted := b.Painted[k][s.from:][:s.n]; condition.AnyPositive(painted) {
			if len(s.materials) == 0 {
				batch.Filled(unpainted, s.n, 1)
			}
			copy(batch.PlaneOf(material, &s.materials, &s.weights, s.n), painted)
			kernel.AddScaled(s.n, unpainted, painted, -1)
		}
	}
	anyPainted := len(s.materials) > 0
	if anyPainted {
		kernel.Clamp(s.n, unpainted, 0, 1)
	}
	for k, biome := range b.Biomes {
		weights := b.Weights[k][s.from:][:s.n]
		rules, more := &r.biomes[biome], condition.AnyPositive(weights)
		if more && anyPainted {
			clear(left)
			kernel.AddProduct(s.n, left, weights, unpainted)
			more = condition.AnyPositive(left)
		} else if more {
			copy(left, weights)
		}
		for i := 0; more && i < len(rules.surfaces); i++ {
			if own := &rules.surfaces[i]; s.setFactor(own) {
				s.lay(own.material)
				more = condition.AnyPositive(left)
			}
		}
		if more && len(rules.table.parts) > 0 {
			rules.table.lay(s, ground)
		}
	}
}

// setFactor sets the factor to what a surface takes of what is left. It reports false only if that is nothing.
func (s *Scratch) setFactor(own *surface) bool {
	if !own.shared {
		factor := s.begin(own.opacity)
		return own.where == nil || s.probe.Multiply(factor, own.where)
	}
	shared := s.factorOf(own.where)
	if shared.met {
		kernel.Product(s.n, s.factor[:], s.left[:], shared.plane[:], own.opacity)
	}
	return shared.met
}

func (s *Scratch) factorOf(list *condition.List) *sharedFactor {
	for _, f := range s.shared {
		if f.list == list {
			return f
		}
	}
	s.shared = slices.Grow(s.shared, 1)[:len(s.shared)+1] // with the memory of an earlier one
	last := &s.shared[len(s.shared)-1]
	if *last == nil {
		*last = new(sharedFactor)
	}
	f := *last
	f.list, f.met = list, s.probe.Multiply(batch.Filled(f.plane[:0], s.n, 1), list)
	return f
}

// begin sets the factor to a share of what is left, and returns it.
func (s *Scratch) begin(share float64) []float64 {
	factor := s.factor[:s.n]
	if share == 1 {
		copy(factor, s.left[:])
		return factor
	}
	clear(factor)
	kernel.AddScaled(s.n, factor, s.left[:], share)
	return factor
}

// lay moves the factor from what is left to a material. One that gets nothing gets no plane, and so is not ranked.
func (s *Scratch) lay(material uint16) {
	if condition.AnyPositive(s.factor[:s.n]) {
		kernel.Transfer(s.n, batch.PlaneOf(material, &s.materials, &s.weights, s.n), s.left[:], s.factor[:])
	}
}
