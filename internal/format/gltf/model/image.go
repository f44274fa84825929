package model

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // the formats that glTF allows
	_ "image/png"
	"maps"
	"slices"

	"github.com/qmuntal/gltf/modeler"
	_ "golang.org/x/image/webp"

	"example.com/planetview/internal/format/mipmap"
	"example.com/planetview/terrain"
)

// The limits on textures. An image of more than maxPixels is refused; the others are met by halving.
const (
	maxPixels       = 1 << 28
	maxTextureSide  = 4096
	maxTextureBytes = 512 << 20 // of one model's, at four bytes a texel
)

type decodedImage struct {
	texture *terrain.Texture
	content mipmap.Content // of its first use
}

// halve works in place, since materials already point to the texture.
func (d *decodedImage) halve() {
	half := mipmap.Halve(d.texture, d.content)
	d.texture.Width, d.texture.Height, d.texture.RGBA = half.Width, half.Height, half.RGBA
}

// image decodes an image, once.
func (r *reader) image(index int, content mipmap.Content) (_ *terrain.Texture, err error) {
	if known := r.images[index]; known != nil {
		return known.texture, nil
	}
	data, err := r.imageFile(index)
	if err != nil {
		return nil, err
	}
	d := &decodedImage{content: content}
	if d.texture, err = decodeTexture(data); err != nil {
		return nil, err
	}
	for max(d.texture.Width, d.texture.Height) > maxTextureSide {
		d.halve()
	}
	r.images[index] = d
	fitImages(r.images, maxTextureBytes)
	return d.texture, nil
}

// Cost estimates, from the headers of a file's images, the bytes that its model keeps and those that reading it takes
// besides. What cannot be read counts for nothing.
func Cost(path string, locate Locate) (kept, reading float64) {
	defer func() { _ = recover() }() // as in Read, which names the fault
	doc, size, err := readDocument(path)
	if err != nil {
		return 0, 0
	}
	r := &reader{doc: doc, locate: locate}
	if r.loadBuffers(size) != nil {
		return 0, 0
	}
	var buffers, textures, largest float64
	for _, buffer := range doc.Buffers {
		buffers += float64(len(buffer.Data))
	}
	for index := range doc.Images {
		data, _ := r.imageFile(index)
		if c, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && float64(c.Width)*float64(c.Height) <= maxPixels {
			full := 4 * float64(c.Width) * float64(c.Height)
			textures, largest = textures+min(full, 4*maxTextureSide*maxTextureSide), max(largest, full)
		}
	}
	return buffers + min(textures, maxTextureBytes), buffers + 2*largest
}

// imageFile returns an image as it is stored.
func (r *reader) imageFile(index int) ([]byte, error) {
	source := r.doc.Images[index]
	if source.BufferView != nil {
		return modeler.ReadBufferView(r.doc, r.doc.BufferViews[*source.BufferView])
	}
	return r.resource(source.URI)
}

// fitImages halves the largest image until all fit a budget in bytes.
func fitImages(images map[int]*decodedImage, budget int) {
	for {
		var largest *decodedImage
		total := 0
		for _, index := range slices.Sorted(maps.Keys(images)) {
			d := images[index]
			if total += len(d.texture.RGBA); largest == nil || len(d.texture.RGBA) > len(largest.texture.RGBA) {
				largest = d
			}
		}
		if total <= budget {
			return
		}
		largest.halve()
	}
}

// decodeTexture ignores colour profiles and orientation, as glTF requires.
func decodeTexture(data []byte) (*terrain.Texture, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("this is not a PNG, JPEG or WebP image")
	} else if err == nil && (size.Width < 1 || size.Height < 1 || size.Width > maxPixels/size.Height) {
		return nil, fmt.Errorf("it has %d × %d pixels, and the limit is 16384 × 16384", size.Width, size.Height)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged (%w)", err)
	}
	t := &terrain.Texture{Width: decoded.Bounds().Dx(), Height: decoded.Bounds().Dy()}
	switch p := decoded.(type) {
	case *image.NRGBA:
		t.RGBA = p.Pix
	case *image.RGBA: // always opaque
		t.RGBA = p.Pix
	default:
		at := pixelReader(decoded, format == "webp")
		t.RGBA = make([]byte, 0, 4*t.Width*t.Height)
		for y := range t.Height {
			for x := range t.Width {
				c := at(x, y)
				t.RGBA = append(t.RGBA, c.R, c.G, c.B, c.A)
			}
		}
	}
	return t, nil
}

// pixelReader reads colours that are not multiplied by alpha. The standard library takes all Y′CbCr to have JPEG's full
// range, but a lossy WebP has the studio range of BT.601.
func pixelReader(decoded image.Image, studioRange bool) func(x, y int) color.NRGBA {
	fromYCbCr := func(c color.YCbCr, alpha uint8) color.NRGBA {
		if !studioRange {
			r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
			return color.NRGBA{R: r, G: g, B: b, A: alpha}
		}
		y, cb, cr := 298*(int(c.Y)-16)+128, int(c.Cb)-128, int(c.Cr)-128
		code := func(v int) uint8 { return uint8(min(max(v>>8, 0), 255)) }
		return color.NRGBA{R: code(y + 409*cr), G: code(y - 100*cb - 208*cr), B: code(y + 516*cb), A: alpha}
	}
	switch p := decoded.(type) {
	case *image.YCbCr:
		return func(x, y int) color.NRGBA { return fromYCbCr(p.YCbCrAt(x, y), 255) }
	case *image.NYCbCrA:
		return func(x, y int) color.NRGBA { return fromYCbCr(p.YCbCrAt(x, y), p.A[p.AOffset(x, y)]) }
	case *image.NRGBA64:
		return func(x, y int) color.NRGBA {
			c := p.NRGBA64At(x, y)
			return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
		}
	}
	return func(x, y int) color.NRGBA { // opaque, or a palette of NRGBA
		c, _ := color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA)
		return c
	}
}
