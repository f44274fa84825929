//go:build cgo

package render

import (
	"context"
	"runtime/debug"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// fieldArrowPixels is the distance between the arrows of the wind and plates views.
const fieldArrowPixels = 34

// fieldAtlas is the GPU copy of a world's thematic.Atlas. The last one shows while the next is sampled in the background.
type fieldAtlas struct {
	shown                 *thematic.Atlas // nil if there is none
	cube, detail, palette *gpu.Texture
	job                   *atlasJob // nil if none runs
}

type atlasJob struct {
	theme  thematic.Theme
	cancel context.CancelFunc
	result chan *thematic.Atlas // gets nil if the job was cancelled
}

func (a *fieldAtlas) stop() {
	if a.job != nil {
		a.job.cancel()
		<-a.job.result
		a.job = nil
	}
}

func (a *fieldAtlas) delete() {
	a.stop()
	a.show(nil)
}

// show replaces the textures.
func (a *fieldAtlas) show(atlas *thematic.Atlas) {
	for _, t := range []*gpu.Texture{a.cube, a.detail, a.palette} {
		t.Delete()
	}
	a.shown, a.cube, a.detail, a.palette = atlas, nil, nil, nil
	if atlas == nil {
		return
	}
	upload := func(s thematic.Sheet) *gpu.Texture {
		if s.Size == 0 {
			s = thematic.Sheet{Size: 2, Texels: make([][4]uint32, 4)}
		}
		return gpu.NewTexture(gpu.RGBA32UI, gpu.Nearest, s.Size, len(s.Texels)/s.Size, gpu.Bytes(s.Texels))
	}
	a.cube, a.detail, a.palette = upload(atlas.Cube), upload(atlas.Detail), newPalette(atlas.Theme.Palette(atlas.Snapshot.Settings()))
}

func newPalette(colors []thematic.Color) *gpu.Texture {
	texels := make([][4]uint8, len(colors))
	for i, color := range colors {
		for channel, value := range color {
			texels[i][channel] = uint8(255*value + 0.5)
		}
	}
	return gpu.NewTexture(gpu.RGBA8, gpu.Nearest, len(texels), 1, gpu.Bytes(texels))
}

// atlasRequest is the atlas that a scene calls for on one planet. Its theme is "" if it calls for none.
type atlasRequest struct {
	theme    thematic.Theme
	snapshot *ground.Snapshot
	patch    thematic.Patch
}

func atlasFor(scene *Scene, planet *ground.Planet) atlasRequest {
	theme, s := thematic.Of(scene.Options.View), planet.Snapshot()
	if !theme.IsField() || theme.MissingStage(s.Settings()) != "" {
		return atlasRequest{}
	}
	position := scene.Camera.Position.Sub(vector.Of(s.Settings().Position))
	return atlasRequest{theme, s, thematic.PatchFor(s.Shape(), position, scene.Camera.Forward.Unit())}
}

// updateAtlases shows the atlases that have been finished, starts those that are wanted, and returns how many are
// pending. A job runs on through later edits, or nothing would show during a drag.
func (s *scenePass) updateAtlases(scene *Scene) (pending int) {
	for _, planet := range scene.Planets {
		a, wanted := &s.world(planet).field, atlasFor(scene, planet)
		if a.job != nil && a.job.theme != wanted.theme {
			a.stop()
		}
		before := a.shown
		if a.job != nil && len(a.job.result) > 0 {
			a.job.cancel()
			a.show(<-a.job.result)
			a.job = nil
		}
		if a.shown != nil && a.shown.Theme != wanted.theme {
			a.show(nil)
		}
		if a.shown != before {
			s.contentVersion++
		}
		if a.job == nil && wanted.theme != "" && (a.shown == nil || a.shown.Snapshot != wanted.snapshot || !a.shown.Patch.Serves(wanted.patch)) {
			a.job = s.startAtlas(wanted, a.shown)
		}
		if a.job != nil {
			pending++
		}
	}
	return pending
}

func (s *scenePass) startAtlas(r atlasRequest, earlier *thematic.Atlas) *atlasJob {
	ctx, cancel := context.WithCancel(context.Background())
	job := &atlasJob{r.theme, cancel, make(chan *thematic.Atlas, 1)}
	go func() {
		var finished *thematic.Atlas
		defer func() {
			if value := recover(); value != nil {
				s.reportPanic(value, debug.Stack())
			}
			job.result <- finished
			s.wake()
		}()
		if atlas, err := thematic.NewAtlas(ctx, r.theme, r.snapshot, r.patch, earlier); err == nil {
			finished = atlas
		}
	}()
	return job
}

// settleAtlases samples the wanted atlases before it returns.
func (s *scenePass) settleAtlases(ctx context.Context, scene *Scene) (err error) {
	for _, planet := range scene.Planets {
		a, r := &s.world(planet).field, atlasFor(scene, planet)
		a.stop()
		var atlas *thematic.Atlas
		if r.theme != "" {
			if atlas, err = thematic.NewAtlas(ctx, r.theme, r.snapshot, r.patch, a.shown); err != nil {
				return err
			}
		}
		a.show(atlas)
	}
	return nil
}

// drawTheme draws a world's part of a thematic view over f.color. A field that has no atlas is left grey.
func (f *frame) drawTheme(w *world, theme thematic.Theme) {
	a, seaOpacity := &w.field, 0.0
	switch {
	case theme.IsField() && a.shown == nil:
		theme, seaOpacity = "none", 1
	case theme == thematic.Biomes && w.Settings.BiomeMap.Layout != terrain.ClimateLayout:
		seaOpacity = 0.85 // what is painted under the sea shows faintly
	case !theme.CoversSea():
		seaOpacity = 1
	}
	p := f.use(w, "fullscreen.vert", "thematic.frag", "THEME_"+string(theme))
	f.applyGBuffer(p)
	if a.shown != nil {
		a.apply(p)
	}
	p.Int("uArrowPixels", fieldArrowPixels)
	p.Float("uLineColor", thematic.LineColor[:]...)
	p.Float("uSeaColor", thematic.SeaColor[:]...)
	p.Float("uPlateColor", thematic.PlateColor[:]...)
	p.Float("uSeaOpacity", seaOpacity)
	f.drawFullScreen()
}

// apply sets the uniforms of thematic.glsl.
func (a *fieldAtlas) apply(p *gpu.Program) {
	patch := a.shown.Patch
	p.Texture("uCube", a.cube)
	p.Texture("uDetail", a.detail)
	p.Texture("uPalette", a.palette)
	setVec(p, "uPatchCenter", patch.Center)
	setVec(p, "uPatchRight", patch.Right.Scale(1/max(patch.Extent, 1e-9)))
	setVec(p, "uPatchUp", patch.Up.Scale(1/max(patch.Extent, 1e-9)))
	p.Float("uLapse", a.shown.Datum, a.shown.Lapse)
}
