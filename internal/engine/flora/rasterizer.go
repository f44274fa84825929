package flora

import (
	"math"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// fragment is the nearest surface at a texel.
type fragment struct {
	covered, back bool
	depth         float64 // greater is nearer
	part          int
	corners       [3]uint32
	weights       [3]float32 // barycentric
	texel         [4]uint8   // of the base colour map
}

// rasterizer draws small orthographic pictures of models, with a depth buffer and one sample a texel.
type rasterizer struct {
	size      int
	fragments []fragment
	projected []vec
}

// draw replaces the picture with one of the part of a model that is above the ground. The picture spans −1..1 in a point's
// dot products with the first two axes, measured from center; the third gives its depth.
func (r *rasterizer) draw(m *terrain.Model, center vec, axes [3]vec) {
	clear(r.fragments)
	r.projected = r.projected[:0]
	half := float64(r.size) / 2
	for _, at := range m.Positions {
		p := vector.FromFloat32(at).Sub(center)
		r.projected = append(r.projected, vec{X: half*(p.Dot(axes[0])+1) - 0.5, Y: half*(p.Dot(axes[1])+1) - 0.5, Z: p.Dot(axes[2])})
	}
	parts := PartsOf(m)
	for k := range parts {
		for indices := indicesOf(m, &parts[k]); len(indices) >= 3; indices = indices[3:] {
			r.triangle(m, &parts[k].Material, fragment{covered: true, part: k, corners: [3]uint32(indices)})
		}
	}
}

// triangle draws the triangle of f's corners.
func (r *rasterizer) triangle(m *terrain.Model, material *terrain.ModelMaterial, f fragment) {
	i, j, k := f.corners[0], f.corners[1], f.corners[2]
	a := r.projected[i]
	ab, ac := r.projected[j].Sub(a), r.projected[k].Sub(a)
	area := ab.X*ac.Y - ab.Y*ac.X
	if f.back = area < 0; !(math.Abs(area) > 1e-12) || f.back && !material.DoubleSided {
		return
	}
	left, right := max(int(math.Ceil(a.X+min(0, ab.X, ac.X))), 0), min(int(a.X+max(0, ab.X, ac.X)), r.size-1)
	bottom, top := max(int(math.Ceil(a.Y+min(0, ab.Y, ac.Y))), 0), min(int(a.Y+max(0, ab.Y, ac.Y)), r.size-1)
	base, perArea := &material.BaseColorMap, 1/area
	for y := bottom; y <= top; y++ {
		for x := left; x <= right; x++ {
			dx, dy := float64(x)-a.X, float64(y)-a.Y
			s, t := (dx*ac.Y-dy*ac.X)*perArea, (dy*ab.X-dx*ab.Y)*perArea
			if s < 0 || t < 0 || s+t > 1 {
				continue
			}
			nearest, w := &r.fragments[y*r.size+x], [3]float32{float32(1 - s - t), float32(s), float32(t)}
			f.depth, f.weights = a.Z+s*ab.Z+t*ac.Z, w
			if nearest.covered && f.depth <= nearest.depth || w[0]*m.Positions[i][1]+w[1]*m.Positions[j][1]+w[2]*m.Positions[k][1] < -1e-3 {
				continue
			}
			var uv [2]float32
			if base.Texture != nil {
				set := m.TexCoords[base.TexCoords]
				uv = [2]float32{w[0]*set[i][0] + w[1]*set[j][0] + w[2]*set[k][0], w[0]*set[i][1] + w[1]*set[j][1] + w[2]*set[k][1]}
			}
			if f.texel = base.Texel(uv); float32(f.texel[3])*float32(tintOf(m, i)[3])*material.BaseColor[3] >= 255*255*material.AlphaCutoff {
				*nearest = f
			}
		}
	}
}

// shade returns a fragment's linear base colour, and the unit normal of its triangle's front.
func (f *fragment) shade(m *terrain.Model, material *terrain.ModelMaterial) (linear [3]float64, normal vec) {
	colors := VertexColors(m)
	for k, vertex := range f.corners {
		weight, own := float64(f.weights[k]), [4]uint8{255, 255, 255, 255}
		if normal = normal.Add(vector.FromFloat32(m.Normals[vertex]).Scale(weight)); colors != nil {
			own = colors[vertex]
		}
		for c := range linear {
			linear[c] += weight * linearOf[own[c]] * linearOf[f.texel[c]] * float64(material.BaseColor[c])
		}
	}
	return linear, normal.Unit()
}
