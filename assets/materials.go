package assets

import (
	"embed"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"math"

	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/terrain"
)

// A material is two files. NAME.jpg is its albedo. NAME_surface.jpg is grey, and holds five squares from the top down:
// the normal's x and y, the roughness, the occlusion and the height.
//
//go:generate go run ./internal/materialgen materials
//go:embed materials/*.jpg
var materialFiles embed.FS

// MaterialMaps are the pictures of a built-in material. They are square, of one size, and tile.
type MaterialMaps struct {
	Albedo    *terrain.Texture // sRGB
	Normal    *terrain.Texture // in OpenGL's convention: green points up the picture
	Roughness *terrain.Texture // grey
	Occlusion *terrain.Texture // grey
	Height    *terrain.Texture // grey, and equalised: every value covers about the same area
}

// MaterialNames lists the materials that a project can name as builtin:NAME.
func MaterialNames() []string { return builtin.Names() }

// Material decodes the maps of a built-in material, anew on each call.
func Material(name string) (MaterialMaps, bool) {
	m, err := builtin.Find(name)
	if err != nil {
		return MaterialMaps{}, false
	}
	albedo, surface := decodeMaterialFile(m.Name), decodeMaterialFile(m.Name+"_surface")
	side := albedo.Rect.Dx()
	square := func(i int) *terrain.Texture {
		return &terrain.Texture{Width: side, Height: side, RGBA: surface.Pix[i*len(albedo.Pix):][:len(albedo.Pix):len(albedo.Pix)]}
	}
	normal, normalY := square(0), square(1)
	for i := 0; i < len(normal.RGBA); i += 4 {
		x, y := float64(normal.RGBA[i])/127.5-1, float64(normalY.RGBA[i])/127.5-1
		normal.RGBA[i+1] = normalY.RGBA[i]
		normal.RGBA[i+2] = uint8(128 + 127*math.Sqrt(max(1-x*x-y*y, 0)))
	}
	return MaterialMaps{
		Albedo: &terrain.Texture{Width: side, Height: side, RGBA: albedo.Pix},
		Normal: normal, Roughness: square(2), Occlusion: square(3), Height: square(4),
	}, true
}

func decodeMaterialFile(name string) *image.RGBA {
	file, err := materialFiles.Open("materials/" + name + ".jpg")
	if err != nil {
		panic(fmt.Sprintf("built-in material: %v", err))
	}
	defer file.Close()
	picture, err := jpeg.Decode(file)
	if err != nil {
		panic(fmt.Sprintf("built-in material %s: %v", name, err))
	}
	rgba := image.NewRGBA(picture.Bounds())
	draw.Draw(rgba, rgba.Rect, picture, image.Point{}, draw.Src)
	return rgba
}
