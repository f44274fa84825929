package primitive

import (
	"fmt"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// opCode is a compiled Operation. The numbers are those of the cache file.
type opCode uint8

const (
	opNone opCode = iota
	opAdd
	opMultiply
	opFlatten
	opFlattenPlane
	opFlattenPath
	opCutout
	opFill
	opLand
	opSea
	opSmooth
	opThermal
	opHydraulic
	opCodes
)

var codeOfOperation = map[brushes.Operation]opCode{
	brushes.Add: opAdd, brushes.Subtract: opAdd, brushes.Multiply: opMultiply, brushes.Flatten: opFlatten, brushes.Cutout: opCutout, brushes.Fill: opFill,
	brushes.Land: opLand, brushes.Sea: opSea, brushes.Smooth: opSmooth, brushes.Thermal: opThermal, brushes.Hydraulic: opHydraulic,
}

func (o opCode) isFilter() bool    { return o >= opSmooth }
func (o opCode) shapesLand() bool  { return o == opLand || o == opSea }
func (o opCode) movesGround() bool { return o != opNone && o != opCutout && o != opFill }

// biomeAction is what a brush does with its biome. The numbers are those of the cache file.
type biomeAction uint8

const (
	biomeNone biomeAction = iota
	biomeReplace
	biomeAdd
	biomeGenerate
	biomeActions
)

// effect is the numbers of a primitive.
type effect struct {
	radius, innerRatio, border float64
	linear                     bool
	opacity                    float64
	levels                     uint8 // 0: all

	operation opCode
	// amount is the operation's one number: its delta, multiplier, height, threshold or filter strength.
	amount float64
	// height stands in for the path's height on a stamp.
	height float64

	hasWater bool
	water    float64

	biomeAction biomeAction
	biome       uint8
	masksBiome  bool
	biomeAmount float64 // paint's strength, or generation's threshold

	paints, inverts uint8 // a bit for each colour channel, red lowest
	color           [4]float64
}

func newEffect(b *brushes.Brush) effect {
	return effect{
		radius: b.Radius, innerRatio: b.InnerRatio, border: b.Border, linear: b.Falloff == "linear",
		opacity: b.Opacity, levels: uint8(b.LevelsFromMax),
	}
}

// standOn turns the only point of a path into a stamp's settings.
func (e *effect) standOn(p brushes.PathPoint, accumulate bool) {
	e.radius = float64(e.radius * p.Width)
	e.opacity *= p.Strength
	if accumulate {
		e.opacity *= 1 + p.Dwell
	}
	if p.Height != nil {
		e.height = *p.Height
	}
}

func (e *effect) setActions(b *brushes.Brush, planet *terrain.Planet) error {
	if b.AffectHeight {
		e.setOperation(b)
	}
	if b.WaterLevel != nil {
		e.hasWater, e.water = true, *b.WaterLevel
	}
	for c, channel := range [4]*brushes.Channel{b.Color.R, b.Color.G, b.Color.B, b.Color.A} {
		if channel == nil || c == 0 && planet.BiomeIndexInRed {
			continue
		}
		e.paints |= 1 << c
		e.color[c] = channel.Value
		if channel.Invert && b.Mask != nil {
			e.inverts |= 1 << c
		}
	}
	if b.Biome == "" {
		return nil
	}
	index := planet.BiomeIndex(b.Biome)
	if index < 0 {
		return fmt.Errorf("a brush uses the biome %q, which planet %q does not have", b.Biome, planet.Name)
	}
	e.biome, e.masksBiome, e.biomeAction, e.biomeAmount = uint8(index), b.TextureMasksBiome, biomeReplace, b.BiomeStrength
	if b.BiomeApplication == "generation" {
		e.biomeAction, e.biomeAmount = biomeGenerate, b.CellThreshold
	} else if b.BiomeMode == "add" {
		e.biomeAction = biomeAdd
	}
	return nil
}

func (e *effect) setOperation(b *brushes.Brush) {
	e.operation = codeOfOperation[b.Operation]
	switch b.Operation {
	case brushes.Add:
		e.amount = b.HeightDelta
	case brushes.Subtract:
		e.amount = -math.Abs(b.HeightDelta)
	case brushes.Multiply:
		e.amount = b.HeightMultiplier
	case brushes.Flatten:
		e.amount = b.FlattenHeight
		if b.FlattenToPath && slices.ContainsFunc(b.Path, func(p brushes.PathPoint) bool { return p.Height != nil }) {
			e.operation = opFlattenPath
		} else if b.FlattenPlane {
			e.operation = opFlattenPlane
		}
	case brushes.Cutout, brushes.Fill:
		e.amount = b.CutoutThreshold
	case brushes.Smooth, brushes.Thermal, brushes.Hydraulic:
		e.amount = b.Filter.Strength
		if e.amount == 0 || b.Filter.Iterations != nil && *b.Filter.Iterations == 0 {
			e.operation = opNone
		}
	case brushes.Land, brushes.Sea:
	}
}

// reach returns how far influence runs where the path has a width.
func (e *effect) reach(width float64) float64 { return float64(e.radius*width) + e.border }

// falloff returns the radial influence at a distance, where the path has a width.
func (e *effect) falloff(distance, width float64) float64 {
	inner, outer := float64(e.innerRatio*e.radius*width), e.reach(width)
	if distance <= inner && outer > 0 {
		return 1
	}
	if distance >= outer {
		return 0
	}
	x := (outer - distance) / (outer - inner)
	if e.linear {
		return x
	}
	return exact.Smoothstep(x)
}
