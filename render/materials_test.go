//go:build cgo

package render

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

func texture(width, height int, texel func(x, y int) [3]byte) *terrain.Texture {
	t := &terrain.Texture{Width: width, Height: height}
	for k := range width * height {
		c := texel(k%width, k/width)
		t.RGBA = append(t.RGBA, c[0], c[1], c[2], 255)
	}
	return t
}

// blotches returns grey noise of 16 × 16 texels.
func blotches(seed uint64) *terrain.Texture {
	random := rand.New(rand.NewPCG(seed, 1))
	return texture(16, 16, func(int, int) [3]byte { v := byte(40 + random.IntN(180)); return [3]byte{v, v, v} })
}

// beds returns a map that is light in its upper half and dark in its lower.
func beds() *terrain.Texture {
	return texture(32, 32, func(_, y int) [3]byte { v := byte(220 - 180*(y/16)); return [3]byte{v, v, v} })
}

func material(name string, color [3]float64, detail terrain.Detail, maps terrain.Maps) terrain.GroundMaterial {
	m := terrain.NewGroundMaterial()
	m.Name, m.Color, m.Detail, m.Maps = name, color, detail, maps
	return m
}

// layered lays the first material everywhere, and any second over it with an opacity.
func layered(opacity float64, materials ...terrain.GroundMaterial) func(*terrain.Planet) {
	return func(p *terrain.Planet) {
		p.Materials = materials
		for i, m := range materials {
			p.Biomes[0].Surfaces = append(p.Biomes[0].Surfaces, terrain.Surface{Material: m.Name, Opacity: []float64{1, opacity}[i]})
		}
	}
}

// overhead looks down so that a metre spans so many pixels.
func overhead(at terrain.Place, pixelsAMetre float64) shot {
	return shot{at: at, altitude: 60 / math.Tan(25*math.Pi/180) / pixelsAMetre, pitch: -90}
}

// correlation compares the green of a picture with that of another, shifted.
func correlation(a, b *image.RGBA, dx, dy int) float64 {
	var n, sumA, sumB, aa, bb, ab float64
	for y := range a.Rect.Dy() - dy {
		for x := range a.Rect.Dx() - dx {
			u, v := float64(a.RGBAAt(x+dx, y+dy).G), float64(b.RGBAAt(x, y).G)
			n, sumA, sumB, aa, bb, ab = n+1, sumA+u, sumB+v, aa+u*u, bb+v*v, ab+u*v
		}
	}
	return (n*ab - sumA*sumB) / math.Sqrt((n*aa-sumA*sumA)*(n*bb-sumB*sumB))
}

var (
	white    = [3]float64{1, 1, 1}
	pureRed  = [3]float64{0.7, 0, 0}
	pureBlue = [3]float64{0, 0, 0.7}
)

func isRedderThanBlue(c rgb) bool { return c.r > c.b }

func TestAMaterialsShareOfThePictureIsItsWeight(t *testing.T) {
	r := newTestRenderer(t)
	stones, pebbles := terrain.Maps{Height: blotches(1)}, terrain.Maps{Height: blotches(2)}
	for _, test := range []struct {
		under, over  terrain.GroundMaterial
		weight       float64
		quality      Quality
		pixelsAMetre float64
		places       int // more for small pictures, which hold few of the largest clumps
	}{
		{material("a", pureBlue, terrain.SoilDetail, terrain.Maps{}), material("b", pureRed, terrain.RockDetail, terrain.Maps{}), 0.2, Low, 0.5, 5},
		{material("a", pureBlue, terrain.RockDetail, terrain.Maps{}), material("b", pureRed, terrain.SnowDetail, terrain.Maps{}), 0.65, Low, 0.5, 5},
		{material("a", pureBlue, terrain.SoilDetail, stones), material("b", pureRed, terrain.SoilDetail, pebbles), 0.3, Medium, 12, 16},
	} {
		planet, places, share := plainPlanet(t, layered(test.weight, test.under, test.over)), test.places, 0.0
		for k := range places {
			scene := overhead(terrain.Place{0, 3 * float64(k) / test.pixelsAMetre}, test.pixelsAMetre).of(planet)
			scene.Options.Quality, scene.Options.Clouds = test.quality, false
			picture, _ := still(t, r, scene)
			share += float64(count(picture, isRedderThanBlue)) / float64(places*160*120)
		}
		if math.Abs(share-test.weight) > 0.03 {
			t.Errorf("%s with a weight of %g covers %.3f of %s", test.over.Detail, test.weight, share, test.under.Detail)
		}
	}
}

