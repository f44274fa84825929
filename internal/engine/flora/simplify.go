package flora

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/vector"
	"example.com/planetview/terrain"
)

// A simplified mesh has a tenth of its model's triangles, within these bounds.
const leastFarTriangles, mostFarTriangles = 48, 240

// simplify returns a model with fewer triangles and about the same outline, or nil if it has few enough. Trunks and
// stones get coarser. Leaves would vanish that way, so they get fewer and larger instead.
func simplify(model *terrain.Model, reach float64) *terrain.Model {
	wanted := min(max(len(model.Indices)/3/10, leastFarTriangles), mostFarTriangles)
	if len(model.Indices) <= 3*wanted || reach == 0 {
		return nil
	}
	solid, leaves := *model, *model
	solid.Indices, leaves.Indices = splitLeaves(model, reach/6)
	forLeaves := min(len(leaves.Indices)/3, wanted*2/3)

	// Each pass works on the last one's result, so only the first meets all of a large mesh.
	simpler := cluster(&solid, reach/64)
	for cell := reach / 48; len(simpler.Indices) > 3*(wanted-forLeaves); cell *= 1.2 {
		next := cluster(simpler, cell)
		if len(next.Indices) == 0 {
			break
		}
		simpler = next
	}
	appendLeaves(simpler, &leaves, forLeaves, reach/4)
	if len(simpler.Indices) == 0 {
		return nil
	}
	return simpler
}

// splitLeaves sorts a model's triangles by whether the connected piece that they belong to spans more than some metres.
func splitLeaves(model *terrain.Model, span float64) (solid, leaves []uint32) {
	links, first := make([]uint32, len(model.Positions)), map[[3]float32]uint32{}
	for k, p := range model.Positions {
		if _, ok := first[p]; !ok {
			first[p] = uint32(k)
		}
		links[k] = first[p]
	}
	piece := func(k uint32) uint32 {
		for ; links[k] != k; k = links[k] {
			links[k] = links[links[k]]
		}
		return k
	}
	for triangle := range slices.Chunk(model.Indices, 3) {
		joined := piece(triangle[0])
		links[piece(triangle[1])] = joined
		links[piece(triangle[2])] = joined
	}
	large := make([]bool, len(links))
	for k, p := range model.Positions {
		own := piece(uint32(k))
		large[own] = large[own] || vector.FromFloat32(p).Sub(vector.FromFloat32(model.Positions[own])).Len() > span
	}
	for triangle := range slices.Chunk(model.Indices, 3) {
		if large[piece(triangle[0])] {
			solid = append(solid, triangle...)
		} else {
			leaves = append(leaves, triangle...)
		}
	}
	return solid, leaves
}

// appendLeaves adds so many triangles, spread as the leaves are and of the same area in all, but no larger than a radius.
func appendLeaves(dst, leaves *terrain.Model, count int, largest float64) {
	corners := func(triangle []uint32) (a, ab, ac vec) {
		a = vector.FromFloat32(leaves.Positions[triangle[0]])
		return a, vector.FromFloat32(leaves.Positions[triangle[1]]).Sub(a), vector.FromFloat32(leaves.Positions[triangle[2]]).Sub(a)
	}
	share := 0.0
	for triangle := range slices.Chunk(leaves.Indices, 3) {
		_, ab, ac := corners(triangle)
		share += ab.Cross(ac).Len() / 2 / float64(count)
	}
	radius, owed := min(math.Sqrt(share*4/(3*math.Sqrt(3))), largest), share/2
	for triangle := range slices.Chunk(leaves.Indices, 3) {
		a, ab, ac := corners(triangle)
		normal := ab.Cross(ac)
		if owed += normal.Len() / 2; owed <= share {
			continue
		}
		owed -= share
		middle, along, across := a.Add(ab.Add(ac).Scale(1.0/3)), ab.Unit(), normal.Cross(ab).Unit()
		for k, corner := range triangle {
			sin, cos := math.Sincos(2 * math.Pi / 3 * float64(k))
			dst.Indices = append(dst.Indices, uint32(len(dst.Positions)))
			dst.Positions = append(dst.Positions, vector.ToFloat32(middle.Add(along.Scale(radius*cos)).Add(across.Scale(radius*sin))))
			dst.Normals, dst.Colors = append(dst.Normals, leaves.Normals[corner]), append(dst.Colors, leaves.Colors[corner])
		}
	}
}

// cluster merges the vertices in each cube of a grid, and keeps the triangles that still have three corners. Of a
// cube's vertices the outermost stays, since their mean would shrink the outline.
func cluster(model *terrain.Model, cell float64) *terrain.Model {
	var middle vec
	for _, k := range model.Indices {
		middle = middle.Add(vector.FromFloat32(model.Positions[k]).Scale(1 / float64(len(model.Indices))))
	}
	type group struct {
		outermost uint32
		normal    vec
		color     [4]int
		size      int
	}
	var groups []group
	byCube, groupOf := map[vec]uint32{}, make([]uint32, len(model.Positions))
	for _, k := range model.Indices {
		p := vector.FromFloat32(model.Positions[k])
		cube := vec{X: math.Floor(p.X / cell), Y: math.Floor(p.Y / cell), Z: math.Floor(p.Z / cell)}
		number, ok := byCube[cube]
		if !ok {
			number = uint32(len(groups))
			byCube[cube], groups = number, append(groups, group{outermost: k})
		}
		g := &groups[number]
		if p.Sub(middle).Len() > vector.FromFloat32(model.Positions[g.outermost]).Sub(middle).Len() {
			g.outermost = k
		}
		for c, value := range model.Colors[k] {
			g.color[c] += int(value)
		}
		g.normal, g.size, groupOf[k] = g.normal.Add(vector.FromFloat32(model.Normals[k])), g.size+1, number
	}

	out, kept, vertexOf := &terrain.Model{}, map[[3]uint32]bool{}, map[uint32]uint32{}
	for triangle := range slices.Chunk(model.Indices, 3) {
		corners := [3]uint32{groupOf[triangle[0]], groupOf[triangle[1]], groupOf[triangle[2]]}
		key := corners
		if slices.Sort(key[:]); key[0] == key[1] || key[1] == key[2] || kept[key] {
			continue
		}
		kept[key] = true
		for _, number := range corners {
			if _, ok := vertexOf[number]; !ok {
				g := &groups[number]
				normal := g.normal.Add(vec{Y: 1e-6}).Unit() // the two sides of a sheet cancel
				vertexOf[number] = uint32(len(out.Positions))
				out.Positions = append(out.Positions, model.Positions[g.outermost])
				out.Normals = append(out.Normals, vector.ToFloat32(normal))
				out.Colors = append(out.Colors, [4]uint8{uint8(g.color[0] / g.size), uint8(g.color[1] / g.size), uint8(g.color[2] / g.size), uint8(g.color[3] / g.size)})
			}
			out.Indices = append(out.Indices, vertexOf[number])
		}
	}
	return out
}
