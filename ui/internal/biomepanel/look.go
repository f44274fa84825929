package biomepanel

import (
	"fmt"
	"slices"

	"example.com/planetview/internal/engine/material"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

func (p *panel) drawLookPage() {
	if b := p.selected(); len(b.Surfaces) == 0 {
		p.drawTable(b)
	} else {
		p.drawSurfaces(b)
	}
	widget.Heading("Water")
	p.drawSettings("water")
	widget.Heading("For the game")
	p.drawSettings("ground_class", "vertex_color")
}

// drawTable is for a biome without surfaces.
func (p *panel) drawTable(b *terrain.Biome) {
	if name := b.Name; widget.WideButton("biome.convert", "Turn these into surfaces", 0) {
		p.Session.EditSettings("Give surfaces to "+name, func(s *terrain.Planet) { material.ConvertTable(s, &s.Biomes[s.BiomeIndex(name)]) })
	}
	widget.Tooltip("Lay textured materials in the same colours and places, by rules that you can change.")
	form.FileProblem(p.Session.Doc, "biome.material.albedo", b.Material.Albedo)
	p.drawSettings("material")
}

func (p *panel) drawSurfaces(b *terrain.Biome) {
	widget.Paragraph("Each surface covers those before it.", style.TextMuted)
	for i, s := range b.Surfaces {
		for k, problem := range p.Forms.Materials.Problems(s.Material) {
			widget.Warning(fmt.Sprintf("biome.surface[%d].problem/%d", i, k), problem, style.Error)
		}
	}
	p.drawSettings("surface")
	if hidesGround(b) {
		widget.Heading("On the map")
	} else {
		widget.Heading("Under the surfaces")
	}
	p.drawSettings("material")
}

// hidesGround reports whether a surface covers all of the plain ground that a biome's table describes.
func hidesGround(b *terrain.Biome) bool {
	return slices.ContainsFunc(b.Surfaces, func(s terrain.Surface) bool { return s.Opacity == 1 && len(s.Where) == 0 })
}

// replacedBySurfaces reports whether a setting of a biome's table has no effect.
func replacedBySurfaces(b *terrain.Biome, path string) bool {
	switch path {
	case "material.rock", "material.rock_slope", "material.beach", "material.beach_height", "material.snow", "material.snow_line":
		return len(b.Surfaces) > 0
	case "material.high_color", "material.height_range", "material.albedo", "material.texture_size":
		return hidesGround(b)
	}
	return false
}
