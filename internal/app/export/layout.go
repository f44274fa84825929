package export

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
)

const (
	maxPixels   = raster.MaxPixels
	maxMapWidth = 1 << 18 // pixels across all the tiles
	maxTiles    = 256     // along a side
)

// MapOptions are the projection, size and tiling of Heightmap and Maps.
type MapOptions struct {
	Job
	// Projection is Equirect if left out, or Region where the world or another option calls for one.
	Projection Projection
	// Size is the width of the whole map in pixels, or 0 for a default. An Engine takes the nearest that it can.
	Size int
	// At and Extent are the centre and width of a region. Left out on a ring or disc, it covers the world.
	At     *terrain.Place
	Extent float64
	Engine Engine
	// Tiles cuts a region into columns × rows files that share their border pixels.
	Tiles [2]int
	// SideBySide makes the tiles share no pixels, for importers that lay them edge to edge.
	SideBySide bool
	// Level is the level of detail. Nil is the finest, or with drainage the coarsest whose posts are no farther apart
	// than the pixels.
	Level *int
	// HeightRange fixes the heights that a heightmap's codes 0 and 65535 stand for.
	HeightRange *[2]float64
	// NoFoliage leaves the foliage out of a region's maps.
	NoFoliage bool
}

// layout is MapOptions checked, with every default filled in.
type layout struct {
	MapOptions
	snapshot *ground.Snapshot
	region   *squareRegion // nil in other projections
	level    int
	grids    []grid
	parts    []imagePart
	notes    []string
}

// imagePart is the rectangle of a grid that goes into one file: a tile of a region, a cube's face, or the whole grid.
type imagePart struct {
	grid   int
	pixels image.Rectangle
	tile   [2]int // column and row, from the north-west
	suffix string // of the file's name
}

func newLayout(snapshot *ground.Snapshot, o MapOptions) (*layout, error) {
	l := &layout{MapOptions: o, snapshot: snapshot}
	for _, step := range []func() error{l.pickProjection, l.pickSize, l.makeGrids, l.pickLevel} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	l.cutParts()
	return l, nil
}

func (l *layout) pickProjection() error {
	geometry := shapes.Of(l.snapshot.Shape())
	geographic, unrolls := geometry.Axes().Geographic(), geometry.Wraps() && geometry.Curvature().Developable()
	regional := l.At != nil || l.Extent != 0 || l.Engine != "" || l.Tiles != [2]int{}
	if l.Projection == "" {
		l.Projection = Equirect
		if regional || !geographic {
			l.Projection = Region
		}
	}
	switch {
	case l.SideBySide && l.Tiles == [2]int{}:
		return badOption("--side-by-side is for a region that --tiles cuts")
	case !slices.Contains([]Projection{Equirect, Cubemap, Region, Band}, l.Projection):
		return badOption("no projection %q: choose equirect, cubemap, region or band", l.Projection)
	case l.Engine != "" && l.Engine.Sizes() == nil:
		return badOption("no engine %q: choose unreal, unity or godot", l.Engine)
	case l.Projection == Region:
	case regional:
		return badOption("--at, --extent, --engine and --tiles are for the region projection, not %s", l.Projection)
	case l.Projection == Band && !unrolls:
		return badOption("the band projection is for rings")
	case l.Projection != Band && !geographic:
		return badOption("%s is for spheres: rings and discs export as a region", l.Projection)
	}
	return nil
}

func (l *layout) pickSize() error {
	if l.Tiles == [2]int{} {
		l.Tiles = [2]int{1, 1}
	}
	if min(l.Tiles[0], l.Tiles[1]) < 1 || max(l.Tiles[0], l.Tiles[1]) > maxTiles {
		return badOption("tiles must be from 1 to %d along a side, not %d × %d", maxTiles, l.Tiles[0], l.Tiles[1])
	}
	asked := l.Size
	l.Size = cmp.Or(asked, map[Projection]int{Equirect: 2048, Cubemap: 1024, Region: 1025, Band: 4096}[l.Projection])
	if asked == 0 && l.SideBySide {
		l.Size-- // so that it halves
	}
	if l.Size < 2 {
		return badOption("the size must be at least 2, not %d", l.Size)
	}
	if err := l.checkLimits(); err != nil {
		return err
	}
	if l.Engine != "" {
		var err error
		if l.Size, err = l.Engine.Fit(l.Size, l.Tiles, l.SideBySide); err != nil {
			return err
		}
		if asked != 0 && asked != l.Size {
			l.notes = append(l.notes, fmt.Sprintf("The size is %d, the nearest to %d that suits %s.", l.Size, asked, l.Engine))
		}
		if l.Engine.TakesTilesSideBySide() && !l.SideBySide && l.Tiles != [2]int{1, 1} {
			l.notes = append(l.notes, fmt.Sprintf("Warning: these tiles share their borders, so %s would double a row at each seam: add --side-by-side.", l.Engine.importer()))
		}
	}
	switch {
	case l.Projection == Equirect && l.Size%2 == 1:
		return badOption("an equirect is half as high as it is wide, so its size must be even, not %d", l.Size)
	case l.Size-l.sharedPixels() < max(l.Tiles[0], l.Tiles[1]):
		return badOption("a size of %d is too small to cut into %d × %d tiles", l.Size, l.Tiles[0], l.Tiles[1])
	}
	return nil
}

