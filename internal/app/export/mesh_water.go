package export

import (
	"context"

	"github.com/qmuntal/gltf"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// weldWater returns the ocean, the lakes and the rivers of some chunks, coloured by their depth. It may have no triangles.
func (p *meshPlan) weldWater(ctx context.Context, chunks []terrain.ChunkID) (*weldedMesh, error) {
	const sheets = 2 // a lake may lie over ground that is below the sea
	baker := newTextureBaker(p.snapshot)
	m, err := p.weld(ctx, chunks, sheets*chunkVertices*int64(len(chunks)), sheets*chunkIndices*int64(len(chunks)), func(c terrain.ChunkID) *chunkMesh {
		s, part := surfaceOf(p.snapshot.PostsWithCover(c)), new(chunkMesh)
		water := newWaterSurface(s, p.snapshot.Settings(), true)
		if water == nil {
			return part
		}
		if part.indices = water.indices; p.region != nil {
			part.keepTriangles(len(water.vertices), 1, func(k int) bool {
				return p.region.contains(s.points[water.vertices[k].Post], longestEdge*s.id.spacing(s.shape))
			})
		}
		deep, optical := baker.waterPlanes(s, water)
		part.addUsed(len(water.vertices), func(k int) {
			post := water.vertices[k].Post
			point, color := s.points[post], baker.color(s.cover[post], s.colors[post])
			for c, bed := range color {
				color[c] = srgb.EncodeByte(float64(overBed(float32(srgb.DecodeByte(bed)), deep[post].channels()[c], max(optical[post].channels()[c], 0))))
			}
			position := s.shape.Lift(point, water.vertices[k].Level)
			// Two sheets may have a vertex over one point, so these are welded by their positions.
			part.add(meshVertex{position: position, normal: s.shape.Up(point).Unit(), display: color}, p.origin,
				float64(post%terrain.ChunkPosts), float64(post/terrain.ChunkPosts), position)
		})
		return part
	})
	if err == nil {
		m.displayName, m.paintedName = gltf.COLOR_0, ""
	}
	return m, err
}
