package brush

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// sharedGrid is where the grid of a filter with filter.shared is centred. Neighbouring filters of one spacing have the
// same, so they read the same tiles of points. Each then resumes from the checkpoint that the last one left, and does
// not evaluate the whole pile again.
type sharedGrid struct {
	at    terrain.Place
	frame shapes.Frame
}

func newSharedGrid(shape *terrain.Shape, at terrain.Place) *sharedGrid {
	return &sharedGrid{at, shapes.NewFrame(shape, at)}
}

// sharedGridFor centres a grid on the chunk that holds a point: one that is up to about 2,000 samples wide, and small
// enough beside the world to be nearly flat.
func sharedGridFor(shape *terrain.Shape, point terrain.Vec, spacing float64) *sharedGrid {
	const samplesPerCell, widest = 32, 0.3 // the second is a fraction of the radius
	c, _, _ := shape.Locate(point, shapes.LevelFor(shape, min(samplesPerCell*spacing, widest*shape.Radius()/terrain.ChunkCells)))
	return newSharedGrid(shape, shape.Place(shape.PostPoint(c, terrain.ChunkPosts/2, terrain.ChunkPosts/2)))
}

// filterSpacing returns the metres between a filter's samples. A shared filter that names none takes a level's spacing,
// or a power of two times the coarsest, so that its neighbours of about its size take the same.
func (f *footprint) filterSpacing(settings *brushes.Filter, shape *terrain.Shape) float64 {
	spacing := f.extent(shape, &f.frame).Spacing(settings, shape)
	if !settings.Shared || settings.Spacing != nil {
		return spacing
	}
	shared := shape.Spacing(shape.MaxLevel())
	for shared < spacing {
		shared *= 2
	}
	return shared
}

// SharesGrid reports whether it is a filter with filter.shared.
func (p *Primitive) SharesGrid() bool { return p.extras.grid != nil }

// gridFrame returns the frame on which a filter's grid is laid.
func (p *Primitive) gridFrame() *shapes.Frame {
	if p.SharesGrid() {
		return &p.extras.grid.frame
	}
	return &p.frame
}
