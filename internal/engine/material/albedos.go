package material

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/lru"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Albedos turns the albedo images of biomes' tables into textures, and keeps the recent ones, so that an edit of
// something else gives the same textures again. It is safe for concurrent use.
type Albedos struct {
	recent *lru.Cache[[3]*field.Field, *terrain.Texture]
}

// NewAlbedos returns an empty store.
func NewAlbedos() *Albedos {
	const budget = 512 << 20
	return &Albedos{lru.New[[3]*field.Field, *terrain.Texture](budget)}
}

// texture returns nil for no image.
func (a *Albedos) texture(channels [3]*field.Field) *terrain.Texture {
	if channels[0] == nil {
		return nil
	}
	if t, kept := a.recent.Get(channels); kept {
		return t
	}
	width, height := channels[0].Size()
	t := &terrain.Texture{Width: width, Height: height, RGBA: make([]byte, 4*width*height)}
	for c, channel := range channels {
		for i, value := range channel.Values()[:min(width*height, len(channel.Values()))] {
			t.RGBA[4*i+c], t.RGBA[4*i+3] = uint8(float64(255*exact.Clamp(float64(value), 0, 1))+0.5), 255
		}
	}
	a.recent.Put(channels, t, 4*len(t.RGBA)) // with the fields that the key keeps alive
	return t
}
