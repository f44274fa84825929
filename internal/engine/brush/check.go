package brush

import (
	"fmt"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/engine/erosion"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/terrain"
)

type problems []terrain.Problem

func (p *problems) add(key, format string, args ...any) {
	*p = append(*p, terrain.Problem{Key: key, Message: fmt.Sprintf(format, args...)})
}

// Check lists everything that keeps the brush from being compiled for a planet of that shape.
func Check(b *brushes.Brush, planet *terrain.Planet, shape *terrain.Shape) []terrain.Problem {
	found := problems(setting.Check[terrain.Problem](b))
	checkPlaces(b, shape, &found)
	if found == nil {
		checkSpans(b, shape, &found)
		checkLineWidth(b, shape, &found)
	}
	if b.Biome != "" && planet.BiomeIndex(b.Biome) < 0 {
		found.add("biome", "the planet has no biome called %q", b.Biome)
	}
	if b.Material != "" && b.Material != terrain.NoMaterial {
		if err := planet.CheckMaterial(b.Material); err != nil {
			found.add("material", "%v", err)
		}
	}
	if check := operations[b.Operation].check; check != nil && (b.AffectHeight || !b.Operation.IsEarthwork()) {
		found = append(found, check(b)...)
	}
	for i := 0; i < len(b.Layers) && found == nil; i++ {
		for _, problem := range b.Layers[i].Check() {
			found.add(fmt.Sprintf("layer[%d].%s", i, problem.Key), "%s", problem.Message)
		}
		if l := &b.Layers[i]; l.Kind == terrain.DEM && l.Mode == terrain.DEMReplace {
			found.add(fmt.Sprintf("layer[%d].mode", i), "only a planet's own layer can replace the ground: move it to [[planet.layer]]")
		}
	}
	if found == nil {
		found = checkWhere(b.Where, momentOf(b), planet)
	}
	if b.AffectHeight && (b.Operation == brushes.Land || b.Operation == brushes.Sea) && isSeated(b) {
		found.add("height_reference", "a %s brush makes the ground beneath it, so its water_level cannot be measured from that: "+
			"measure it from the datum, or give the water a brush of its own", b.Operation)
	}
	if r := b.TextureRange; r != nil && r[0] == r[1] {
		found.add("texture_range", "its two ends are both %v, and must differ", r[0])
	}
	return found
}

func checkPlaces(b *brushes.Brush, shape *terrain.Shape, found *problems) {
	switch {
	case b.At != nil && len(b.Path) > 0:
		found.add("at", "a brush has either at (a stamp) or path (a spline), not both")
	case b.At == nil && len(b.Path) == 0:
		found.add("at", "a brush needs at = [a, b] (a stamp) or a path (a spline)")
	case b.At != nil:
		if err := shape.CheckPlace(*b.At); err != nil {
			found.add("at", "%v", err)
		}
		return
	}
	for i, p := range b.Path {
		if err := shape.CheckPlace(p.At); err != nil {
			found.add(fmt.Sprintf("path[%d].at", i), "%v", err)
		} else if (i > 0 || b.Closed) && antipodal(b.Path[(i+len(b.Path)-1)%len(b.Path)].At, p.At, shape) {
			found.add(fmt.Sprintf("path[%d].at", i), "it is opposite the point before it, so no way between them is the shortest: add a point between")
		}
	}
	if b.Closed && len(b.Path) > 0 && *found == nil && len(spline.MergeRepeats(b.Path, true, shape)) < 3 {
		found.add("closed", "a closed spline needs at least three different points")
	}
	if b.Filled && !b.Closed && len(b.Path) > 0 {
		found.add("filled", "only a closed spline can be filled: add closed = true")
	}
}

// antipodal reports whether two places lie on opposite sides of a sphere or a ring.
func antipodal(a, b terrain.Place, shape *terrain.Shape) bool {
	if !shapes.Of(shape).Wraps() {
		return false
	}
	return shape.Up(shape.Point(a)).Add(shape.Up(shape.Point(b))).Len() < 1e-7
}

// checkSpans limits masks and filters to 90° from their centre, beyond which their flat map is too distorted.
func checkSpans(b *brushes.Brush, shape *terrain.Shape, found *problems) {
	filters := b.AffectHeight && b.Operation.IsFilter()
	if b.Texture == "" && !filters {
		return
	}
	quarter := coverage.Padded(float64(shape.Radius() * (math.Pi / 2)))
	if !shapes.Of(shape).Wraps() {
		quarter = math.Inf(1)
	}
	width := 1.0
	for i, p := range b.Path {
		if i == 0 || p.Width > width {
			width = p.Width
		}
	}
	if span := float64(b.Radius*width) + b.Border; b.Texture != "" && span > quarter {
		found.add("radius", "a mask may span at most 90° from its centre, which is %.0f m here, and this one spans %.0f m", quarter, span)
	}
	if !filters {
		return
	}
	f := newFootprint(b, shape)
	if span := f.maxReach(); span > quarter {
		found.add("radius", "a filter may span at most 90° from its centre, which is %.0f m here, and this one spans %.0f m", quarter, span)
		return
	}
	box := f.extent(shape, &f.frame)
	if spacing := box.Spacing(&b.Filter, shape); !(box.Samples(spacing) <= erosion.MaxSamples) {
		found.add("filter.spacing", "%v m makes a grid of %.3g samples, and the limit is 4096 × 4096", spacing, box.Samples(spacing))
	}
}

// HasOwnWarnings reports whether an operation adds to the Warnings that any brush can have.
func HasOwnWarnings(o brushes.Operation) bool { return operations[o].warn != nil }

// Warnings lists why a brush that passes Check may not do what its maker expects.
func Warnings(b *brushes.Brush, planet *terrain.Planet, shape *terrain.Shape) []terrain.Problem {
	var found problems
	if warn := operations[b.Operation].warn; warn != nil && b.AffectHeight {
		found = warn(b)
	}
	if spacing := shape.Spacing(shape.MaxLevel()); 2*(b.Radius+b.Border) < spacing {
		found.add("radius", "the brush is smaller than the %.3g m between posts, so it may touch none", spacing)
	}
	if b.AffectHeight && b.Operation.IsEarthwork() && b.Stage == brushes.Geography && planet.Drainage != nil {
		found.add("stage", "the drainage carves its valleys into a geography %s afterwards, so that may not hold: make it a surface brush", b.Operation)
	}
	if b.Warming != 0 && planet.Climate == nil {
		found.add("warming", "the planet has no climate for it to change: add [planet.climate]")
	}
	if b.RainFactor != 1 && planet.Climate == nil && planet.Drainage == nil {
		found.add("rain_factor", "the planet has no rain for it to change: add [planet.climate] or [planet.drainage]")
	}
	if b.Mask != nil {
		if low, high := b.Mask.Range(); low == high {
			found.add("texture_channel", "the %s channel of the mask is %v everywhere", b.TextureChannel, low)
		}
	}
	if b.At != nil {
		centre := shape.Point(*b.At)
		if !shape.Contains(centre) {
			found.add("at", "its centre lies past the edge of the world")
		}
	}
	return found
}