func TestSandSettlesBetweenStones(t *testing.T) {
	stones := material("stones", [3]float64{0, 1, 1}, terrain.SoilDetail, terrain.Maps{Albedo: blotches(1), Height: blotches(1)})
	r := newTestRenderer(t)
	draw := func(sand float64) *image.RGBA {
		scene := overhead(terrain.Place{}, 12).of(plainPlanet(t, layered(sand, stones, material("sand", pureRed, terrain.SandDetail, terrain.Maps{}))))
		scene.Options.Quality, scene.Options.Clouds = Medium, false
		picture, _ := still(t, r, scene)
		return picture
	}
	bare, sandy := draw(0), draw(0.5)
	var covered, pixels [2]float64 // where the stones are low, which is dark, and high
	for k := 0; k < len(bare.Pix); k += 4 {
		high := min(int(bare.Pix[k+1])/135, 1)
		if pixels[high]++; sandy.Pix[k] > sandy.Pix[k+1] {
			covered[high]++
		}
	}
	if low, high := covered[0]/pixels[0], covered[1]/pixels[1]; !(low > high+0.25) {
		t.Errorf("sand covers %.2f of the hollows and %.2f of the stones", low, high)
	}
}

func TestMapsDoNotRepeatOrJitterAndKeepTheirMeanColour(t *testing.T) {
	r, at := newTestRenderer(t), terrain.Place{41, 137}
	earth := func(m terrain.GroundMaterial) *ground.Planet {
		return plainPlanet(t, func(p *terrain.Planet) {
			p.Radius = 6371000
			layered(0, m)(p)
		})
	}
	blotchy := material("a", white, terrain.NoDetail, terrain.Maps{Albedo: blotches(3)})
	blotchy.Size = new(0.25)
	const pixelsAMetre, pixelsARepeat = 128, 32
	planet := earth(blotchy)
	scene := overhead(at, pixelsAMetre).of(planet)
	picture, _ := still(t, r, scene)
	for repeats := 2; repeats <= 3; repeats++ {
		if c := max(correlation(picture, picture, repeats*pixelsARepeat, 0), correlation(picture, picture, 0, repeats*pixelsARepeat)); !(c < 0.3) {
			t.Errorf("the picture correlates by %.2f with itself %d repeats on", c, repeats)
		}
	}
	right := scene.Camera.Forward.Cross(scene.Camera.Up)
	scene.Camera.Position = scene.Camera.Position.Add(right.Scale(7.0 / pixelsAMetre))
	if moved, _ := still(t, r, scene); !(correlation(picture, moved, 7, 0) > 0.98) {
		t.Errorf("after a step of 5 cm the ground correlates by %.3f with what it was", correlation(picture, moved, 7, 0))
	}

	meanLight := func(pixelsAMetre float64) (mean float64) {
		picture, _ := still(t, r, overhead(at, pixelsAMetre).of(planet))
		for k := 1; k < len(picture.Pix); k += 4 {
			mean += srgb.DecodeByte(picture.Pix[k]) / (160 * 120)
		}
		return mean
	}
	if near, far := meanLight(pixelsAMetre), meanLight(4); math.Abs(near/far-1) > 0.06 {
		t.Errorf("the ground averages %.3f nearby and %.3f from afar", near, far)
	}
}

