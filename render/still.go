//go:build cgo

package render

import (
	"context"
	"errors"
	"image"
	"image/draw"

	"example.com/planetview/render/internal/gpu"
)

// Still draws at most stillTile pixels along a side at once, and halves that while the device lacks the memory.
const stillTile, leastStillTile = 4096, 256

// Still waits until a scene is fully streamed, and returns its picture, which has the size of the viewport and needs no
// window of that size. The lit view is supersampled.
func (r *Renderer) Still(ctx context.Context, scene *Scene) (*image.RGBA, Stats, error) {
	for tile := stillTile; ; tile /= 2 {
		picture, stats, err := r.still(ctx, scene, tile)
		if !errors.Is(err, gpu.ErrOutOfMemory) || tile == leastStillTile {
			return picture, stats, err
		}
		for _, target := range append(r.scene.all(), r.scene.accumulation, r.scene.antialiased) {
			target.Delete()
		}
	}
}

func (r *Renderer) still(ctx context.Context, scene *Scene, tile int) (*image.RGBA, Stats, error) {
	if scene.Viewport.Empty() || len(scene.Planets) == 0 {
		return nil, Stats{}, errors.New("a picture needs a planet and at least one pixel")
	}
	s, size := r.scene, scene.Viewport.Size()
	s.streamer.SetMemoryBudget(scene.Options.Quality.preset().memory)
	streamed, err := s.streamer.Settle(ctx, scene.Planets, streamView(scene))
	if err != nil {
		return nil, Stats{}, err
	}
	if err := s.settleAtlases(ctx, scene); err != nil {
		return nil, Stats{}, err
	}
	s.settleMaps(scene, streamed)
	s.settleCloudiness(scene)
	s.trackContent(streamed.Planets)
	s.cached = cachedImage{}
	f := s.newFrame(scene, streamed, size)
	f.offline = true
	f.updateShadows()
	samples := 1
	if scene.Options.View == Lit {
		samples = f.quality.offlineSamples
	}

	picture, whole := image.NewRGBA(image.Rectangle{Max: size}), f.camera
	for y := 0; y < size.Y; y += tile {
		for x := 0; x < size.X; x += tile {
			area := image.Rect(x, y, x+tile, y+tile).Intersect(picture.Rect)
			f.camera = whole.cropped(area)
			for f.sample = 0; f.sample < samples; f.sample++ {
				f.draw().Read()
				if err := errors.Join(ctx.Err(), r.Err(), gpu.TakeError()); err != nil {
					return nil, Stats{}, err
				}
			}
			draw.Draw(picture, image.Rect(x, size.Y-area.Max.Y, area.Max.X, size.Y-y),
				readPixels(image.Rectangle{Max: area.Size()}), image.Point{}, draw.Src)
		}
	}
	return picture, statsOf(streamed), r.Err()
}
