package drainage

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// Scratch is the memory that Apply needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	sums  kernel.ValleySums
	group group
	// tiles holds the tiles that the batch has used so far.
	tiles       []batchTile
	postponed   []blockPoints
	near        []valleyRange
	lakes       []lakePlane
	detail      detailScratch
	search      waterSearch
	riverPoints [batch.BlockSize]riverPoint
}

// group is the points of one block that lie in one tile.
type group struct {
	n       int
	indices [batch.BlockSize]int
	// landWeight is 1 where the network shapes the ground, and falls to 0 offshore. erosion is the setting at the point.
	landWeight, erosion, height [batch.BlockSize]float64
	// sill is the height below which a river's bank may not cut, or a lake would spill.
	sill [batch.BlockSize]float64
	// centre and radius bound the points, relative to the tile's middle.
	centre vec32
	radius float32
}

type batchTile struct {
	id   tileID
	tile *tile
	// These are the ones that reach the batch, and show on its level.
	valleys  []valleyRange
	channels []*channel
}

// Region limits Apply to the points inside some balls, or to those outside them. The zero value is everywhere.
type Region struct {
	Balls  []terrain.Ball
	Inside bool
}

func (r *Region) holds(point terrain.Vec) bool {
	return slices.ContainsFunc(r.Balls, terrain.Ball{Center: point}.Touches) == r.Inside
}

// Apply replaces a batch's base heights with the drained ground, and writes its lakes and rivers. erosion is the
// planet's setting, which applies where the batch has none of its own. It writes its on-demand channels if they are
// wanted. If Height is not, it takes the batch to be drained already, and can add WaterDistance.
func (n *Network) Apply(b *batch.Batch, wanted batch.Channels, erosion float64, region Region, cache *TileCache, s *Scratch) {
	a := application{n, b, wanted, erosion, region, n.levelFor(b.Finest), cache, s}
	s.tiles, s.postponed = s.tiles[:0], s.postponed[:0]
	for block := range b.Blocks {
		a.toBlock(block, math.MaxUint64, true)
	}
	for _, p := range s.postponed {
		a.toBlock(p.block, p.points, false)
	}
	for i := range s.tiles {
		s.tiles[i].tile = nil
		clear(s.tiles[i].channels)
	}
}

// application is the arguments of one call of Apply.
type application struct {
	*Network
	batch   *batch.Batch
	wanted  batch.Channels
	erosion float64
	region  Region
	level   int
	cache   *TileCache
	scratch *Scratch
}

// blockPoints is some points of a block, with a bit for each.
type blockPoints struct {
	block  int
	points uint64
}

// toBlock drains some points of a block. If it may, it postpones those whose tile another goroutine is building: workers
// on neighbouring chunks then build their shared tiles side by side, where one would wait for the other.
func (a *application) toBlock(block int, points uint64, mayPostpone bool) {
	b, s := a.batch, a.scratch
	from, to := b.Span(block)
	var ids [batch.BlockSize]tileID
	var landWeight [batch.BlockSize]float64
	var left uint64 // the points that are still to do
	id, inOneTile := a.landTileOf(b.Point(from), 2*b.Blocks[block].Radius, a.level)
	for k := range to - from {
		if points&(1<<k) == 0 {
			continue
		}
		if inOneTile && len(a.region.Balls) == 0 && !a.region.Inside {
			ids[k], landWeight[k], left = id, 1, left|1<<k
			continue
		}
		point := b.Point(from + k)
		face, x, y := a.grid.Locate(point)
		if landWeight[k] = a.landWeight(face, x, y); landWeight[k] > 0 && a.region.holds(point) {
			ids[k], left = a.tileAt(a.level, face, x, y), left|1<<k
		} else if a.wanted&batch.WaterDistance != 0 && a.region.holds(point) {
			a.estimateWaterDistance(b, from+k)
		}
	}
	for g := &s.group; left != 0; {
		id, before := ids[bits.TrailingZeros64(left)], left
		g.n = 0
		for rest := left; rest != 0; rest &= rest - 1 {
			if k := bits.TrailingZeros64(rest); ids[k] == id {
				g.indices[g.n], g.landWeight[g.n], g.erosion[g.n] = from+k, landWeight[k], b.ErosionAt(from+k, a.erosion)
				g.n, left = g.n+1, left&^(1<<k)
			}
		}
		used := s.usedTile(id)
		if used == nil && mayPostpone && a.cache.isBuilding(id) {
			s.postponed = append(s.postponed, blockPoints{block, before &^ left})
			continue
		}
		if used == nil {
			used = a.useTile(b, id, a.cache, s)
		}
		a.toGroup(used)
	}
}

