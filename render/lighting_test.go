//go:build cgo

package render

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

func TestTheSkyIsBlueByDayRedAtSunsetAndDarkAtNight(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	skyAt := func(p *ground.Planet, s shot) rgb {
		picture, _ := still(t, r, s.of(p))
		return around(picture, 50, 55)
	}
	if c := skyAt(planet, shot{altitude: 2, pitch: 30}); c.b < 130 || c.b < 1.15*c.g || c.g < 1.15*c.r {
		t.Errorf("the day sky is %v", c)
	}
	if c := skyAt(planet, shot{altitude: 2, heading: 270, hour: 18}); c.r < 130 || c.r < 1.1*c.g || c.g < 1.1*c.b {
		t.Errorf("the sunset is %v", c)
	}
	if c := skyAt(planet, shot{altitude: 2, pitch: 30, hour: 24}); c.brightness() > 25 {
		t.Errorf("the night sky is %v", c)
	}
	if c := skyAt(plainPlanet(t, func(p *terrain.Planet) { p.Sky.Air = 0 }), shot{altitude: 2, pitch: 30}); c.brightness() > 25 {
		t.Errorf("an airless sky is %v", c)
	}
}

func TestTheSunAndTheStarsShow(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	noon := shot{altitude: 2, heading: 180, pitch: 60, hour: 12}.of(planet)
	noon.Camera.FOV = 10
	if picture, _ := still(t, r, noon); middle(picture).brightness() < 250 || around(picture, 5, 5).brightness() > 230 {
		t.Errorf("the sun is %v and the sky %v", middle(picture), around(picture, 5, 5))
	}
	night := shot{altitude: 2, pitch: 60, hour: 24}.of(planet)
	night.Viewport.Max = night.Viewport.Max.Mul(3)
	picture, _ := still(t, r, night)
	if stars := count(picture, func(c rgb) bool { return c.brightness() > 50 }); stars < 5 || stars > 2000 {
		t.Errorf("%d pixels are stars", stars)
	}
}

func TestTheLimbGlowsOnlyWithAir(t *testing.T) {
	r := newTestRenderer(t)
	for _, air := range []float64{1, 0} {
		scene := shot{altitude: 12000, pitch: -90, hour: 12}.of(plainPlanet(t, func(p *terrain.Planet) { p.Sky.Air = air }))
		scene.Viewport.Max = scene.Viewport.Max.Mul(3)
		picture, _ := still(t, r, scene)
		edge := int(math.Tan(math.Asin(6000.0/18000)) / math.Tan(25*math.Pi/180) * 180)
		limb, space := around(picture, 240, 180+edge+4), around(picture, 240, 356)
		if glows := limb.b > 80 && limb.b > 1.2*limb.r; glows != (air > 0) || space.brightness() > 20 {
			t.Errorf("with air %g, the limb is %v and space %v", air, limb, space)
		}
	}
}

func TestTheWorkLightLightsTheNightSideOnly(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	gain := func(hour float64) float64 {
		scene := shot{altitude: 100, pitch: -60, hour: hour}.of(planet)
		without, _ := still(t, r, scene)
		scene.Options.WorkLight = true
		with, _ := still(t, r, scene)
		return middle(with).g - middle(without).g
	}
	if day, night := gain(12), gain(24); day != 0 || night < 40 {
		t.Errorf("it adds %.0f by day and %.0f at night", day, night)
	}
}

func TestAPeaksShadowFallsAwayFromTheSun(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil, stamp(50, func(b *brushes.Brush) { b.HeightDelta = 150 }))
	for _, test := range []struct {
		hour        float64
		shaded, lit int
	}{{8, 50, 110}, {16, 110, 50}} {
		picture, _ := still(t, r, shot{altitude: 350, pitch: -90, hour: test.hour}.of(planet))
		// The sun stands a little to the south, so the shadow runs a little to the north.
		if shaded, lit := around(picture, test.shaded, 51), around(picture, test.lit, 51); shaded.g > 0.75*lit.g {
			t.Errorf("at %g o'clock the ground is %v away from the sun and %v toward it", test.hour, shaded, lit)
		}
	}
}

