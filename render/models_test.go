//go:build cgo

package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestAModelIsDrawnWithItsMaterial(t *testing.T) {
	r := newTestRenderer(t)
	// draw shows a canopy as a prop, after a change to it.
	draw := func(view shot, change func(*terrain.Model, *terrain.ModelMaterial)) *image.RGBA {
		planet, canopy := plainPlanet(t, nil), terrain.NewProp("canopy.glb", terrain.Place{})
		canopy.Model = testworld.Canopy()
		change(canopy.Model, &canopy.Model.Parts[0].Material)
		if err := planet.EditProps(nil, []*terrain.Prop{&canopy}); err != nil {
			t.Fatal(err)
		}
		scene := view.of(planet)
		scene.Options.Clouds = false
		picture, _ := still(t, r, scene)
		return picture
	}
	above, below := shot{altitude: 60, pitch: -90, hour: 8}, shot{altitude: 2, pitch: 89}
	asItIs := func(*terrain.Model, *terrain.ModelMaterial) {}
	opaque := func(_ *terrain.Model, m *terrain.ModelMaterial) {
		m.AlphaMode, m.AlphaCutoff, m.BaseColorMap = terrain.AlphaOpaque, 0, terrain.ModelMap{}
	}

	cut, white := draw(above, asItIs), draw(above, opaque)
	grass := around(cut, 150, 10)
	isShadow := func(c rgb) bool { return c.g > c.r && c.g < 0.6*grass.g }
	isWhite := func(c rgb) bool { return min(c.r, c.g, c.b) > 170 }
	if red, whole := float64(count(cut, isRed)), float64(count(white, isWhite)); whole < 2000 || math.Abs(red/whole-0.5) > 0.05 {
		t.Errorf("the cutout has %g pixels, and the white square %g", red, whole)
	}
	if half, whole := float64(count(cut, isShadow)), float64(count(white, isShadow)); half < 0.3*whole || half > 0.8*whole {
		t.Errorf("the cutout's shadow has %g pixels, and the square's %g", half, whole)
	}
	for x := 62; x < 98; x++ {
		if a, b := white.RGBAAt(x, 60), white.RGBAAt(80, 50); math.Abs(float64(a.G)-float64(b.G)) > 3 {
			t.Fatalf("white is mottled: %v and %v", a, b)
		}
	}

	oneSided := draw(below, func(_ *terrain.Model, m *terrain.ModelMaterial) { m.DoubleSided = false })
	if both := draw(below, asItIs); count(both, isRed) < 5000 || count(oneSided, isRed) > 0 {
		t.Errorf("from below it has %d pixels, and %d with one side", count(both, isRed), count(oneSided, isRed))
	}

	// The sun is in the east, which is the texture's right, and the top of the texture is north.
	tilted := func(view shot, x, y uint8) float64 {
		return middle(draw(view, func(model *terrain.Model, m *terrain.ModelMaterial) {
			opaque(model, m)
			model.Tangents = slices.Repeat([][4]float32{{1, 0, 0, 1}}, 4)
			m.NormalMap.Texture = &terrain.Texture{Width: 1, Height: 1, RGBA: []byte{x, y, 218, 255}}
		})).brightness()
	}
	if toward, away := tilted(above, 218, 128), tilted(above, 38, 128); toward < middle(white).brightness() || away > 0.8*toward {
		t.Errorf("a normal map toward the sun gives %g, and away %g", toward, away)
	}

	night := shot{altitude: 60, pitch: -90, hour: 23}
	glowing := middle(draw(night, func(model *terrain.Model, m *terrain.ModelMaterial) {
		opaque(model, m)
		m.BaseColor, m.Unlit = [4]float32{0, 0, 1, 1}, true
	}))
	if glowing.b < 200 || glowing.r > 40 {
		t.Errorf("unlit blue is %v at night", glowing)
	}
}
