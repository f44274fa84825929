package ground

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

const squareMetresPerHectare = 1e4

// jitteredGrid is stratified sampling: a grid over each face with one candidate place in every square. It fixes where a
// rule's instances can stand whatever the chunks, the levels and the ground, which only accepts or rejects candidates.
type jitteredGrid struct {
	name  FoliageRule
	rule  *terrain.Foliage
	seed  uint64
	where *condition.List // nil without conditions

	columns, rows float64 // whole numbers
	probability   float64 // that a candidate is accepted on the widest cells, at full weight, outside any clump or clearing
	cellArea      float64 // of the widest cell of the level that it is scattered on

	channel            int     // of the mask, or −1
	gentlest, steepest float64 // cosines of the rule's slopes
}

func newJitteredGrid(settings *terrain.Planet, shape *terrain.Shape, name FoliageRule, rule *terrain.Foliage, level int) *jitteredGrid {
	g := &jitteredGrid{name: name, rule: rule, channel: slices.Index([]string{"red", "green", "blue", "alpha"}, rule.Mask)}
	g.seed = exact.Hash(exact.Hash(exact.Hash(uint64(settings.Seed), uint64(rule.Seed)), uint64(name.Biome)), uint64(name.Index))
	g.where = condition.Compile(rule.Conditions(), settings, shape, condition.HardEdges)
	_, g.gentlest = exact.SinCosDegrees(min(rule.Slope[0], rule.Slope[1]))
	_, g.steepest = exact.SinCosDegrees(max(rule.Slope[0], rule.Slope[1]))

	width, height := shapes.Of(shape).FaceSize()
	density := rule.Density / squareMetresPerHectare
	perMetre := math.Sqrt(density * (1 + rule.Clusters)) // clumps are up to twice as dense
	g.rows = max(math.Ceil(height*perMetre), 1)
	g.columns = max(math.Ceil(float64(width*perMetre)*float64(height*perMetre)/g.rows), 1)
	g.probability = density * (width / g.columns) * (height / g.rows)
	columns, rows := faceCells(shape, level)
	g.cellArea = (width / float64(columns)) * (height / float64(rows))
	return g
}

// faceRect is a rectangle in 0..1 across a face. It holds its lower edges and not its upper ones.
type faceRect struct{ left, right, bottom, top float64 }

func chunkRect(shape *terrain.Shape, c terrain.ChunkID) faceRect {
	columns, rows := shape.RootGrid()
	across, down := float64(int64(columns)<<c.Level), float64(int64(rows)<<c.Level)
	x, y := float64(c.X), float64(c.Y)
	return faceRect{x / across, (x + 1) / across, y / down, (y + 1) / down}
}

// squares returns the range of the grid's squares that a rectangle touches, with a little to spare for rounding.
func (g *jitteredGrid) squares(rect faceRect) (left, right, bottom, top int64) {
	const spare = 1e-3
	return int64(float64(rect.left*g.columns) - spare), int64(min(float64(rect.right*g.columns)+spare, g.columns-1)),
		int64(float64(rect.bottom*g.rows) - spare), int64(min(float64(rect.top*g.rows)+spare, g.rows-1))
}

// candidate is a place where an instance may stand.
type candidate struct {
	hash      uint64
	u, v      float64 // across the face
	threshold float64 // it is accepted where the relative density is above this
}

// Each random number of a candidate hashes the candidate's hash with its own index.
const (
	drawU uint64 = iota
	drawV
	drawThreshold
	drawScale
	drawYaw
)

func (c *candidate) draw(what uint64) float64 { return exact.Fraction(exact.Hash(c.hash, what)) }

func (g *jitteredGrid) candidate(face uint8, x, y int64) candidate {
	c := candidate{hash: exact.Hash(exact.Hash(g.seed+uint64(face), uint64(x)), uint64(y))}
	c.u, c.v = (float64(x)+c.draw(drawU))/g.columns, (float64(y)+c.draw(drawV))/g.rows
	c.threshold = c.draw(drawThreshold) / g.probability
	return c
}