// toGroup writes the wanted channels of the scratch's group.
func (a *application) toGroup(used *batchTile) {
	b, s := a.batch, a.scratch
	if s.loadPoints(b, used.tile.bounds.frame.Origin); a.wanted&batch.Height != 0 {
		a.applyToGroup(b, used, s)
	}
	if a.wanted&batch.Flow != 0 {
		a.measureFlow(b, used, s)
	}
	if a.wanted&batch.WaterDistance != 0 {
		a.measureWater(b, used, a.cache, s)
	}
	if a.wanted&batch.Deposit != 0 {
		a.measureDeposit(b, used, s)
	}
	if a.wanted&batch.HiddenSlope != 0 && a.level < a.finestLevel {
		a.measureHiddenSlope(b, a.level, s)
	}
}

// landTileOf returns the tile that holds all within a distance of a point, if one surely does and it is all land there.
// That spares locating each point of a block.
func (n *Network) landTileOf(point terrain.Vec, distance float64, level int) (id tileID, ok bool) {
	const narrowestCell = 0.6 // of the grid's width, with some to spare
	g, r := &n.grid, distance/(narrowestCell*n.grid.CellWidth)
	if r > 0.4 {
		return id, false
	}
	face, x, y := g.Locate(point)
	if !(x > 1 && y > 1 && x < float64(g.Columns-1) && y < float64(g.Rows-1)) {
		return id, false
	}
	for _, corner := range [4][2]float64{{-r, -r}, {r, -r}, {-r, r}, {r, r}} {
		if n.landWeight(face, x+corner[0], y+corner[1]) < 1 {
			return id, false
		}
	}
	id = n.tileAt(level, face, x-r, y-r)
	return id, id == n.tileAt(level, face, x+r, y+r)
}

// landWeight interpolates between the centres of the coarse cells: 1 up to the first cell offshore, and 0 from the second.
func (n *Network) landWeight(face int, x, y float64) float64 {
	return exact.Smoothstep(n.interpolate(face, x, y, firstOffshore))
}

// interpolate is bilinear in a value that is 1 for nodes of at least a kind, and otherwise 0.
func (n *Network) interpolate(face int, x, y float64, least nodeKind) float64 {
	g := &n.grid
	if !(x > -1 && y > -1 && x < float64(g.Columns+1) && y < float64(g.Rows+1)) {
		return 0
	}
	column, row := int(x+1.5)-2, int(y+1.5)-2
	var corners [4]float64
	if uint(column) < uint(g.Columns-1) && uint(row) < uint(g.Rows-1) {
		k := n.kind[g.Index(shapes.Cell{Face: face, X: column, Y: row}):]
		a, b, c, d := k[0], k[1], k[g.Columns], k[g.Columns+1]
		if min(a, b, c, d) >= least {
			return 1
		}
		corners = [4]float64{kernel.Flag(a >= least), kernel.Flag(b >= least), kernel.Flag(c >= least), kernel.Flag(d >= least)}
	} else {
		missing := -1
		for k := range corners {
			if cell, ok := g.Wrap(shapes.Cell{Face: face, X: column + k&1, Y: row + k>>1}, 0); ok {
				corners[k] = kernel.Flag(n.kind[g.Index(cell)] >= least)
			} else {
				missing = k
			}
		}
		if missing >= 0 { // at a cube's corner, the mean of the three that meet
			corners[missing] = (corners[0] + corners[1] + corners[2] + corners[3]) / 3
		}
	}
	across := x - 0.5 - float64(column)
	return exact.Mix(exact.Mix(corners[0], corners[1], across), exact.Mix(corners[2], corners[3], across), y-0.5-float64(row))
}

// preparedTile returns a tile with its valleys.
func (n *Network) preparedTile(cache *TileCache, id tileID) *tile {
	t := n.tile(cache, id)
	t.prepared.Do(func() {
		radius := influenceRadius * n.cellWidth(id.level)
		near := make([]*reach, 0, len(t.reaches))
		for i := range t.reaches {
			if r := &t.reaches[i]; t.bounds.near(r, 1.001*radius) {
				near = append(near, r)
			}
		}
		valleys := make([]valley, len(near))
		for i, r := range near {
			t.datum = near[0].from.bed
			valleys[i] = newValley(r, t.bounds.frame.Origin, t.datum, radius)
		}
		if byLake := func(a, b valley) int { return cmp.Compare(a.lake, b.lake) }; !slices.IsSortedFunc(valleys, byLake) {
			slices.SortStableFunc(valleys, byLake)
		}
		t.valleys, t.ranges = valleys, rangesOf(nil, valleys)
		t.grow(cache, id, len(valleys)*int(unsafe.Sizeof(valley{})+unsafe.Sizeof(valleyRange{})))
	})
	return t
}

