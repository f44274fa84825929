package ground_test

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// oracle is the slow, obvious evaluator: every brush is tried at every place, by the formulas of docs/brushes.md, with
// no index, batch or compiling. It takes only the ground beneath the brushes from the product.
type oracle struct {
	geometry
	generator *procedural.Generator
	brushes   []*brushes.Brush
}

func newOracle(planet *terrain.Planet, list []*brushes.Brush) *oracle {
	o := &oracle{geometry: geometry{planet}, generator: procedural.New(planet, nil)}
	o.brushes = slices.DeleteFunc(slices.Clone(list), func(b *brushes.Brush) bool { return !b.Enabled })
	slices.SortStableFunc(o.brushes, func(a, b *brushes.Brush) int {
		return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(cmp.Or(a.ID, "\xff"), cmp.Or(b.ID, "\xff")))
	})
	sites, natural, _ := o.generator.Cells()
	cells := slices.Clone(natural)
	for _, b := range o.brushes {
		if b.Biome == "" || b.BiomeApplication != "generation" {
			continue
		}
		for cell, site := range sites {
			if w := o.touch(b, o.generator.Shape().Place(site)).onBiome(b); w > 0 && w >= b.CellThreshold {
				cells[cell] = uint8(planet.BiomeIndex(b.Biome))
			}
		}
	}
	o.generator = o.generator.WithCells(cells)
	return o
}

// touch is a brush's influence at a place. radial includes opacity.
type touch struct{ radial, mask, pathHeight float64 }

func (t touch) onBiome(b *brushes.Brush) float64 {
	if b.TextureMasksBiome {
		return min(t.radial*t.mask, 1)
	}
	return min(t.radial, 1)
}

func radial(b *brushes.Brush, distance, width float64) float64 {
	inner, outer := b.InnerRatio*b.Radius*width, b.Radius*width+b.Border
	x := clamp((outer-distance)/(outer-inner), 0, 1)
	if b.Falloff == "smoothstep" {
		x = smooth(x)
	}
	return x * b.Opacity
}

func (o *oracle) touch(b *brushes.Brush, at terrain.Place) touch {
	if len(b.Path) == 1 {
		p := b.Path[0]
		return touch{radial(b, o.distance(p.At, at), p.Width) * p.Strength, 1, *p.Height}
	}
	if b.At == nil {
		return o.splineTouch(b, at)
	}
	t := touch{radial: radial(b, o.distance(*b.At, at), 1), mask: 1}
	if b.Mask != nil {
		east, north := o.offset(*b.At, at)
		columns, rows := b.Mask.Size()
		width, height := float64(columns), float64(rows)
		texels := math.Hypot(east, north) * max(width, height) / (2 * b.Radius * b.TextureScale)
		sin, cos := math.Sincos(math.Atan2(east, north) - b.TextureRotation*degree)
		if b.TextureFlip {
			sin = -sin
		}
		x, y := width/2+texels*sin, height/2-texels*cos
		if t.mask = 0; x >= 0 && x <= width && y >= 0 && y <= height {
			t.mask = clamp(b.Mask.Sample(x-0.5, y-0.5, 0), 0, 1)
		}
	}
	return t
}

// splineTouch takes a straight spline without a mask, whose points all have heights.
func (o *oracle) splineTouch(b *brushes.Brush, at terrain.Place) touch {
	path := b.Path
	if b.Closed {
		path = append(slices.Clip(path), path[0])
	}
	corners, along := []terrain.Place{path[0].At}, []float64{0}
	for k, p := range path[1:] {
		corners, along = append(corners, p.At), append(along, along[k]+o.distance(path[k].At, p.At))
	}
	n := len(path) - 1
	if o.distance(path[0].At, at) > along[n]+2*b.Radius+b.Border {
		return touch{}
	}
	shares := make([]float64, n)
	for k := range shares {
		shares[k] = o.nearest(corners[k], corners[k+1], at)
	}
	inside := b.Filled && o.encloses(corners[:n], at)
	best, nearest := touch{}, math.Inf(1)
	for k, t := range shares {
		// The end of a leg is a pass only if the curve comes no nearer beyond it.
		if t == 0 && (k > 0 || b.Closed) && shares[(k+n-1)%n] < 1 || t == 1 && (k < n-1 || b.Closed) && shares[(k+1)%n] > 0 {
			continue
		}
		from, to := path[k], path[k+1]
		distance := o.distance(o.between(from.At, to.At, t), at)
		by := touch{mix(from.Strength, to.Strength, t), 1, mix(*from.Height, *to.Height, t)}
		if travelled := mix(along[k], along[k+1], t); !b.Closed && b.EndFalloff > 0 {
			by.radial *= smooth(min(travelled, along[n]-travelled) / b.EndFalloff)
		}
		if inside {
			by.radial *= b.Opacity
		} else {
			by.radial *= radial(b, distance, mix(from.Width, to.Width, t))
		}
		if tied := inside || by.radial == best.radial; tied && distance < nearest || !tied && by.radial > best.radial {
			best, nearest = by, distance
		}
	}
	return best
}

