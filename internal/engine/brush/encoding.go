package brush

import (
	"math"

	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/engine/index"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// The records written here are laid out in docs/cache-format.md.

const (
	flagLinear = 1 << iota
	flagWater
	flagMasksBiome
	flagMask
	flagMaskFlip
	flagCurve
	flagGeography
	flagErosion
)

// flagParts is set in the byte of the biome action when a u32 follows, with a bit for each of these parts of a record.
const flagParts = 0x80

const (
	partEdgeNoise = 1 << iota
	partLayers
	partClimate
	partClearing
	partConditions
	partSection
	partSharedGrid
	partMaterial
	partLowersRivers
)

// partFeatures lists, by bit, the feature that a cache with each part requires.
var partFeatures = [...]string{
	"brush edge noise", "brush layers", "brush climate", "brush clears foliage", "brush conditions", "brush cross-section", "shared filter grids",
	"brush materials", "brush lowers rivers",
}

func (p *Primitive) parts() (bits int) {
	for bit, has := range [len(partFeatures)]bool{
		p.edge != nil, p.extras.layers != nil, p.extras.climate != nil, p.extras.clears, p.extras.where != nil, p.section != nil, p.SharesGrid(),
		p.extras.material != nil, p.extras.lowers,
	} {
		if has {
			bits |= 1 << bit
		}
	}
	return bits
}

// geographyFeature is required by a cache that has a geography brush.
const geographyFeature = "geography brushes"

// minPrimitiveBytes is the size of the shortest record, which bounds what a count may claim.
const minPrimitiveBytes = 7 + 9*8

// encodeSettings writes all but the curve and a filter's result. bufferNumber names a buffer.
func (p *Primitive) encodeSettings(w *serialization.Writer, bufferNumber func(*field.Field) int) {
	f := &p.falloff
	w.Flags(f.Linear, p.water.present, p.biome.masked, p.mask != nil, p.mask != nil && p.mask.Flip, p.curve != nil, p.geography, p.extras.erosion != nil)
	action, parts := uint8(p.biome.action), p.parts()
	if parts != 0 {
		action |= flagParts
	}
	w.Bytes = append(w.Bytes, p.levels, p.effect.kind().code, action, p.biome.index, p.color.painted, p.color.inverted)
	w.F64(p.at[0], p.at[1], f.Radius, f.InnerRatio, f.Border, f.Opacity)
	p.effect.encode(w)
	w.F64(p.stampHeight, p.water.level, p.biome.amount)
	for channel := range len(p.color.values) {
		if p.color.paints(channel) {
			w.F64(p.color.values[channel])
		}
	}
	if p.extras.erosion != nil {
		w.F64(p.extras.erosion.value)
	}
	if m := p.mask; m != nil {
		w.U32(bufferNumber(m.Field))
		w.F64(m.Sin, m.Cos, m.Scale)
	}
	if parts != 0 {
		p.encodeParts(w, bufferNumber)
	}
}

func (p *Primitive) encodeParts(w *serialization.Writer, bufferNumber func(*field.Field) int) {
	w.U32(p.parts())
	if e := p.edge; e != nil {
		w.F64(e.Amplitude, e.Wavelength)
		w.U64(e.Seed)
	}
	if l := p.extras.layers; l != nil {
		cachefile.EncodeBrushLayers(w, l.settings, bufferNumber)
	}
	if c := p.extras.climate; c != nil {
		w.F64(c.warming, c.rainFactor)
	}
	if c := p.extras.where; c != nil {
		cachefile.EncodeBrushConditions(w, c.settings)
	}
	if p.section != nil {
		p.section.encode(w)
	}
	if g := p.extras.grid; g != nil {
		w.F64(g.at[0], g.at[1])
	}
	if m := p.extras.material; m != nil {
		m.encode(w)
	}
}

func (p *Primitive) decodeParts(r *serialization.Reader, shape *terrain.Shape, planet *cachefile.Planet) {
	parts := r.U32()
	r.Require(parts < 1<<len(partFeatures), "a brush has an unknown part")
	if parts&partEdgeNoise != 0 {
		p.edge = coverage.NewEdgeNoise(r.Positive(), r.Positive(), r.U64())
	}
	if parts&partLayers != 0 {
		if settings := cachefile.DecodeBrushLayers(r, planet.Buffers); r.Err() == nil {
			p.ownExtras().layers = newLayers(settings, planet.Settings.Seed, shape)
		}
	}
	if parts&partClimate != 0 {
		p.ownExtras().climate = &climatePaint{warming: r.F64(-100, 100), rainFactor: r.F64(0, maxWetting)}
	}
	if parts&partClearing != 0 {
		p.ownExtras().clears = true
	}
	if parts&partConditions != 0 {
		settings := cachefile.DecodeBrushConditions(r)
		if r.Require(r.Err() != nil || checkWhere(settings, p.moment(), planet.Settings) == nil, "a brush has a condition that it cannot read"); r.Err() == nil {
			p.ownExtras().where = newWhere(settings, planet.Settings, shape)
		}
	}
	if parts&partSection != 0 {
		p.section = decodeSection(r)
	}
	if parts&partSharedGrid != 0 {
		p.ownExtras().grid = newSharedGrid(shape, terrain.Place{r.Finite(), r.Finite()})
	}
	if parts&partMaterial != 0 {
		p.ownExtras().material = decodeMaterialPaint(r, planet.Settings)
	}
	if parts&partLowersRivers != 0 {
		p.ownExtras().lowers = true
	}
}

func (p *Primitive) decode(r *serialization.Reader, shape *terrain.Shape, planet *cachefile.Planet) {
	flags := r.U8()
	p.extras = noExtras
	p.falloff.Linear, p.water.present, p.biome.masked = flags&flagLinear != 0, flags&flagWater != 0, flags&flagMasksBiome != 0
	p.levels = r.U8()
	kind := effectKinds[r.U8()]
	action := r.U8()
	p.biome.action, p.biome.index, p.color.painted, p.color.inverted = biomeAction(action&^flagParts), r.U8(), r.U8(), r.U8()
	r.Require(kind != nil && p.biome.action < biomeActions, "a brush has an unknown operation")
	if r.Require(int(p.biome.index) < len(planet.Settings.Biomes), "a brush uses a biome that the planet does not have"); r.Err() != nil {
		return
	}
	p.at = terrain.Place{r.Finite(), r.Finite()}
	f := &p.falloff
	f.Radius, f.InnerRatio, f.Border, f.Opacity = r.NonNegative(), r.F64(0, 1), r.NonNegative(), r.NonNegative()
	p.effect, p.writes = kind.decode(r), kind.writes
	p.stampHeight, p.water.level, p.biome.amount = r.Finite(), r.Finite(), r.F64(0, 1)
	for channel := range len(p.color.values) {
		if p.color.paints(channel) {
			p.color.setValue(channel, r.F64(0, 1))
		}
	}
	if p.geography = flags&flagGeography != 0; flags&flagErosion != 0 {
		p.ownExtras().erosion = &erosionPaint{r.F64(0, 1)}
	}
	if flags&flagMask != 0 {
		number := r.U32()
		if r.Require(number < len(planet.Buffers), "a brush uses a mask that the file does not have"); r.Err() == nil {
			p.mask = &coverage.Mask{Field: planet.Buffers[number], Sin: r.F64(-1, 1), Cos: r.F64(-1, 1), Scale: r.Positive(), Flip: flags&flagMaskFlip != 0}
		}
	}
	if action&flagParts != 0 {
		p.decodeParts(r, shape, planet)
	}
	if flags&flagCurve != 0 {
		p.curve = spline.Decode(r, p.falloff, p.mask, shape)
	}
	if r.Err() != nil {
		return
	}
	p.deriveBounds(shape)
	p.decodeResult(r, shape)
}

// Encode writes a set with no pending filter, and declares the features that it needs. The index is built afresh, so
// the bytes do not depend on the edits that led to the set.
func (s *Set) Encode(w *serialization.Writer, file *cachefile.Encoder) {
	all := s.Near(nil, Everywhere)
	numbers := make(map[*Primitive]int, len(all))
	fresh := NewSet(s.shape).editor()
	used, parts := map[*effectKind]bool{}, 0
	w.U32(len(all))
	for i, p := range all {
		numbers[p], used[p.effect.kind()] = i, true
		parts |= p.parts()
		fresh.insert(p)
		p.encodeSettings(w, file.BufferNumber)
		if p.curve != nil {
			p.curve.Encode(w)
		}
		if p.bake != nil {
			p.encodeResult(w)
		}
	}
	if len(all) > 0 {
		fresh.tree.Encode(w, numbers)
	}
	if s.HasGeography() {
		file.RequireFeature(geographyFeature)
	}
	for bit, feature := range partFeatures {
		if parts>>bit&1 != 0 {
			file.RequireFeature(feature)
		}
	}
	for kind := range used {
		file.RequireFeature(kind.feature())
	}
}

// DecodeSet reads what Encode wrote, for a planet of that shape. Faults are left in the reader.
func DecodeSet(r *serialization.Reader, shape *terrain.Shape, planet *cachefile.Planet) *Set {
	s := NewSet(shape)
	all := make([]Primitive, r.Count(minPrimitiveBytes))
	for i := range all {
		p := &all[i]
		if p.decode(r, shape, planet); r.Err() != nil {
			return nil
		}
		// Primitives from a cache are never edited or reordered, so the position in the list serves as the hash.
		p.order, p.hash = order{priority: math.Inf(-1), serial: uint64(i)}, uint64(i)
		if p.ChangesClimate() {
			p.extras.climate.hash = p.hash
		}
		if s.count(p, 1); p.bake != nil {
			s.baking = append(s.baking, p)
		}
	}
	if s.summariseConditions(); len(all) > 0 {
		s.tree = index.Decode(r, shape, all)
	}
	return s
}