// usedTile returns a tile that the batch has used lately, or nil.
func (s *Scratch) usedTile(id tileID) *batchTile {
	for i := range s.tiles {
		if s.tiles[i].id == id {
			return &s.tiles[i]
		}
	}
	return nil
}

// useTile adds a tile to those of the batch.
func (n *Network) useTile(b *batch.Batch, id tileID, cache *TileCache, s *Scratch) *batchTile {
	const maxTiles = 8
	if len(s.tiles) < maxTiles {
		s.tiles = batch.Resized(s.tiles[:cap(s.tiles)], maxTiles)[:len(s.tiles)+1]
	} else { // forget the oldest
		oldest := s.tiles[0]
		s.tiles[copy(s.tiles, s.tiles[1:])] = oldest
	}
	used := &s.tiles[len(s.tiles)-1]
	used.id, used.tile = id, n.preparedTile(cache, id)
	centre, radius := vector.ToFloat32(b.Bounds.Center.Sub(used.tile.bounds.frame.Origin)), float32(1.001*b.Bounds.Radius)
	used.valleys = rangesTouching(used.valleys, used.tile.ranges, centre, radius)
	used.channels = n.channelsNear(used.channels[:0], n.channelsOf(cache, id, used.tile, b.Finest), id.level, b.Finest, centre, radius)
	return used
}

func within(a, b *vec32, distance float32) bool {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return float32(x*x)+float32(y*y)+float32(z*z) <= distance*distance
}

func (n *Network) applyToGroup(b *batch.Batch, used *batchTile, s *Scratch) {
	g, t := &s.group, used.tile
	s.sumValleys(used)
	for k := range g.n {
		if weight := s.sums.Weight[k]; weight > 0 {
			g.height[k] = float64(t.datum) + float64(s.sums.Height[k]/weight) + n.bankHeight()
		} else {
			g.landWeight[k] = 0
		}
	}
	if used.id.level > max(n.finestLevel-strataLevels, 0) {
		n.addStrata(s)
	}
	if used.id.level == n.finestLevel {
		n.addDetail(b, s)
	}
	for k, i := range g.indices[:g.n] {
		g.height[k] = exact.Mix(b.Height[i], g.height[k], g.landWeight[k]*g.erosion[k])
	}
	n.fillLakes(b, s)
	n.cutChannels(b, used, s)
	low, high := n.shape.HeightLimits()
	for k, i := range g.indices[:g.n] {
		b.Height[i] = exact.Clamp(g.height[k], low, high)
	}
}

// bankHeight is how far a flood plain lies above its river.
func (c *Config) bankHeight() float64 { return 0.3 + float64(0.7*c.reliefScale) }

// loadPoints puts the group's points into the kernel's planes, and bounds them.
func (s *Scratch) loadPoints(b *batch.Batch, origin terrain.Vec) {
	g, sums := &s.group, &s.sums
	*sums = kernel.ValleySums{}
	for k, i := range g.indices[:g.n] {
		p := b.Point(i).Sub(origin)
		sums.X[k], sums.Y[k], sums.Z[k] = float32(p.X), float32(p.Y), float32(p.Z)
	}
	last := g.n - 1
	g.centre = vec32{middle(sums.X[0], sums.X[last]), middle(sums.Y[0], sums.Y[last]), middle(sums.Z[0], sums.Z[last])}
	var farthest float32
	for k := range g.n {
		x, y, z := sums.X[k]-g.centre[0], sums.Y[k]-g.centre[1], sums.Z[k]-g.centre[2]
		if square := float32(x*x) + float32(y*y) + float32(z*z); square > farthest {
			farthest = square
		}
	}
	g.radius = float32(1.001 * math.Sqrt(float64(farthest)))
}

// valleysOfGroup returns the valleys that may reach the group's points. The next call reuses the memory.
func (s *Scratch) valleysOfGroup(used *batchTile) []valleyRange {
	s.near = rangesTouching(s.near, used.valleys, s.group.centre, s.group.radius)
	return s.near
}

// sumValleys runs the kernel. The valleys are sorted by lake, so it also notes each lake's part of the weight.
func (s *Scratch) sumValleys(used *batchTile) {
	g := &s.group
	s.lakes = s.lakes[:0]
	for _, near := range s.valleysOfGroup(used) {
		v := &used.tile.valleys[near.index]
		if v.lake != noLake && (len(s.lakes) == 0 || s.lakes[len(s.lakes)-1].level != v.lake) {
			s.lakes = append(s.lakes, lakePlane{v.lake, s.sums.Weight})
		}
		kernel.AddValley(g.n, &s.sums, &v.Valley)
	}
}
