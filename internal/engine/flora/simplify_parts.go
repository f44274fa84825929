package flora

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// The far LOD keeps at least a sixth of a model's cutout triangles, within these bounds.
const minFarCutouts, maxFarCutouts = 96, 640

// partsBuilder makes a model from vertices of a source, which keep all their attributes but their positions.
type partsBuilder struct {
	source *terrain.Model
	model  terrain.Model
}

// add appends triangles of the source to the last part, or to a new one if their material is another. place moves a vertex.
func (b *partsBuilder) add(material *terrain.ModelMaterial, indices []uint32, place func(vertex uint32) [3]float32) {
	if len(indices) == 0 {
		return
	}
	from, to := b.source, &b.model
	if len(to.Parts) == 0 || to.Parts[len(to.Parts)-1].Material != *material {
		to.Parts = append(to.Parts, terrain.ModelPart{FirstIndex: len(to.Indices), Material: *material})
	}
	to.Parts[len(to.Parts)-1].IndexCount += len(indices)
	if to.TexCoords == nil {
		to.TexCoords = make([][][2]float32, len(from.TexCoords))
	}
	copies := map[uint32]uint32{}
	for _, k := range indices {
		if _, ok := copies[k]; !ok {
			copies[k] = uint32(len(to.Positions))
			to.Positions, to.Normals, to.Colors = append(to.Positions, place(k)), append(to.Normals, from.Normals[k]), append(to.Colors, from.Colors[k])
			for set := range from.TexCoords {
				to.TexCoords[set] = append(to.TexCoords[set], from.TexCoords[set][k])
			}
			if from.Tangents != nil {
				to.Tangents = append(to.Tangents, from.Tangents[k])
			}
			to.Tints = append(to.Tints, tintOf(from, k))
		}
		to.Indices = append(to.Indices, copies[k])
	}
}

func tintOf(model *terrain.Model, vertex uint32) [4]uint8 {
	if model.Tints == nil {
		return [4]uint8{255, 255, 255, 255}
	}
	return model.Tints[vertex]
}

func indicesOf(model *terrain.Model, part *terrain.ModelPart) []uint32 {
	return model.Indices[part.FirstIndex:][:part.IndexCount]
}

// snapToGrid returns the function that moves each vertex to the mean of those in its cube of a grid, cell metres wide.
func snapToGrid(model *terrain.Model, cell float64) func(vertex uint32) [3]float32 {
	type cluster struct {
		sum  vec
		size float64
	}
	byCube, clusterOf := map[vec]*cluster{}, make([]*cluster, len(model.Positions))
	for k, at := range model.Positions {
		p := vector.FromFloat32(at)
		cube := vec{X: math.Floor(p.X / cell), Y: math.Floor(p.Y / cell), Z: math.Floor(p.Z / cell)}
		if byCube[cube] == nil {
			byCube[cube] = new(cluster)
		}
		c := byCube[cube]
		c.sum, c.size, clusterOf[k] = c.sum.Add(p), c.size+1, c
	}
	return func(k uint32) [3]float32 { return vector.ToFloat32(clusterOf[k].sum.Scale(1 / clusterOf[k].size)) }
}

// survivors returns the triangles whose corners stay apart when they are moved.
func survivors(indices []uint32, place func(vertex uint32) [3]float32) (kept []uint32) {
	for triangle := range slices.Chunk(indices, 3) {
		if a, b, c := place(triangle[0]), place(triangle[1]), place(triangle[2]); a != b && b != c && c != a {
			kept = append(kept, triangle...)
		}
	}
	return kept
}

// middleWithParts simplifies by vertex clustering, but every vertex keeps its normal and texture coordinates, so that
// edges stay hard and textures stay. Components that would collapse, such as small leaves, are thinned instead. It
// returns nil if that saves little.
func middleWithParts(model *terrain.Model, radius float64) *terrain.Model {
	const leastWorthIt, thinning = 1000, 4
	if len(model.Indices) < 3*leastWorthIt {
		return nil
	}
	cell, b := radius/MiddleCells, partsBuilder{source: model}
	snap := snapToGrid(model, cell)
	for i := range model.Parts {
		part := &model.Parts[i]
		var large []uint32
		var small []card
		for _, c := range cardsOf(model, components(indicesOf(model, part), func(k uint32) [3]float32 { return model.Positions[k] })) {
			if c.radius > cell {
				large = append(large, c.indices...)
			} else {
				small = append(small, c)
			}
		}
		b.add(&part.Material, survivors(large, snap), snap)
		b.addThinned(&part.Material, small, 1.0/thinning)
	}
	if len(b.model.Indices) == 0 || len(b.model.Indices) > len(model.Indices)*3/4 {
		return nil
	}
	return &b.model
}

