package flora

import (
	"math"
	"slices"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// A simplified mesh has a tenth of its model's triangles, within these bounds.
const minFarTriangles, maxFarTriangles = 48, 240

// simplify returns a model with fewer triangles and about the same silhouette, or nil if it has few enough. radius is
// the model's. Trunks and stones are simplified by vertex clustering. Leaves would vanish that way, so they are
// replaced by fewer, larger triangles.
func simplify(model *terrain.Model, radius float64) *terrain.Model {
	wanted := min(max(len(model.Indices)/3/10, minFarTriangles), maxFarTriangles)
	if len(model.Indices) <= 3*wanted || radius == 0 {
		return nil
	}
	solid, leaves := *model, *model
	solid.Indices, leaves.Indices = splitLeaves(model, radius/6)
	forLeaves := min(len(leaves.Indices)/3, wanted*2/3)

	// Each pass works on the last one's result, so only the first meets all of a large mesh.
	simpler := clusterVertices(&solid, radius/64)
	for cell := radius / 48; len(simpler.Indices) > 3*(wanted-forLeaves); cell *= 1.2 {
		next := clusterVertices(simpler, cell)
		if len(next.Indices) == 0 {
			break
		}
		simpler = next
	}
	appendLeaves(simpler, &leaves, forLeaves, radius/4)
	if len(simpler.Indices) == 0 {
		return nil
	}
	return simpler
}

// splitLeaves divides a model's triangles: those of connected components that extend more than span metres are solid,
// and the rest are leaves.
func splitLeaves(model *terrain.Model, span float64) (solid, leaves []uint32) {
	for _, component := range components(model.Indices, func(k uint32) [3]float32 { return model.Positions[k] }) {
		first := vector.FromFloat32(model.Positions[component[0]])
		if slices.ContainsFunc(component, func(k uint32) bool { return vector.FromFloat32(model.Positions[k]).Sub(first).Len() > span }) {
			solid = append(solid, component...)
		} else {
			leaves = append(leaves, component...)
		}
	}
	return solid, leaves
}

// components groups triangles into connected components, by union-find. Vertices with the same key count as one.
func components[K comparable](indices []uint32, keyOf func(vertex uint32) K) (groups [][]uint32) {
	var parents []int
	root := func(k int) int {
		for ; parents[k] != k; k = parents[k] {
			parents[k] = parents[parents[k]]
		}
		return k
	}
	byKey, nodes := map[K]int{}, make([]int, len(indices))
	for i, vertex := range indices {
		node, known := byKey[keyOf(vertex)]
		if !known {
			node = len(parents)
			byKey[keyOf(vertex)], parents = node, append(parents, node)
		}
		nodes[i] = node
		parents[root(node)] = root(nodes[i-i%3])
	}
	groupOf := map[int]int{}
	for i := 0; i < len(indices); i += 3 {
		group, known := groupOf[root(nodes[i])]
		if !known {
			group = len(groups)
			groupOf[root(nodes[i])], groups = group, append(groups, nil)
		}
		groups[group] = append(groups[group], indices[i:i+3]...)
	}
	return groups
}

// appendLeaves adds count equilateral triangles, sampled from the leaves by area. Their total area is that of the
// leaves, unless maxRadius limits their size.
func appendLeaves(dst, leaves *terrain.Model, count int, maxRadius float64) {
	corners := func(triangle []uint32) (a, ab, ac vec) {
		a = vector.FromFloat32(leaves.Positions[triangle[0]])
		return a, vector.FromFloat32(leaves.Positions[triangle[1]]).Sub(a), vector.FromFloat32(leaves.Positions[triangle[2]]).Sub(a)
	}
	areaPerLeaf := 0.0
	for triangle := range slices.Chunk(leaves.Indices, 3) {
		_, ab, ac := corners(triangle)
		areaPerLeaf += ab.Cross(ac).Len() / 2 / float64(count)
	}
	radius, accumulated := min(math.Sqrt(areaPerLeaf*4/(3*math.Sqrt(3))), maxRadius), areaPerLeaf/2
	for triangle := range slices.Chunk(leaves.Indices, 3) {
		a, ab, ac := corners(triangle)
		normal := ab.Cross(ac)
		if accumulated += normal.Len() / 2; accumulated <= areaPerLeaf {
			continue
		}
		accumulated -= areaPerLeaf
		middle, along, across := a.Add(ab.Add(ac).Scale(1.0/3)), ab.Unit(), normal.Cross(ab).Unit()
		for k, corner := range triangle {
			sin, cos := math.Sincos(2 * math.Pi / 3 * float64(k))
			dst.Indices = append(dst.Indices, uint32(len(dst.Positions)))
			dst.Positions = append(dst.Positions, vector.ToFloat32(middle.Add(along.Scale(radius*cos)).Add(across.Scale(radius*sin))))
			dst.Normals, dst.Colors = append(dst.Normals, leaves.Normals[corner]), append(dst.Colors, leaves.Colors[corner])
		}
	}
}

// clusterVertices simplifies by vertex clustering: it merges the vertices in each cube of a grid, cell metres wide, and
// drops degenerate triangles. A cube keeps its outermost vertex, since the mean would shrink the silhouette.
func clusterVertices(model *terrain.Model, cell float64) *terrain.Model {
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