func TestValleysAreDarkerThanOpenGroundInTheShade(t *testing.T) {
	r := newTestRenderer(t)
	level := func(p *terrain.Planet) { p.Biomes[0].Material.RockSlope = 90 }
	dusk := shot{altitude: 60, pitch: -90, hour: 18.3}
	open, _ := still(t, r, dusk.of(plainPlanet(t, level)))
	pit, _ := still(t, r, dusk.of(plainPlanet(t, level, stamp(12, func(b *brushes.Brush) { b.HeightDelta, b.InnerRatio = -14, 0 }))))
	if middle(pit).g > 0.8*middle(open).g {
		t.Errorf("the pit's floor is %v and open ground %v", middle(pit), middle(open))
	}
}

func flooded(t testing.TB, depth float64) *ground.Planet {
	return plainPlanet(t, func(p *terrain.Planet) { p.SeaLevel = &depth })
}

func TestDeepWaterIsDarkerAndBluer(t *testing.T) {
	r := newTestRenderer(t)
	var seen []rgb
	for _, depth := range []float64{1.5, 6, 80} {
		picture, _ := still(t, r, shot{altitude: depth + 100, pitch: -90}.of(flooded(t, depth)))
		seen = append(seen, middle(picture))
	}
	for i, deep := range seen[1:] {
		if shallow := seen[i]; deep.brightness() > shallow.brightness()-10 || deep.b/deep.g <= shallow.b/shallow.g {
			t.Errorf("from shallow to deep, the sea is %v", seen)
		}
	}
}

func TestWaterReflectsTheSkyAtAGrazingAngleAndGlintsTowardTheSun(t *testing.T) {
	r, planet := newTestRenderer(t), flooded(t, 80)
	away, _ := still(t, r, shot{altitude: 85, heading: 270, pitch: -25, hour: 8}.of(planet))
	toward, _ := still(t, r, shot{altitude: 85, heading: 106, pitch: -25, hour: 8}.of(planet))
	if grazing, steep := around(away, 80, 14), around(away, 80, 115); grazing.brightness() < steep.brightness()+15 {
		t.Errorf("the sea is %v at a grazing angle and %v at a steep one", grazing, steep)
	}
	if middle(toward).brightness() < middle(away).brightness()+60 {
		t.Errorf("the sea is %v toward the sun and %v away from it", middle(toward), middle(away))
	}
}

func TestLakesLookLikeTheSeaFromAboveAndFromWithin(t *testing.T) {
	r, sea := newTestRenderer(t), flooded(t, 30)
	lake := plainPlanet(t, nil, stamp(900, func(b *brushes.Brush) { b.AffectHeight, b.WaterLevel = false, new(30.0) }))
	for _, s := range []shot{{altitude: 100, pitch: -90, hour: 7.5}, {altitude: 15}} { // out of the glint, which calm narrows
		want, _ := still(t, r, s.of(sea))
		got, _ := still(t, r, s.of(lake))
		if c := middle(got); difference(got, want, nil) > 4 || c.b < 1.5*c.r {
			t.Errorf("from %g m a lake is %v and the sea %v", s.altitude, c, middle(want))
		}
	}
}

func TestALakeReflectsAHillOnMedium(t *testing.T) {
	r := newTestRenderer(t)
	planet := plainPlanet(t, func(p *terrain.Planet) { p.Biomes[0].Material.Rock = [3]float64{1, 0.1, 0.1} },
		stamp(900, func(b *brushes.Brush) { b.AffectHeight, b.WaterLevel = false, new(30.0) }),
		stamp(100, func(b *brushes.Brush) { b.At[0], b.HeightDelta = 3, 150 }))
	scene := shot{altitude: 33}.of(planet)
	scene.Options.Quality = Medium
	picture, _ := still(t, r, scene)
	if under, beside := around(picture, 80, 75), around(picture, 8, 75); under.r < under.b || beside.r > beside.b {
		t.Errorf("the lake is %v under the hill and %v beside it", under, beside)
	}
}