// card is a connected component, such as a leaf card, that is kept or dropped whole.
type card struct {
	indices      []uint32
	middle       vec
	radius, area float64
}

func cardsOf(model *terrain.Model, groups [][]uint32) []card {
	at := func(k uint32) vec { return vector.FromFloat32(model.Positions[k]) }
	cards := make([]card, len(groups))
	for i, indices := range groups {
		c := card{indices: indices}
		for _, k := range indices {
			c.middle = c.middle.Add(at(k).Scale(1 / float64(len(indices))))
		}
		for _, k := range indices {
			c.radius = max(c.radius, at(k).Sub(c.middle).Len())
		}
		for triangle := range slices.Chunk(indices, 3) {
			c.area += float64(at(triangle[1]).Sub(at(triangle[0])).Cross(at(triangle[2]).Sub(at(triangle[0]))).Len() / 2)
		}
		cards[i] = c
	}
	return cards
}

// addThinned adds a share of the cards, enlarged until they have the area of all (stochastic simplification). Each moves
// inward as it grows, so that a crown keeps its outline.
func (b *partsBuilder) addThinned(material *terrain.ModelMaterial, cards []card, share float64) {
	const golden, inward, mostGrowth = 0.6180339887498949, 0.4, 6
	var kept []card
	var area, keptArea float64
	var crown vec
	for i, c := range cards {
		area, crown = area+c.area, crown.Add(c.middle.Scale(1/float64(len(cards))))
		// The golden sequence spreads the choice evenly, and never falls in step with a pattern of crossed cards.
		if _, phase := math.Modf(float64(i) * golden); phase < share {
			kept, keptArea = append(kept, c), keptArea+c.area
		}
	}
	if keptArea == 0 {
		return
	}
	growth := min(math.Sqrt(area/keptArea), mostGrowth)
	for _, c := range kept {
		toCrown := crown.Sub(c.middle)
		middle := c.middle.Add(toCrown.Unit().Scale(min(inward*(growth-1)*c.radius, toCrown.Len()/2)))
		b.add(material, c.indices, func(k uint32) [3]float32 {
			return vector.ToFloat32(middle.Add(vector.FromFloat32(b.source.Positions[k]).Sub(c.middle).Scale(growth)))
		})
	}
}

// farWithParts returns the far LOD, or nil if the model is simple enough. What is opaque loses its textures to their mean
// colours and goes through simplify. Cutouts keep theirs: small ones are thinned, and large ones are clustered.
func farWithParts(model *terrain.Model, radius float64) *terrain.Model {
	if len(model.Indices) <= 3*minFarTriangles {
		return nil
	}
	opaque := terrain.Model{Positions: model.Positions, Normals: model.Normals, Colors: slices.Clone(model.Colors)}
	cutouts, cutoutTriangles := make([][]card, len(model.Parts)), 0
	for i := range model.Parts {
		var indices []uint32
		indices, cutouts[i] = splitCutouts(model, &model.Parts[i], opaque.Colors)
		opaque.Indices = append(opaque.Indices, indices...)
		cutoutTriangles += (model.Parts[i].IndexCount - len(indices)) / 3
	}

	b := partsBuilder{source: model}
	share := min(exact.Clamp(float64(cutoutTriangles)/6, minFarCutouts, maxFarCutouts)/float64(cutoutTriangles), 1)
	for i, cards := range cutouts {
		var large []uint32
		cards = slices.DeleteFunc(cards, func(c card) bool {
			if c.radius > radius/3 {
				large = append(large, c.indices...)
			}
			return c.radius > radius/3
		})
		place, wanted := func(k uint32) [3]float32 { return model.Positions[k] }, share*float64(len(large))
		for cell := radius / MiddleCells; float64(len(large)) > wanted && cell < radius/5; cell *= 1.4 {
			place = snapToGrid(model, cell)
			large = survivors(large, place)
		}
		b.add(&model.Parts[i].Material, large, place)
		// Grown cards of more than this size would hide the crown's shape, as a conifer's few long boughs do.
		largest, needed := radius/8, 0.0
		for _, c := range cards {
			needed += float64(c.radius*c.radius) / float64(largest*largest*float64(len(cards)))
		}
		b.addThinned(&model.Parts[i].Material, cards, exact.Clamp(min(needed, maxFarCutouts/float64(cutoutTriangles)), share, 1))
	}

	solid := *cmp.Or(simplify(&opaque, radius), &opaque)
	solid.Tints, solid.TexCoords = solid.Colors, slices.Repeat([][][2]float32{make([][2]float32, len(solid.Positions))}, len(model.TexCoords))
	if model.Tangents != nil {
		solid.Tangents = make([][4]float32, len(solid.Positions))
	}
	b.source = &solid
	b.add(plainMaterial(model), solid.Indices, func(k uint32) [3]float32 { return solid.Positions[k] })
	if len(b.model.Indices) == 0 || len(b.model.Indices) >= len(model.Indices) {
		return nil
	}
	return &b.model
}

