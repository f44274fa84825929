package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

const postCount = terrain.ChunkPosts * terrain.ChunkPosts

//export pv_posts_build
func pv_posts_build(snapshot C.pv_snapshot, chunk C.pv_chunk, posts *C.pv_posts, report *C.pv_error) C.pv_status {
	return buildPosts(snapshot, chunk, posts, report, (*ground.Snapshot).Posts)
}

func buildPosts(snapshot C.pv_snapshot, chunk C.pv_chunk, posts *C.pv_posts, report *C.pv_error, build func(*ground.Snapshot, terrain.ChunkID) *ground.Posts) C.pv_status {
	return snapshots.use(snapshot.id, report, notNull("posts", posts), func(s *ground.Snapshot) error {
		c, err := goChunk(s.Shape(), chunk, s.Shape().MaxLevel())
		if err == nil {
			posts.id = postsHandles.add(build(s, c))
		}
		return err
	})
}

//export pv_posts_close
func pv_posts_close(posts C.pv_posts) { postsHandles.remove(posts.id) }

//export pv_posts_describe
func pv_posts_describe(posts C.pv_posts, info *C.pv_posts_info, report *C.pv_error) C.pv_status {
	return postsHandles.use(posts.id, report, notNull("info", info), func(p *ground.Posts) error {
		low, high := p.HeightRange()
		*info = C.pv_posts_info{
			chunk: cChunk(p.Chunk()), origin: cVec(p.Origin()), spacing: C.double(p.Spacing()),
			low: C.double(low), high: C.double(high), revision: C.uint64_t(p.Revision()), bytes: C.size_t(p.Bytes()),
			paint_pairs: C.uint32_t(p.PaintPairs()), has_holes: C.bool(p.HasHoles()), has_water: C.bool(p.HasWater()),
		}
		return nil
	})
}

//export pv_posts_copy
func pv_posts_copy(posts C.pv_posts, planes *C.const_planes, report *C.pv_error) C.pv_status {
	return postsHandles.use(posts.id, report, notNull("planes", planes), func(p *ground.Posts) error {
		if planes.heights != nil {
			p.CopyHeights(viewAs[float64](planes.heights, postCount))
		}
		if planes.paint != nil {
			p.CopyPaint(viewAs[ground.Paint](planes.paint, postCount))
		}
		if planes.colors != nil {
			p.CopyColors(viewAs[[4]uint8](planes.colors, postCount))
		}
		if planes.holes != nil {
			p.CopyHoles(viewAs[bool](planes.holes, postCount))
		}
		if planes.water != nil {
			copyWater(p, viewAs[float64](planes.water, postCount))
		}
		if planes.classes != nil {
			p.CopyClasses(viewAs[uint8](planes.classes, terrain.ChunkCells*terrain.ChunkCells))
		}
		return nil
	})
}

func copyWater(p *ground.Posts, levels []float64) {
	for k := range levels {
		levels[k] = math.NaN()
		if level, ok := p.Water(k%terrain.ChunkPosts, k/terrain.ChunkPosts); ok {
			levels[k] = level
		}
	}
}

//export pv_posts_mesh
func pv_posts_mesh(posts C.pv_posts, mesh *C.pv_mesh, report *C.pv_error) C.pv_status {
	return postsHandles.use(posts.id, report, notNull("mesh", mesh), func(p *ground.Posts) error {
		p.CopyGeometry(viewAs[[3]float32](&mesh.positions, postCount), viewAs[[3]float32](&mesh.normals, postCount))
		p.CopyColors(viewAs[[4]uint8](&mesh.colors, postCount))
		indices := viewAs[uint16](&mesh.indices, len(mesh.indices))
		mesh.origin, mesh.index_count = cVec(p.Origin()), C.uint32_t(copy(indices, p.AppendIndices(indices[:0])))
		return nil
	})
}

//export pv_posts_rim
func pv_posts_rim(posts C.pv_posts, vertices **C.pv_rim_vertex, count *C.size_t, report *C.pv_error) C.pv_status {
	return postsHandles.use(posts.id, report, cmp.Or(notNull("vertices", vertices), notNull("count", count)), func(p *ground.Posts) error {
		m, rim := p.Mesh(), p.Triangles().Rim
		list := allocate[C.pv_rim_vertex](len(rim))
		for k, index := range rim {
			copy(viewAs[float32](&list[k].position, 3), m.Positions[index][:])
			copy(viewAs[float32](&list[k].normal, 3), m.Normals[index][:])
			copy(viewAs[uint8](&list[k].color, 4), m.Colors[index][:])
		}
		returnList(list, vertices, count)
		return nil
	})
}