// sharedPixels is how many columns, or rows, neighbouring tiles have in common.
func (l *layout) sharedPixels() int {
	if l.SideBySide {
		return 0
	}
	return 1
}

func (l *layout) checkLimits() error {
	shared := l.sharedPixels()
	width, height := (l.Size-shared-1)/l.Tiles[0]+1+shared, (l.Size-shared-1)/l.Tiles[1]+1+shared // of the largest tile
	switch l.Projection {
	case Equirect:
		height = l.Size / 2
	case Band:
		height = bandRows(l.snapshot.Shape(), min(l.Size, maxPixels))
	case Cubemap, Region:
	}
	if err := raster.CheckSize(width, height); err != nil {
		return err
	}
	if l.Size > maxMapWidth {
		return fmt.Errorf("a size of %d is past the limit of %d pixels across", l.Size, maxMapWidth)
	}
	return nil
}

func (l *layout) makeGrids() (err error) {
	switch shape := l.snapshot.Shape(); l.Projection {
	case Equirect:
		l.grids = []grid{equirectGrid(shape, l.Size)}
	case Cubemap:
		l.grids = cubeGrids(shape, l.Size)
	case Band:
		l.grids = []grid{bandGrid(shape, l.Size)}
	case Region:
		if l.region, err = newSquareRegion(shape, l.At, l.Extent); err == nil {
			l.grids = []grid{regionGrid(shape, l.region, l.Size)}
		}
	}
	return err
}

func (l *layout) pickLevel() error {
	shape, geo := l.snapshot.Shape(), l.grids[0].geo
	switch pixel := min(geo.PixelWidth, geo.PixelHeight); {
	case l.Level != nil:
		l.level = *l.Level
	case l.snapshot.Settings().Drainage == nil:
		l.level = shape.MaxLevel()
	case geo.Projection == raster.Geographic:
		l.level = levelFor(shape, pixel*exact.Degree*shape.Radius())
	default:
		l.level = levelFor(shape, pixel)
	}
	return checkLevel(shape, l.level)
}

func (l *layout) cutParts() {
	columns, rows, shared := l.Tiles[0], l.Tiles[1], l.sharedPixels()
	for i, g := range l.grids {
		width, height := g.width-shared, g.height-shared
		for k := range columns * rows {
			x, y := k%columns, k/columns
			s := imagePart{grid: i, tile: [2]int{x, y}, pixels: image.Rect(
				x*width/columns, y*height/rows, (x+1)*width/columns+shared, (y+1)*height/rows+shared)}
			if g.face != "" {
				s.suffix = "_" + g.face
			} else if columns*rows > 1 {
				s.suffix = fmt.Sprintf("_x%d_y%d", x, y)
			}
			l.parts = append(l.parts, s)
		}
	}
}

// pixels counts those of every grid.
func (l *layout) pixels() int { return len(l.grids) * l.grids[0].width * l.grids[0].height }

func (l *layout) georeference(s imagePart) raster.Georeference {
	geo := l.grids[s.grid].geo
	geo.Left += float64(s.pixels.Min.X) * geo.PixelWidth
	geo.Top -= float64(s.pixels.Min.Y) * geo.PixelHeight
	return geo
}

// describe says how many files of what size there are, and their level unless that is the finest.
func (l *layout) describe() string {
	if l.level < l.snapshot.Shape().MaxLevel() {
		return fmt.Sprintf("%s at level %d", l.describeParts(), l.level)
	}
	return l.describeParts()
}

func (l *layout) describeParts() string {
	size := l.parts[0].pixels.Size()
	if len(l.parts) == 1 {
		return fmt.Sprintf("%d × %d %s", size.X, size.Y, l.Projection)
	}
	text := fmt.Sprintf("%s in %d parts of %d × %d", l.Projection, len(l.parts), size.X, size.Y)
	// Where the cuts are uneven, the first part is the smallest and the last the largest.
	if last := l.parts[len(l.parts)-1].pixels.Size(); last != size {
		text += fmt.Sprintf(" to %d × %d", last.X, last.Y)
	}
	return text
}
