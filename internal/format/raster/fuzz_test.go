package raster

import (
	"bytes"
	"image"
	"io"
	"math"
	"os"
	"testing"

	"example.com/planetview/internal/engine/equirect"
	"example.com/planetview/terrain/field"
)

func openBytes(data []byte, name string, raw *field.Raw) (*decoder, error) {
	return open(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), name, RawOptions(raw))
}

// checkAnyInput holds for every file: it is refused, or gives the size that it promised, a mask within 0..1 and finite
// heights on a finite placement.
func checkAnyInput(t *testing.T, data []byte, name string, raw *field.Raw) {
	const maxPixelsToDecode = 1 << 18
	d, err := openBytes(data, name, raw)
	if err != nil || d.width*d.height > maxPixelsToDecode {
		return
	}
	checkFinite(t, "preview", previewField(d, Options{}))
	img, err := d.decode()
	if err != nil {
		return
	}
	if img.width != d.width || img.height != d.height {
		t.Fatalf("the header promised %d × %d, and the image is %d × %d", d.width, d.height, img.width, img.height)
	}
	for _, channel := range []string{"luminance", "alpha"} {
		mask, err := img.Mask(channel, nil, 16)
		if err != nil {
			t.Fatal(err)
		}
		checkFinite(t, "mask", mask)
		if low, high := mask.Range(); low < 0 || high > 1 {
			t.Fatalf("the %s mask runs from %v to %v", channel, low, high)
		}
	}
	heights, err := img.Heightmap()
	if err != nil {
		return
	}
	checkFinite(t, "heightmap", heights.Field)
	laid, places := equirect.NewSampler(heights, -180), [][2]float64{{90, 0}, {-90, 10}, {0, 180}, {12, -179.9}}
	if p := heights.Placement; p != nil {
		places = append(places, [2]float64{p.Latitude, p.Longitude})
	}
	for mip, at := range places {
		if value, _ := laid.At(at[0], at[1], mip%3); math.IsNaN(value) || math.IsInf(value, 0) {
			t.Fatalf("the height at %v is %v", at, value)
		}
	}
}

func checkFinite(t *testing.T, what string, f *field.Field) {
	for i, v := range f.Values() {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			t.Fatalf("value %d of the %s is %v", i, what, v)
		}
	}
}

func fuzzFormat(f *testing.F, extension string, seeds ...[]byte) {
	for _, path := range fixtures(f, "*"+extension) {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		seeds = append(seeds, data)
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyInput(t, data, "image"+extension, nil) })
}

func FuzzTIFF(f *testing.F) { fuzzFormat(f, ".tif") }
func FuzzTGA(f *testing.F)  { fuzzFormat(f, ".tga") }
func FuzzEXR(f *testing.F)  { fuzzFormat(f, ".exr") }
func FuzzJPEG(f *testing.F) { fuzzFormat(f, ".jpg") }
func FuzzPNG(f *testing.F)  { fuzzFormat(f, ".png") }

func FuzzASC(f *testing.F) {
	fuzzFormat(f, ".asc", []byte("NCOLS 2\r\nNROWS 2\r\nxllcenter 5\r\nyllcenter 44\r\ncellsize 0,5\r\nNODATA_value nan\r\n1 nan\r\n3e38 -4\x1a"))
}

func FuzzRaw(f *testing.F) {
	extensions := []string{".r16", ".raw", ".r32", ".hgt", ".img", ".dat"}
	types := []string{"", "auto", "uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64", "other"}
	for i := range types {
		f.Add(bytes.Repeat([]byte{0x80, 0, 0xff, 0x7f, 1, 2, 0xc0, 0x7f}, 8), uint8(i), uint8(i), int32(i%3*2), int32(0), i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, data []byte, extension, kind uint8, width, height int32, big bool) {
		raw := &field.Raw{Width: int(width), Height: int(height), Type: types[int(kind)%len(types)]}
		if big {
			raw.ByteOrder = "big"
		}
		if *raw == (field.Raw{}) {
			raw = nil
		}
		checkAnyInput(t, data, "image"+extensions[int(extension)%len(extensions)], raw)
	})
}

// FuzzTexture covers WebP, and the reduction of any image to a material's map.
func FuzzTexture(f *testing.F) {
	f.Add([]byte("RIFF\x1c\x00\x00\x00WEBPVP8L\x10\x00\x00\x00\x2f\x00\x00\x00\x00\x28\x59\x41\x0b\xd2\xff\x02\x00\x00\x00\x00"), false)
	f.Add(tiffOf(plainDEM.with(floatPixels(-1, 0.5, 0, 7, 0, 0))), true)
	f.Fuzz(func(t *testing.T, data []byte, isData bool) {
		const maxPixels, side = 1 << 18, 2
		if config, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && config.Width*config.Height > maxPixels {
			return
		} else if d, err := openBytes(data, "map.png", nil); err == nil && d.width*d.height > maxPixels {
			return
		}
		texture, err := ReadTexture(saved(t, "map.png", data), map[bool]TextureKind{true: DataTexture}[isData], side)
		if err == nil && (max(texture.Width, texture.Height) > side || len(texture.RGBA) != 4*texture.Width*texture.Height || len(texture.RGBA) == 0) {
			t.Fatalf("%d × %d texels have %d bytes", texture.Width, texture.Height, len(texture.RGBA))
		}
	})
}
