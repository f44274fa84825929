package seedpanel

import (
	"context"
	"image"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/worldmap"
)

const thumbnailPixels = 192 * 96

// thumbnailer maps a planet under one seed after another. It compiles the brushes only once.
type thumbnailer struct {
	settings *terrain.Planet
	brushes  []*brushes.Brush
	planet   *ground.Planet
}

func (t *thumbnailer) thumbnail(ctx context.Context, seed int64) (*image.NRGBA, error) {
	snapshot, err := t.preview(ctx, seed)
	if err != nil {
		return nil, err
	}
	return worldmap.Thumbnail(ctx, snapshot, thumbnailPixels), nil
}

func (t *thumbnailer) preview(ctx context.Context, seed int64) (_ *ground.Snapshot, err error) {
	settings := project.Reseeded(t.settings, seed)
	if d := settings.Drainage; d != nil { // too fine to see, but biomes and brushes may name it
		d.Resolution, d.Lakes = new(16), false
	}
	if t.planet == nil {
		// Filters too are too fine to see, and have no previews.
		t.brushes = slices.DeleteFunc(slices.Clone(t.brushes), func(b *brushes.Brush) bool { return b.Operation.IsFilter() })
		t.planet, err = ground.Compile(settings, t.brushes)
	} else {
		err = t.planet.Recompile(settings, t.brushes)
	}
	if err != nil {
		return nil, err
	}
	return t.planet.Preview(ctx)
}
