package export

import (
	"fmt"
	"math"
	"path"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// A tileset is the quadtree of chunks, one glTF file each. Every shard must be able to write tileset.json without the
// others' results, which allows two layouts.
//
// A small tree is listed whole in tileset.json, and every shard measures the height range of every tile. A large tree
// lists only its first levels there, bounded by the planet's whole height range. Deeper levels are external tilesets
// (subtrees), each written by one shard; those at the bottom get tight bounds.

const (
	// subtreeLevels is the depth of a subtree at the bottom: 85 tiles.
	subtreeLevels = 4
	tileFolder    = "tiles"
)

// maxListedTiles bounds the tiles of tileset.json, roots apart. It is a variable so that tests can make deep trees small.
var maxListedTiles = 12000

type tileset struct {
	Asset struct {
		Version        string `json:"version"`
		TilesetVersion string `json:"tilesetVersion"`
	} `json:"asset"`
	GeometricError float64 `json:"geometricError"`
	Root           *tile   `json:"root"`
}

type tile struct {
	BoundingVolume struct {
		Box [12]float64 `json:"box"` // the centre, then three half axes
	} `json:"boundingVolume"`
	GeometricError float64      `json:"geometricError"`
	Refine         string       `json:"refine,omitempty"`
	Transform      *[16]float64 `json:"transform,omitempty"`
	Content        *tileContent `json:"content,omitempty"`
	Children       []*tile      `json:"children,omitempty"`

	heights [2]float64 // of it and all below it
}

type tileContent struct {
	URI string `json:"uri"`
}

// tileTree says which tiles exist, and which tileset file lists each.
type tileTree struct {
	shape *terrain.Shape
	level int // the deepest
	// firstSubtrees is the level of the subtrees that tileset.json links to, or past level if it lists every tile.
	firstSubtrees int
	heights       [2]float64 // bounds for the whole planet
	version       string
}

func newTileTree(shape *terrain.Shape, level int) tileTree {
	listed, count := 0, len(shape.Roots())
	for listed < level && count+len(shape.Roots())<<(2*listed+2) <= maxListedTiles {
		listed++
		count += len(shape.Roots()) << (2 * listed)
	}
	t := tileTree{shape: shape, level: level, firstSubtrees: level + 1}
	if listed < level {
		t.firstSubtrees = min(listed, max(level+1-subtreeLevels, 0))
	}
	return t
}

func (t *tileTree) listsAll() bool { return t.firstSubtrees > t.level }

func (t *tileTree) startsSubtree(c terrain.ChunkID) bool {
	level := int(c.Level)
	return level == t.firstSubtrees || level > t.firstSubtrees && (t.level+1-level)%subtreeLevels == 0
}

func (t *tileTree) children(c terrain.ChunkID) (children []terrain.ChunkID) {
	for _, child := range c.Children() {
		if int(c.Level) < t.level && onWorld(t.shape, child) {
			children = append(children, child)
		}
	}
	return children
}

// chunkPath is where a chunk's files lie below the output, less their extension.
func chunkPath(c terrain.ChunkID) string {
	return fmt.Sprintf("%s/%d/%d/%d/%d", tileFolder, c.Level, c.Face, c.X, c.Y)
}

// geometricError returns the 3D Tiles geometric error of a level, in metres. Viewers refine at a screen-space error of
// 16 pixels, so this puts posts about 8 pixels apart.
func (t *tileTree) geometricError(level int) float64 {
	if level == t.level {
		return 0
	}
	return 2 * t.shape.Spacing(level)
}

// top returns tileset.json, given the heights of the tiles that have been measured.
func (t *tileTree) top(earthAxes bool, heights map[terrain.ChunkID][2]float64) tileset {
	root := &tile{GeometricError: 4 * max(t.shape.Radius(), t.shape.Length()), Refine: "REPLACE"}
	var reach [3]float64
	for _, c := range t.shape.Roots() {
		child := t.childTile(c, "", heights)
		root.Children = append(root.Children, child)
		b := &child.BoundingVolume.Box
		for k := range reach {
			reach[k] = max(reach[k], math.Abs(b[k])+math.Abs(b[3+k])+math.Abs(b[6+k])+math.Abs(b[9+k]))
		}
	}
	root.BoundingVolume.Box = [12]float64{3: reach[0], 7: reach[1], 11: reach[2]}
	if earthAxes { // a quarter turn about the pole, from −Y to +X
		root.Transform = &[16]float64{1: 1, 4: -1, 10: 1, 15: 1}
	}
	return t.wrap(root, 2*root.GeometricError)
}

// subtree returns the tileset that starts at c, given the heights of each of its tiles.
func (t *tileTree) subtree(c terrain.ChunkID, heights map[terrain.ChunkID][2]float64) tileset {
	root := t.listedTile(c, "../../../..", heights)
	root.Refine = "REPLACE"
	return t.wrap(root, t.geometricError(int(c.Level)-1))
}

func (t *tileTree) wrap(root *tile, geometricError float64) tileset {
	set := tileset{GeometricError: geometricError, Root: root}
	set.Asset.Version, set.Asset.TilesetVersion = "1.1", t.version
	return set
}

// childTile returns the entry of a child: a link to an external tileset if it starts a subtree. top is the relative
// path from the file being written to the output folder.
func (t *tileTree) childTile(c terrain.ChunkID, top string, heights map[terrain.ChunkID][2]float64) *tile {
	if !t.startsSubtree(c) {
		return t.listedTile(c, top, heights)
	}
	// A link has its parent's error, so that a viewer that has refined the parent always follows it.
	link := &tile{GeometricError: t.geometricError(int(c.Level) - 1), heights: t.heights}
	link.Content, link.BoundingVolume.Box = &tileContent{path.Join(top, chunkPath(c)+".json")}, t.box(c, t.heights)
	return link
}

func (t *tileTree) listedTile(c terrain.ChunkID, top string, heights map[terrain.ChunkID][2]float64) *tile {
	n := &tile{GeometricError: t.geometricError(int(c.Level)), Content: &tileContent{path.Join(top, chunkPath(c)+".glb")}}
	var known bool
	if n.heights, known = heights[c]; !known {
		n.heights = t.heights
	}
	for _, child := range t.children(c) {
		next := t.childTile(child, top, heights)
		n.Children, n.heights = append(n.Children, next), [2]float64{min(n.heights[0], next.heights[0]), max(n.heights[1], next.heights[1])}
	}
	n.BoundingVolume.Box = t.box(c, n.heights)
	return n
}

// box returns a chunk's oriented bounding box between two heights: its centre, then three half axes. It is aligned with
// the up vector at the chunk's middle, in the tileset's Z-up axes.
func (t *tileTree) box(c terrain.ChunkID, heights [2]float64) [12]float64 {
	const stride, middle = 9, terrain.ChunkPosts / 2
	center := t.shape.PostPoint(c, middle, middle)
	frame := t.shape.FrameAt(center)
	along := frame.East // a disc's posts run east, but those pulled onto its rim do not
	if !shapes.Of(t.shape).RowsRunEast() {
		along = frame.Up.Cross(t.shape.PostPoint(c, middle+stride, middle).Sub(center)).Cross(frame.Up).Unit()
	}
	axes := [3]terrain.Vec{along, frame.Up.Cross(along), frame.Up}
	var low, high [3]float64
	for k := range low {
		low[k], high[k] = math.Inf(1), math.Inf(-1)
	}
	for j := 0; j < terrain.ChunkPosts; j += stride {
		for i := 0; i < terrain.ChunkPosts; i += stride {
			point := t.shape.PostPoint(c, i, j)
			for _, height := range heights {
				offset := t.shape.Lift(point, height).Sub(center)
				for k, axis := range axes {
					low[k], high[k] = min(low[k], offset.Dot(axis)), max(high[k], offset.Dot(axis))
				}
			}
		}
	}
	// The margin covers the surface's curvature between the sampled posts, a disc's rim, and float32 rounding.
	step, radius := float64(stride*t.shape.Spacing(int(c.Level))), t.shape.Radius()
	tallest := max(-heights[0], heights[1])
	margin := step*step*(radius+tallest)/(2*radius*radius) + float64((step+tallest)*1e-5) + 0.01
	margins := [3]float64{margin, margin, margin}
	if shapes.Of(t.shape).Curvature().Flat() {
		margins = [3]float64{step, step, float64(tallest*1e-5) + 0.01}
	}
	var b [12]float64
	put := func(at int, v terrain.Vec) { b[at], b[at+1], b[at+2] = v.X+0, 0-v.Z, v.Y+0 }
	for k, axis := range axes {
		center = center.Add(axis.Scale(float64((low[k] + high[k]) * 0.5)))
		put(3+3*k, axis.Scale(float64((high[k]-low[k])*0.5)+margins[k]))
	}
	put(0, center)
	return b
}