// plainMaterial returns the material for a model's vertex colours: that of its largest part, white and without maps.
func plainMaterial(model *terrain.Model) *terrain.ModelMaterial {
	main := slices.MaxFunc(model.Parts, func(a, b terrain.ModelPart) int { return a.IndexCount - b.IndexCount }).Material
	plain := terrain.ModelMaterial{BaseColor: [4]float32{1, 1, 1, 1}, Roughness: main.Roughness, DoubleSided: true, Unlit: main.Unlit}
	if main.MetallicRoughnessMap.Texture == nil {
		plain.Metallic = main.Metallic
	}
	if main.EmissiveMap.Texture == nil && len(model.Parts) == 1 {
		plain.Emissive = main.Emissive
	}
	return &plain
}

// splitCutouts divides a part into the triangles of components that are opaque, and cards. It sets the colours of the
// vertices to the mean base colour of their triangles.
func splitCutouts(model *terrain.Model, part *terrain.ModelPart, colors [][4]uint8) (opaque []uint32, cards []card) {
	m := &part.Material
	if m.BaseColorMap.Texture == nil && m.AlphaMode == terrain.AlphaOpaque {
		return indicesOf(model, part), nil
	}
	type key struct {
		position [3]float32
		uv       [2]float32
	}
	texCoords := func(k uint32) (uv [2]float32) {
		if m.BaseColorMap.Texture != nil {
			uv = model.TexCoords[m.BaseColorMap.TexCoords][k]
		}
		return uv
	}
	sums := map[uint32][4]float64{} // of the linear texels round a vertex, and their number
	var cutouts [][]uint32
	for _, component := range components(indicesOf(model, part), func(k uint32) key { return key{model.Positions[k], texCoords(k)} }) {
		shown := 0.0
		for triangle := range slices.Chunk(component, 3) {
			sum := shownTexels(m, [3][2]float32{texCoords(triangle[0]), texCoords(triangle[1]), texCoords(triangle[2])}, tintOf(model, triangle[0])[3])
			shown += sum[3]
			for _, k := range triangle {
				was := sums[k]
				sums[k] = [4]float64{was[0] + sum[0], was[1] + sum[1], was[2] + sum[2], was[3] + sum[3]}
			}
		}
		if shown >= 0.95*probeRows*(probeRows+1)/2*float64(len(component)/3) {
			opaque = append(opaque, component...)
		} else {
			cutouts = append(cutouts, component)
		}
	}
	for k, sum := range sums {
		for c := range 3 {
			colors[k][c] = srgb.EncodeByte(sum[c] / sum[3] * float64(m.BaseColor[c]) * linearOf[tintOf(model, k)[c]])
		}
	}
	return opaque, cardsOf(model, cutouts)
}

// probeRows is the side of the triangular grid on which a triangle's texture is sampled.
const probeRows = 4

var linearOf = func() (table [256]float64) {
	for code := range table {
		table[code] = srgb.DecodeByte(uint8(code))
	}
	return table
}()

// shownTexels returns the summed linear colour of the samples of a triangle that are not cut away, and their number.
func shownTexels(m *terrain.ModelMaterial, uv [3][2]float32, tintAlpha uint8) (sum [4]float64) {
	for i := range probeRows {
		for j := range probeRows - i {
			s, t := float32((float32(i)+1.0/3)/probeRows), float32((float32(j)+1.0/3)/probeRows)
			at := func(c int) float32 { return uv[0][c] + float32(s*(uv[1][c]-uv[0][c])) + float32(t*(uv[2][c]-uv[0][c])) }
			if texel := m.BaseColorMap.Texel([2]float32{at(0), at(1)}); float32(texel[3])*float32(tintAlpha)*m.BaseColor[3] >= 255*255*m.AlphaCutoff {
				sum = [4]float64{sum[0] + linearOf[texel[0]], sum[1] + linearOf[texel[1]], sum[2] + linearOf[texel[2]], sum[3] + 1}
			}
		}
	}
	return sum
}