// truth is the unrounded ground at a place.
type truth struct {
	height, water float64
	hole          bool
	weights       []float64 // by biome
	color         [4]float64
}

func (o *oracle) at(at terrain.Place) truth {
	touches := make([]touch, len(o.brushes))
	var batch procedural.Batch
	batch.Reset(1, 0)
	batch.SetPoint(0, o.generator.Shape().Point(at))
	batch.Bound()
	batch.Clear(batch.Len())
	o.generator.BiomeWeights(&batch)
	o.generator.Continents(&batch)
	for i, b := range o.brushes {
		touches[i] = o.touch(b, at)
		if target, shapes := map[brushes.Operation]float64{brushes.Land: 1, brushes.Sea: 0}[b.Operation]; shapes && b.AffectHeight {
			batch.Land[0] = mix(batch.Land[0], target, min(touches[i].radial*touches[i].mask, 1))
		}
	}
	o.generator.Heights(&batch)
	o.generator.Colors(&batch)

	g := truth{height: batch.Height[0], water: math.Inf(-1), weights: make([]float64, len(o.Biomes))}
	for k, biome := range batch.Biomes {
		g.weights[biome] = batch.Weights[k][0]
		for c, value := range o.Biomes[biome].VertexColor {
			g.color[c] += value * batch.Weights[k][0]
		}
	}
	for i, b := range o.brushes {
		if touches[i].radial > 0 {
			o.shapeGround(&g, b, touches[i], at)
			o.paint(&g, b, touches[i])
		}
	}
	if o.SeaLevel != nil {
		g.water = max(g.water, *o.SeaLevel)
	}
	return g
}

func (g *truth) flood(b *brushes.Brush, level float64) {
	heights := map[float64]bool{}
	for _, p := range b.Path {
		if p.Height != nil {
			heights[*p.Height] = true
		}
	}
	if isRiver := len(heights) > 1; isRiver || level > g.height || g.water <= g.height {
		g.water = level
	}
}

func (o *oracle) shapeGround(g *truth, b *brushes.Brush, t touch, at terrain.Place) {
	w := t.radial * t.mask
	if b.WaterLevel != nil && w > 0 {
		defer g.flood(b, *b.WaterLevel+t.pathHeight) // on the ground that the brush leaves
	}
	if !b.AffectHeight {
		return
	}
	switch b.Operation {
	case brushes.Add:
		g.height += b.HeightDelta * w
	case brushes.Subtract:
		g.height -= math.Abs(b.HeightDelta) * w
	case brushes.Multiply:
		g.height = mix(g.height, g.height*b.HeightMultiplier, min(w, 1))
	case brushes.Flatten:
		target := b.FlattenHeight
		if b.FlattenToPath {
			target += t.pathHeight
		} else if b.FlattenPlane {
			target = o.planeHeight(*b.At, target, at)
		}
		g.height = mix(g.height, target, min(w, 1))
	case brushes.Cutout, brushes.Fill:
		if w > 0 && w >= b.CutoutThreshold {
			g.hole = b.Operation == brushes.Cutout
		}
	}
}

func (o *oracle) paint(g *truth, b *brushes.Brush, t touch) {
	if b.Biome != "" && b.BiomeApplication == "paint" {
		k := t.onBiome(b) * b.BiomeStrength
		for biome, weight := range g.weights {
			own := 0.0
			if o.Biomes[biome].Name == b.Biome {
				own = 1
			}
			if g.weights[biome] = mix(weight, own, k); b.BiomeMode == "add" {
				g.weights[biome] = (weight + own*k) / (1 + k)
			}
		}
	}
	for c, channel := range []*brushes.Channel{b.Color.R, b.Color.G, b.Color.B, b.Color.A} {
		if channel == nil {
			continue
		}
		m := t.mask
		if channel.Invert && b.Mask != nil {
			m = 1 - m
		}
		g.color[c] = mix(g.color[c], channel.Value, min(t.radial*m, 1))
	}
}
