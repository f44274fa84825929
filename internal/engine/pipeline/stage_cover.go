package pipeline

import (
	"sync"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/material"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// coverStage gives each point of the finished ground its materials. It is the last stage. Its slopes come from the
// level's own posts (cover_relief.go), which a chunk's bounds already allow for, so only other surveys need an apron.
type coverStage struct{ rules *material.Rules }

func newCoverStage(g *procedural.Generator) coverStage {
	return coverStage{material.Compile(g.Planet(), g.Shape())}
}

func (s coverStage) channels() (inputs, outputs batch.Channels) {
	return withWater(s.rules.Inputs()) | batch.HiddenSlope, batch.Cover
}

func (s coverStage) apron(*World) float64 { return s.rules.Apron() }

// hash leaves out every look. It takes materials by their places in the palette, so that they can be renamed.
func (coverStage) hash(w *World, h *hasher) {
	p := w.Settings()
	h.settings("sea_level", "biome.surface.opacity", "biome.surface.where", "biome.material.height_range",
		"biome.material.rock_slope", "biome.material.beach_height", "biome.material.snow_line")
	h.Uint(uint64(len(p.Materials)))
	for i := range p.Biomes {
		h.Bool(p.Biomes[i].Material.HighColor != nil)
		for _, s := range p.Biomes[i].Surfaces {
			h.Uint(uint64(material.Index(p, s.Material)))
		}
	}
}

func (coverStage) configure(w, before *World) {
	settings, albedos := w.settings, w.albedos
	w.palette = sync.OnceValue(func() []material.Look { return material.Palette(settings, albedos) })
	if before == nil || layersHash(settings) != layersHash(before.settings) {
		w.hiddenSlopes = w.Generator.NewHiddenSlopes()
	}
}

// layersHash covers all that hidden slopes are measured from.
func layersHash(p *terrain.Planet) uint64 {
	h := newHasher(p)
	h.shapeAndSeed()
	h.settings("layer")
	h.heightmaps(p.Layers)
	h.Uint(uint64(len(p.Biomes)))
	h.biomeLayers()
	return h.Sum()
}

// coverScratch is an evaluator's memory for the stage.
type coverScratch struct {
	stencil kernel.Stencil // first, for the alignment of its arrays
	rules   material.Scratch
	relief  reliefScratch
	pairs   material.Pairs
}

func (s coverStage) run(e *Evaluator) {
	if e.cover == nil {
		e.cover = new(coverScratch)
	}
	n := e.Len()
	if e.layout != nil {
		n = terrain.ChunkPosts * terrain.ChunkPosts // without the apron
	}
	ground := newCoverGround(e)
	if relief, _ := s.rules.ReadsPosts(e.Biomes); relief {
		ground.findNeighbours()
	}
	s.rules.Cover(&e.cover.pairs, &e.Batch.Batch, n, ground.spacing, ground, &e.cover.rules)
}

// Cover returns the materials of a batch that was run for batch.Cover.
func (e *Evaluator) Cover() *material.Pairs { return &e.cover.pairs }

// Palette returns the looks of the planet's materials, for reading only.
func (w *World) Palette() []material.Look { return w.palette() }

// UsesMaterial reports whether a rule or a brush lays an entry of the palette.
func (w *World) UsesMaterial(index int) bool {
	return w.stages[len(w.stages)-1].(coverStage).rules.Lays(index) || w.Brushes.PaintsMaterial(index)
}
