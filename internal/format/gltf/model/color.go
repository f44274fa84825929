package model

import (
	"bytes"
	"image"
	"image/color"
	_ "image/jpeg" // the two formats that glTF allows
	_ "image/png"
	"math"
	"reflect"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/internal/base/srgb"
)

// colors returns, in sRGB, the product of the material's colour, its texture at each vertex and the vertex's colour.
func (r *reader) colors(p *gltf.Primitive, vertices int) ([][4]uint8, error) {
	material := &gltf.PBRMetallicRoughness{}
	if p.Material != nil && r.doc.Materials[*p.Material].PBRMetallicRoughness != nil {
		material = r.doc.Materials[*p.Material].PBRMetallicRoughness
	}
	own, err := r.attribute(p, gltf.COLOR_0)
	if err != nil {
		return nil, err
	}
	coordinates, err := r.attribute(p, gltf.TEXCOORD_0)
	if err != nil {
		return nil, err
	}
	texture := r.colorTexture(material.BaseColorTexture)
	colors := make([][4]uint8, vertices)
	for i := range colors {
		texel := [3]float64{1, 1, 1}
		if texture != nil && coordinates != nil {
			texel = texture.at(coordinates(i, 0), coordinates(i, 1))
		}
		colors[i][3] = 255
		for c := range texel {
			linear := material.BaseColorFactorOrDefault()[c] * texel[c]
			if own != nil {
				linear *= own(i, c)
			}
			colors[i][c] = srgb.EncodeByte(linear)
		}
	}
	return colors, nil
}

// attribute returns a reader of one component of one vertex, with integers scaled to 0..1, or nil.
func (r *reader) attribute(p *gltf.Primitive, name string) (func(vertex, component int) float64, error) {
	accessor, ok := p.Attributes[name]
	if !ok {
		return nil, nil
	}
	data, err := modeler.ReadAccessor(&r.doc, r.doc.Accessors[accessor], nil)
	values := reflect.ValueOf(data)
	return func(vertex, component int) float64 {
		v := values.Index(vertex).Index(component)
		if v.CanFloat() {
			return v.Float()
		}
		return float64(v.Uint()) / float64(uint64(1)<<v.Type().Bits()-1)
	}, err
}

// colorTexture is a base colour texture. Transparent texels, such as the corners of a leaf card, take meanColor, the
// mean of the opaque ones in linear RGB.
type colorTexture struct {
	image.Image
	meanColor [3]float64
}

// colorTexture decodes and caches a texture. It returns nil unless that is a PNG or JPEG inside the file, of at most
// 2²⁶ pixels.
func (r *reader) colorTexture(info *gltf.TextureInfo) *colorTexture {
	if info == nil || r.doc.Textures[info.Index].Source == nil {
		return nil
	}
	source := *r.doc.Textures[info.Index].Source
	if known, ok := r.textures[source]; ok || r.doc.Images[source].BufferView == nil {
		return known
	}
	if r.textures == nil {
		r.textures = map[int]*colorTexture{}
	}
	r.textures[source] = nil
	data, _ := modeler.ReadBufferView(&r.doc, r.doc.BufferViews[*r.doc.Images[source].BufferView])
	if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width*size.Height > 1<<26 {
		return nil
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	p := &colorTexture{Image: decoded}
	const probes = 32
	var sum [3]float64
	opaque := 0.0
	for i := range probes * probes {
		if texel, ok := p.texel((float64(i%probes)+0.5)/probes, (float64(i/probes)+0.5)/probes); ok {
			sum, opaque = [3]float64{sum[0] + texel[0], sum[1] + texel[1], sum[2] + texel[2]}, opaque+1
		}
	}
	for c := range sum {
		p.meanColor[c] = sum[c] / max(opaque, 1)
	}
	r.textures[source] = p
	return p
}

func (p *colorTexture) at(u, v float64) [3]float64 {
	if texel, opaque := p.texel(u, v); opaque {
		return texel
	}
	return p.meanColor
}

func (p *colorTexture) texel(u, v float64) (linear [3]float64, opaque bool) {
	size := p.Bounds().Size()
	x, y := int((u-math.Floor(u))*float64(size.X)), int((v-math.Floor(v))*float64(size.Y))
	c := color.NRGBAModel.Convert(p.At(min(x, size.X-1), min(y, size.Y-1))).(color.NRGBA)
	return [3]float64{srgb.DecodeByte(c.R), srgb.DecodeByte(c.G), srgb.DecodeByte(c.B)}, c.A >= 128
}