func TestBedsLieLevelAndUnstretchedOnCliffs(t *testing.T) {
	r, rock := newTestRenderer(t), material("a", white, terrain.RockDetail, terrain.Maps{Albedo: beds()})
	rock.Size = new(8.0)
	for shape, at := range map[terrain.ShapeKind]terrain.Place{terrain.Sphere: {52, 38}, terrain.Ring: {300, 40}, terrain.Flat: {500, 300}} {
		planet := plainPlanet(t, func(p *terrain.Planet) {
			p.Shape = shape
			layered(0, rock)(p)
		}, stamp(150, func(b *brushes.Brush) { b.At, b.HeightDelta = &at, 700 }))
		snapshot := planet.Snapshot()
		frame, scene := snapshot.Shape().Frame(at), shot{at: at, hour: 12}.of(planet)
		south := frame.North.Scale(-1)
		hit, ok := snapshot.Raycast(ground.Ray{Origin: frame.Origin.Add(frame.Up.Scale(350)).Add(south.Scale(160)), Direction: frame.North})
		if !ok {
			t.Fatalf("%s: no cliff", shape)
		}
		const pixelsAMetre = 10
		scene.Camera.Position = hit.Position.Add(south.Scale(overhead(at, pixelsAMetre).altitude))
		picture, _ := still(t, r, scene)
		along, half := correlation(picture, picture, 40, 0), correlation(picture, picture, 0, 4*pixelsAMetre)
		if !(along > 0.7 && half < -0.6) {
			t.Errorf("%s: the cliff correlates by %.2f along a bed, and by %.2f half a repeat up", shape, along, half)
		}
	}
}

func TestAnisotropicFilteringShowsTheSameMaps(t *testing.T) {
	planet := plainPlanet(t, layered(0, material("a", white, terrain.NoDetail, terrain.Maps{Albedo: blotches(4)})))
	scene, r := shot{altitude: 3, pitch: -30}.of(planet), newTestRenderer(t)
	trilinear, _ := still(t, r, scene)
	scene.Planets = []*ground.Planet{plainPlanet(t, layered(0, planet.Snapshot().Settings().Materials...))} // with a new array
	xtest.Do(func() { r.scene.anisotropic = gpu.UseAnisotropy(true) })
	if anisotropic, _ := still(t, r, scene); !(correlation(trilinear, anisotropic, 0, 0) > 0.9) {
		t.Errorf("the pictures correlate by %.2f", correlation(trilinear, anisotropic, 0, 0))
	}
}

func TestNormalsAndRoughnessCatchTheLight(t *testing.T) {
	r := newTestRenderer(t)
	brightness := func(m terrain.GroundMaterial, view shot) float64 {
		picture, _ := still(t, r, view.of(plainPlanet(t, layered(0, m))))
		return middle(picture).brightness()
	}
	grey, north := [3]float64{0.4, 0.4, 0.4}, terrain.Place{10, 0} // where the noon sun is in the south
	leaning := func(normal [3]byte, directX bool, hour float64) float64 {
		m := material("a", grey, terrain.NoDetail, terrain.Maps{Normal: texture(2, 2, func(int, int) [3]byte { return normal })})
		m.NormalDirectX = directX
		return brightness(m, shot{at: north, altitude: 5, pitch: -90, hour: hour})
	}
	rightward, upward := [3]byte{210, 128, 225}, [3]byte{128, 210, 225}
	if morning, evening := leaning(rightward, false, 9), leaning(rightward, false, 15); morning < 1.3*evening {
		t.Errorf("facets that lean east are %.0f in the morning and %.0f in the afternoon", morning, evening)
	}
	if openGL, directX := leaning(upward, false, 12), leaning(upward, true, 12); directX < 1.3*openGL {
		t.Errorf("at noon, facets that lean north are %.0f and those that lean south %.0f", openGL, directX)
	}
	glinting := func(roughness byte) float64 {
		maps := terrain.Maps{Roughness: texture(2, 2, func(int, int) [3]byte { return [3]byte{0, roughness, 0} })}
		return brightness(material("a", grey, terrain.NoDetail, maps), shot{at: north, altitude: 5, heading: 180, pitch: -60, hour: 12})
	}
	if glossy, matt := glinting(60), glinting(250); glossy < 1.4*matt {
		t.Errorf("toward the sun, glossy ground is %.0f and matt ground %.0f", glossy, matt)
	}
}

