package raster

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTexturesAreEightBitsOfColourOrOfData(t *testing.T) {
	for name, c := range map[string]struct {
		unsigned   bool
		planes     [][]float32
		kind       TextureKind
		longerSide int
		want       []byte
	}{
		"grey with alpha":       {true, [][]float32{{0.2, 1}, {0, 0}}, ColorTexture, 2, []byte{51, 51, 51, 255, 255, 255, 255, 255}},
		"colour reduced":        {true, [][]float32{{0, 1}, {0.2, 0.2}, {1, 1}}, ColorTexture, 1, []byte{188, 51, 255, 255}},
		"data reduced":          {true, [][]float32{{0, 0.8}}, DataTexture, 1, []byte{102, 102, 102, 255}},
		"linear light":          {false, [][]float32{{0.5, 7}}, ColorTexture, 2, []byte{188, 188, 188, 255, 255, 255, 255, 255}},
		"floats within 0 and 1": {false, [][]float32{{0.2, 0.6}}, DataTexture, 2, []byte{51, 51, 51, 255, 153, 153, 153, 255}},
		"signed normals":        {false, [][]float32{{-0.6, 0}, {0, 0}, {0.8, 1}}, DataTexture, 2, []byte{51, 128, 230, 255, 128, 128, 255, 255}},
		"heights in metres":     {false, [][]float32{{-3, 12}}, DataTexture, 2, []byte{0, 0, 0, 255, 255, 255, 255, 255}},
	} {
		img := &Image{header{width: 2, height: 1, unsigned: c.unsigned}, c.planes}
		if got := img.texture(c.kind, c.longerSide); !bytes.Equal(got.RGBA, c.want) || got.Width != c.longerSide || got.Height != 1 {
			t.Errorf("%s gives %d × %d: %v, want %v", name, got.Width, got.Height, got.RGBA, c.want)
		}
	}
}

func TestATextureMayBeAWebP(t *testing.T) {
	for name, text := range map[string]string{
		"lossless": "524946461e000000574542505650384c110000002f014000000750942297a2ff8188e87f0000",
		"lossy":    "52494646400000005745425056503820340000001002009d012a0200020000800825a00274ba01f801fa0003c800fefc29d1ffcec4137f83ffcec6fffb527ebcc1caffed32000000",
	} {
		data, _ := hex.DecodeString(text)
		path := filepath.Join(t.TempDir(), "map.webp")
		read := func(data []byte) ([]byte, error) {
			if err := os.WriteFile(path, data, 0o600); err != nil {
				t.Fatal(err)
			}
			texture, err := ReadTexture(path, ColorTexture, 16)
			if err != nil {
				return nil, err
			}
			return texture.RGBA, nil
		}
		texels, err := read(data)
		if err != nil {
			t.Fatal(err)
		}
		for c, want := range []int{200, 40, 20} {
			if got := int(texels[c]); got < want-3 || got > want+3 {
				t.Errorf("the %s file gives %v", name, texels[:4])
			}
		}
		if _, err := read(data[:24]); err == nil || !strings.Contains(err.Error(), "WebP") {
			t.Errorf("cut short, the %s file gives %v", name, err)
		}
	}
}
