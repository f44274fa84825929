//go:build cgo

package render

import (
	"context"
	"errors"
	"image"
	"image/draw"
)

// stillTile is the most pixels along a side that Still draws at once, which bounds its memory on the device.
const stillTile = 4096

// Still waits until a scene is fully streamed, and returns its picture, which has the size of the viewport and needs no
// window of that size. The lit view is supersampled.
func (r *Renderer) Still(ctx context.Context, scene *Scene) (*image.RGBA, Stats, error) {
	return r.still(ctx, scene, stillTile)
}

func (r *Renderer) still(ctx context.Context, scene *Scene, tile int) (*image.RGBA, Stats, error) {
	if scene.Viewport.Empty() || len(scene.Planets) == 0 {
		return nil, Stats{}, errors.New("a picture needs a planet and at least one pixel")
	}
	s, size := r.scene, scene.Viewport.Size()
	streamed, err := s.streamer.Settle(ctx, scene.Planets, streamView(scene))
	if err != nil {
		return nil, Stats{}, err
	}
	if err := s.settleAtlases(ctx, scene); err != nil {
		return nil, Stats{}, err
	}
	s.settleMaps(scene, streamed)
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
				if err := errors.Join(ctx.Err(), r.Err()); err != nil {
					return nil, Stats{}, err
				}
				f.draw().Read()
			}
			draw.Draw(picture, image.Rect(x, size.Y-area.Max.Y, area.Max.X, size.Y-y),
				readPixels(image.Rectangle{Max: area.Size()}), image.Point{}, draw.Src)
		}
	}
	return picture, statsOf(streamed), r.Err()
}
