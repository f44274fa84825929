package export

import (
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/engine/watermesh"
	"example.com/planetview/terrain"
)

// waterSurface is the ocean, the lakes and the rivers over a surface.
type waterSurface struct {
	vertices []watermesh.Vertex
	indices  []uint16
	// depth is that of the water at each post, and is 0 or less on dry ground. fresh marks a lake or a river.
	depth [chunkVertices]float32
	fresh [chunkVertices]bool
}

// newWaterSurface returns nil if all is dry. Unless everyPost is set, it leaves out the rivers that are narrower than the posts
// are apart, and gives the sea fewer vertices.
func newWaterSurface(s *surface, settings *terrain.Planet, everyPost bool) *waterSurface {
	sea, lowest := shapes.SeaLevel(settings), slices.Min(s.heights[:])
	w, levels := new(waterSurface), make([]float64, chunkVertices)
	for k, height := range s.heights {
		if levels[k] = sea; s.widened[k] && !everyPost { // near the coast such a channel's bed lies under the sea
			levels[k] = min(sea, height)
		}
		w.depth[k] = float32(max(levels[k]-height, -1e4))
	}
	if lowest < sea {
		triangles, heights := s.onWorld, s.heights[:]
		if !everyPost && len(triangles) == len(allTriangles) {
			triangles, heights, levels = s.coarseSea(sea), slices.Repeat([]float64{math.Inf(-1)}, chunkVertices), slices.Repeat([]float64{sea}, chunkVertices)
		}
		w.vertices, w.indices = watermesh.Build(triangles, heights, levels, math.Inf(-1))
	}
	for k, level := range s.water {
		if levels[k] = level; s.widened[k] && !everyPost {
			levels[k] = math.NaN()
		}
	}
	vertices, indices := watermesh.Build(s.onWorld, s.heights[:], levels, shapes.HighestSea(settings))
	for _, index := range indices {
		w.indices = append(w.indices, index+uint16(len(w.vertices)))
	}
	for _, v := range vertices {
		v.Level = max(v.Level, lowest) // a shore may have the level of other water, far below
		if w.vertices = append(w.vertices, v); w.depth[v.Post] <= 0 || v.Level > sea {
			w.depth[v.Post], w.fresh[v.Post] = float32(v.Level-s.heights[v.Post]), true
		}
	}
	if w.indices == nil {
		return nil
	}
	return w
}

// coarseSea returns triangles that cover the posts under the sea. They are as large as keeps them close to the world's curve and
// mostly clear of the floor, and run on under a coast for at most three cells.
func (s *surface) coarseSea(sea float64) (indices []uint16) {
	var depth, wet float64
	for _, height := range s.heights {
		if height < sea {
			depth, wet = depth+sea-height, wet+1
		}
	}
	spacing, curvature, stride := s.id.spacing(s.shape), math.Abs(shapes.Of(s.shape).Curvature().East), 1
	for _, wider := range []int{3, 7, 9, 21} {
		width := float64(wider) * spacing
		if sag := width * width * curvature / 4; sag < min(depth/wet/8, spacing/50) && (wider == 3 || wet == chunkVertices) {
			stride = wider
		}
	}
	for cell := range slices.Chunk(gridTriangles(stride), 6) {
		for row := range stride + 1 {
			if slices.Min(s.heights[int(cell[0])+row*terrain.ChunkPosts:][:stride+1]) < sea {
				indices = append(indices, cell...)
				break
			}
		}
	}
	return indices
}

// waterOptics is how a biome's water looks from above. It follows shaders/underwater.glsl.
type waterOptics struct {
	deep       rgb // the colour where the bed does not show
	extinction rgb // per metre of depth, there and back
}

func newWaterOptics(color [3]float64) waterOptics {
	tint := srgb.DecodeColor(color)
	strongest, sky := max(slices.Max(tint[:]), 1e-3), [3]float64{0.006, 0.016, 0.04} // as the surface reflects it
	var deep, extinction [3]float64
	for c, value := range tint {
		deep[c] = 0.5*value*(0.1+0.9*math.Sqrt(value/strongest)) + sky[c]
		extinction[c] = 2.2 * (0.035 - 0.11*math.Log(max(value, 1e-3)/strongest))
	}
	return waterOptics{rgbOf(deep), rgbOf(extinction)}
}

// freshTurbidity multiplies the extinction of lakes and rivers, which carry silt, so that a shallow stream reads as water.
const freshTurbidity = 12

// overBed returns the colour of water over a bed, at an optical depth above 0, by the law of Beer and Lambert.
func overBed(bed, deep, opticalDepth float32) float32 {
	const wetBed = 0.65
	x := opticalDepth
	transmittance := 1 / (1 + x*(1+x*(0.5+x/6))) // exp(−x), by its series
	return deep + (wetBed*bed-deep)*transmittance
}

// waterMaterial is glossy and opaque: its colour already holds the bed that shows through it.
func waterMaterial() *gltf.Material {
	return &gltf.Material{Name: "Water", PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: new(0.0), RoughnessFactor: new(0.3)}}
}