func TestTheShoreHoldsStillAsTheCameraClimbs(t *testing.T) {
	r := newTestRenderer(t)
	island := plainPlanet(t, func(p *terrain.Planet) { p.Radius, p.SeaLevel, p.Sky.Air = 6e6, new(1.0), 0 },
		stamp(2e5, func(b *brushes.Brush) { b.HeightDelta, b.InnerRatio = 30, 0 }))
	scene := shot{altitude: 5e5, pitch: -90}.of(island)
	before, _ := still(t, r, scene)
	scene.Camera.Position.Z += 3
	after, _ := still(t, r, scene)
	if d := difference(before, after, nil); d > 0.05 || middle(before).g < middle(before).b {
		t.Errorf("3 m higher the picture differs by %.3f; the island is %v", d, middle(before))
	}
}

func TestGroundTakesItsMaterial(t *testing.T) {
	r := newTestRenderer(t)
	red, blue := [3]float64{0.8, 0.1, 0.1}, [3]float64{0.1, 0.1, 0.8}
	solid := func(v float32) *field.Field { return field.New(2, 2, []float32{v, v, v, v}) }
	for name, test := range map[string]struct {
		change func(p *terrain.Planet, m *terrain.Material)
		red    bool
	}{
		"colour":      {func(_ *terrain.Planet, m *terrain.Material) { m.Color = red }, true},
		"high colour": {func(p *terrain.Planet, m *terrain.Material) { m.HighColor, p.Biomes[0].BaseHeight = &red, 400 }, true},
		"low ground":  {func(_ *terrain.Planet, m *terrain.Material) { m.HighColor = &red }, false},
		"gentle":      {func(_ *terrain.Planet, m *terrain.Material) { m.Rock = red }, false},
		"beach":       {func(p *terrain.Planet, m *terrain.Material) { m.Beach, p.SeaLevel = red, new(-0.8) }, true},
		"inland":      {func(p *terrain.Planet, m *terrain.Material) { m.Beach, p.SeaLevel = red, new(-20.0) }, false},
		"snow":        {func(_ *terrain.Planet, m *terrain.Material) { m.Snow, m.SnowLine = red, new(-100.0) }, true},
		"below snow":  {func(_ *terrain.Planet, m *terrain.Material) { m.Snow, m.SnowLine = red, new(100.0) }, false},
		"albedo": {func(_ *terrain.Planet, m *terrain.Material) {
			m.AlbedoImage = [3]*field.Field{solid(0.8), solid(0.1), solid(0.1)}
		}, true},
		"vertex colour": {func(p *terrain.Planet, m *terrain.Material) {
			m.Color, p.Biomes[0].VertexColor = [3]float64{0.7, 0.7, 0.8}, [4]float64{1, 0.1, 0.1, 1}
		}, true},
		"index in red": {func(p *terrain.Planet, m *terrain.Material) { m.Color, p.BiomeIndexInRed = red, true }, true},
	} {
		picture, _ := still(t, r, shot{altitude: 30, pitch: -90}.of(plainPlanet(t, func(p *terrain.Planet) {
			p.Biomes[0].Material.Color = blue
			test.change(p, &p.Biomes[0].Material)
		})))
		if c := middle(picture); test.red && c.r < 2*c.b || !test.red && c.b < 2*c.r {
			t.Errorf("%s: the ground is %v", name, c)
		}
	}
	hill := plainPlanet(t, func(p *terrain.Planet) { p.Biomes[0].Material.Rock = red }, stamp(100, func(b *brushes.Brush) { b.HeightDelta = 80 }))
	if picture, _ := still(t, r, shot{altitude: 300, pitch: -90}.of(hill)); around(picture, 80+28, 60).r < 2*around(picture, 80+28, 60).g {
		t.Errorf("a cliff is %v", around(picture, 80+28, 60))
	}
}