// relativeDensity returns the share of the rule's density that a post's paint and colour allow.
func (g *jitteredGrid) relativeDensity(s *Sample) float64 {
	share := 0.0
	for _, pair := range s.Paint {
		if int(pair.Biome) == g.name.Biome {
			share += float64(pair.Weight) / 255
		}
	}
	if g.channel >= 0 {
		share *= float64(s.Color[g.channel]) / 255
	}
	return share
}

// clusterFactor returns the factor on the density at a point: from 1 − Clusters to 1 + Clusters, and 1 on average.
func (g *jitteredGrid) clusterFactor(point terrain.Vec) float64 {
	if g.rule.Clusters == 0 {
		return 1
	}
	// Value noise, on a grid that is tilted so that clumps do not line up with a flat world's axes.
	p := point.Scale(1 / max(g.rule.ClusterSize, 1e-3))
	var cell [3]uint64
	var ease [3]float64
	for k, axis := range [3]terrain.Vec{{X: 0.8, Y: 0.36, Z: -0.48}, {X: -0.6, Y: 0.48, Z: -0.64}, {Y: 0.8, Z: 0.6}} {
		x := p.Dot(axis)
		cell[k], ease[k] = uint64(int64(math.Floor(x))), exact.Smoothstep(x-math.Floor(x))
	}
	var planes [2]float64
	for z := range planes {
		var lines [2]float64
		for y := range lines {
			row := exact.Hash(exact.Hash(^g.seed, cell[2]+uint64(z)), cell[1]+uint64(y))
			lines[y] = exact.Mix(exact.Fraction(exact.Hash(row, cell[0])), exact.Fraction(exact.Hash(row, cell[0]+1)), ease[0])
		}
		planes[z] = exact.Mix(lines[0], lines[1], ease[1])
	}
	const edge = 0.16 // of the noise's range, over which a clearing turns into a clump
	inClump := exact.Smoothstep((exact.Mix(planes[0], planes[1], ease[2])-0.5)/edge + 0.5)
	return exact.Mix(1, float64(2*inClump), g.rule.Clusters)
}

// accepts reports whether an instance may stand at a height, on a triangle with a slope of this cosine and
// these corners. A triangle that touches a natural river is its bank, and stays bare.
func (g *jitteredGrid) accepts(height, slope float64, corners []Sample) bool {
	for k := range corners {
		if s := &corners[k]; s.Hole || s.Discharge > 0 || s.HasWater && s.Water > height {
			return false
		}
	}
	const rounding = 1e-9
	window := g.rule.Height
	return height >= min(window[0], window[1]) && height <= max(window[0], window[1]) &&
		slope <= g.gentlest+rounding && slope >= g.steepest-rounding
}

// uprightRotation returns the quaternion that turns a mesh by an angle about +Y, and then takes +Y to up.
func uprightRotation(up terrain.Vec, degrees float64) [4]float64 {
	sin, cos := exact.SinCosDegrees(float64(degrees * 0.5))
	turn, tilt, tiltW := terrain.Vec{Y: sin}, terrain.Vec{X: up.Z, Z: -up.X}, 1+up.Y
	if up.Y < 0 { // half a turn about X first, since the shortest rotation from +Y to −Y is not unique
		turn, cos = terrain.Vec{X: cos, Z: sin}, 0
		tilt, tiltW = tilt.Scale(-1), 1-up.Y
	}
	scale := 1 / math.Sqrt(tilt.Dot(tilt)+float64(tiltW*tiltW))
	v := turn.Scale(tiltW).Add(tilt.Scale(cos)).Add(tilt.Cross(turn)).Scale(scale)
	return [4]float64{v.X, v.Y, v.Z, (float64(tiltW*cos) - tilt.Dot(turn)) * scale}
}