func TestSixtyFourMaterialsShowSideBySide(t *testing.T) {
	const pitch = 14 // pixels and metres between the patches
	var list []*brushes.Brush
	var materials []terrain.GroundMaterial
	channels := func(k int) [3]int { return [3]int{k % 4, k / 4 % 4, k / 16} }
	for k := range 64 {
		c := channels(k)
		albedo := texture(2, 2, func(int, int) [3]byte { return [3]byte{byte(40 + 60*c[0]), byte(40 + 60*c[1]), byte(40 + 60*c[2])} })
		materials = append(materials, material(fmt.Sprint("m", k), white, terrain.NoDetail, terrain.Maps{Albedo: albedo}))
		const degreesAMetre = 180 / math.Pi / 6000
		list = append(list, stamp(9, func(b *brushes.Brush) {
			b.At = &terrain.Place{(3.5 - float64(k/8)) * pitch * degreesAMetre, (float64(k%8) - 3.5) * pitch * degreesAMetre}
			b.HeightDelta, b.Material = 0, materials[k].Name
		}))
	}
	r, planet := newTestRenderer(t), plainPlanet(t, func(p *terrain.Planet) { p.Materials = materials }, list...)
	scene := overhead(terrain.Place{}, 1).of(planet)
	scene.Options.Quality, scene.Options.Clouds = Medium, false
	lit, _ := still(t, r, scene)
	scene.Options.View = Materials
	flat, _ := still(t, r, scene)
	patch := func(picture *image.RGBA, k int) [3]float64 {
		c := picture.RGBAAt(80+k%8*pitch-49, 60+k/8*pitch-49)
		return [3]float64{float64(c.R), float64(c.G), float64(c.B)}
	}
	for k, entry := range thematic.MaterialsLegend(planet.Snapshot()).Entries[:64] {
		for c, step := range [3]int{1, 4, 16} {
			if channels(k)[c] > 0 && patch(lit, k)[c] < patch(lit, k-step)[c]+15 {
				t.Errorf("material %d is %v, and %d is %v", k, patch(lit, k), k-step, patch(lit, k-step))
			}
			if math.Abs(patch(flat, k)[c]-255*entry.Color[c]) > 25 {
				t.Errorf("%s is %v in the materials view, and %v in its legend", entry.Label, patch(flat, k), entry.Color)
			}
		}
	}
}

func TestMapsLoadInTheBackgroundAndALookRebuildsNoChunk(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, layered(0, material("a", pureRed, terrain.NoDetail, terrain.Maps{})))
	scene := overhead(terrain.Place{}, 20).of(planet)
	_, before := still(t, r, scene)
	settings := *planet.Snapshot().Settings()
	settings.Materials = []terrain.GroundMaterial{material("a", [3]float64{0, 1, 1}, terrain.NoDetail, terrain.Maps{Albedo: beds()})}
	if err := planet.Recompile(&settings, nil); err != nil {
		t.Fatal(err)
	}
	isDark := func(c rgb) bool { return c.g < 80 }
	picture, stats := drawFrame(r, scene)
	if count(picture, isRedderThanBlue) > 0 || count(picture, isDark) > 0 || stats.Complete {
		t.Errorf("the next frame is %v with %d dark pixels, and complete: %v", middle(picture), count(picture, isDark), stats.Complete)
	}
	for !stats.Complete {
		time.Sleep(time.Millisecond)
		picture, stats = drawFrame(r, scene)
	}
	if dark := count(picture, isDark); dark < 160*120/3 || stats.Built != before.Built {
		t.Errorf("%d pixels are dark, and %d chunks were built", dark, stats.Built-before.Built)
	}
}