func TestAnAlbedoImageRepeatsAtItsSize(t *testing.T) {
	stripes := field.New(8, 1, []float32{0.1, 0.1, 0.1, 0.1, 0.8, 0.8, 0.8, 0.8})
	planet := plainPlanet(t, func(p *terrain.Planet) {
		p.Biomes[0].Material.AlbedoImage, p.Biomes[0].Material.TextureSize = [3]*field.Field{stripes, stripes, stripes}, 4
	})
	const pixelsAMetre = 10
	picture, _ := still(t, newTestRenderer(t), shot{altitude: 60 / math.Tan(25*math.Pi/180) / pixelsAMetre, pitch: -90}.of(planet))
	for x := 10; x < 150; x += 4 * pixelsAMetre {
		if dark, light := around(picture, x, 60), around(picture, x+2*pixelsAMetre, 60); light.g < 2*dark.g {
			t.Errorf("at x = %d the stripes are %v and %v", x, dark, light)
		}
	}
}

func TestCloudsShadeTheGroundAndCanBeHidden(t *testing.T) {
	r := newTestRenderer(t)
	scene := shot{altitude: 2}.of(plainPlanet(t, func(p *terrain.Planet) { p.Sky.Clouds = 1 }))
	overcast, _ := still(t, r, scene)
	scene.Options.Clouds = false
	hidden, _ := still(t, r, scene)
	cloudless, _ := still(t, r, shot{altitude: 2}.of(plainPlanet(t, nil)))
	if d := difference(hidden, cloudless, nil); d != 0 {
		t.Errorf("hidden clouds change the picture by %g", d)
	}
	if cloud, sky := around(overcast, 80, 5), around(hidden, 80, 5); cloud.r/cloud.b < 1.2*sky.r/sky.b {
		t.Errorf("clouds are %v and the sky %v", cloud, sky)
	}
	if shaded, lit := around(overcast, 80, 110), around(hidden, 80, 110); shaded.g > 0.85*lit.g {
		t.Errorf("the ground is %v under clouds and %v without", shaded, lit)
	}
}

func isRed(c rgb) bool { return c.r > 2*c.g }

// redWood is a green planet with red trees.
func redWood(t testing.TB) *ground.Planet {
	return plainPlanet(t, func(p *terrain.Planet) {
		rule := setting.New[terrain.Foliage]()
		rule.Mesh, rule.Density, rule.Tint = "builtin:broadleaf", 20, &[3]float64{0.9, 0.1, 0.1}
		p.Biomes[0].Foliage = []terrain.Foliage{rule}
	})
}

func TestFoliageStandsAndCastsShadowsAtEveryQuality(t *testing.T) {
	r, planet := newTestRenderer(t), redWood(t)
	for _, quality := range Qualities() {
		scene := shot{altitude: 70, pitch: -90}.of(planet)
		scene.Options.Quality = quality
		wooded, stats := still(t, r, scene)
		scene.Options.Foliage = false
		bare, _ := still(t, r, scene)
		grass := middle(bare)
		isShadow := func(c rgb) bool { return c.g > c.r && c.g < 0.6*grass.g }
		if stats.Instances == 0 || count(wooded, isRed) < 200 || count(wooded, isShadow) < 200 || count(bare, isRed)+count(bare, isShadow) > 20 {
			t.Errorf("%s: %d instances; %d pixels of trees and %d of shadows, and %d and %d with foliage off", quality, stats.Instances,
				count(wooded, isRed), count(wooded, isShadow), count(bare, isRed), count(bare, isShadow))
		}
	}
}
