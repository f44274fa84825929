//go:build cgo

package render

import (
	"image"
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

func TestCloudinessFollowsRainAndStormsFollowTheWind(t *testing.T) {
	climates := make([]ground.Climate, cloudinessWidth*cloudinessHeight)
	for i := range climates {
		climates[i] = ground.Climate{Temperature: 25, Rain: 2000, Wind: terrain.Vec{X: 3}}
		switch cloudinessLatitude(i / cloudinessWidth) {
		case 24:
			climates[i].Rain, climates[i].Wind.X = 300, 12
		case 75:
			climates[i].Temperature, climates[i].Rain = -10, 300
		case 42, -57:
			climates[i].Wind.X = 9
		}
	}
	m := cloudinessOf(climates)
	at := func(latitude int) float32 { return m.offsets[(latitude+90)/3*cloudinessWidth] }
	if desert, tropics, arctic := at(24), at(0), at(75); desert > tropics-0.3 || desert > arctic-0.3 {
		t.Errorf("the offsets are %g in a desert, %g in the tropics and %g in the arctic", desert, tropics, arctic)
	}
	if want := [2]float64{42 * exact.Degree, 57 * exact.Degree}; math.Abs(m.stormTracks[0]-want[0])+math.Abs(m.stormTracks[1]-want[1]) > 1e-9 {
		t.Errorf("the storm tracks are %v, want %v", m.stormTracks, want)
	}
}

func isPale(c rgb) bool { return min(c.r, c.g, c.b) > 150 }

func TestCloudsCoverTheirShareOfALargeWorldFromOrbit(t *testing.T) {
	r := newTestRenderer(t)
	for _, cover := range []float64{0.2, 0.7} {
		planet := plainPlanet(t, func(p *terrain.Planet) { p.Radius, p.Sky.Clouds = 3e6, cover })
		picture, _ := still(t, r, shot{altitude: 1.5e6, pitch: -90, hour: 12}.of(planet))
		if share := float64(count(picture, isPale)) / (160 * 120); math.Abs(share-cover) > 0.15 {
			t.Errorf("clouds = %g whitens %.2f of the picture", cover, share)
		}
	}
}

func TestALargeWorldHasCirrusAboveItsCumulus(t *testing.T) {
	r := newTestRenderer(t)
	// streaked returns the share of the sky overhead that is paler than it is without clouds, from just above the cumulus.
	streaked := func(radius, altitude float64) float64 {
		scene := shot{altitude: altitude, pitch: 45, hour: 12}.of(plainPlanet(t, func(p *terrain.Planet) { p.Radius, p.Sky.Clouds = radius, 0.4 }))
		scene.Options.Quality = Medium
		cloudy, _ := still(t, r, scene)
		scene.Options.Clouds = false
		cloudless, _ := still(t, r, scene)
		paler := 0
		for k := 0; k < len(cloudy.Pix); k += 4 {
			if int(cloudy.Pix[k]) > int(cloudless.Pix[k])+6 {
				paler += 4
			}
		}
		return float64(paler) / float64(len(cloudy.Pix))
	}
	if share := streaked(6371e3, 5000); share < 0.03 || share > 0.8 {
		t.Errorf("cirrus streaks %.2f of the sky", share)
	}
	if share := streaked(6371e3, 13e3); share > 0 {
		t.Errorf("from above the cirrus, it streaks %.2f of the sky", share)
	}
}

func TestHazeLeavesDarkGroundGreenFromTheAir(t *testing.T) {
	planet := plainPlanet(t, func(p *terrain.Planet) { p.Radius, p.Biomes[0].Material.Color = 6371e3, [3]float64{0.15, 0.27, 0.12} })
	picture, _ := still(t, newTestRenderer(t), shot{altitude: 10e3, pitch: -35}.of(planet))
	if c := middle(picture); c.g < c.b {
		t.Errorf("a forest's green is %v from 10 km", c)
	}
}

func TestAMountainCastsAShadowFromTwentyKilometres(t *testing.T) {
	planet := plainPlanet(t, func(p *terrain.Planet) { p.Radius, p.Sky.Air = 6371e3, 0 },
		stamp(1500, func(b *brushes.Brush) { b.HeightDelta = 4000 }))
	scene := shot{at: terrain.Place{-0.18, 0}, altitude: 300, pitch: -0.9, hour: 8}.of(planet)
	scene.Options.Quality, scene.Viewport = Medium, image.Rect(0, 0, 240, 60)
	scene.Camera.FOV = 5
	picture, _ := still(t, newTestRenderer(t), scene)
	darkest := func(x int) float64 {
		least := 255.0
		for y := 26; y < 34; y++ {
			least = min(least, float64(picture.RGBAAt(x, y).G))
		}
		return least
	}
	if west, east := darkest(20), darkest(220); west > 0.7*east {
		t.Errorf("in the morning the plain's green is %g west of the mountain and %g east of it", west, east)
	}
}

func TestSurfBreaksOffABeach(t *testing.T) {
	island := plainPlanet(t, func(p *terrain.Planet) { p.SeaLevel, p.Biomes[0].BaseHeight = new(0.0), -8 },
		stamp(150, func(b *brushes.Brush) { b.HeightDelta, b.InnerRatio = 7.2, 0 }))
	r := newTestRenderer(t)
	// The shoal stays under water, so none of the white is the water's edge.
	shoal, _ := still(t, r, shot{altitude: 120, pitch: -90, hour: 8}.of(island))
	open, _ := still(t, r, shot{at: terrain.Place{0, 20}, altitude: 120, pitch: -90, hour: 8}.of(island))
	if breaking, calm := count(shoal, isPale), count(open, isPale); breaking < 100 || calm > 0 {
		t.Errorf("%d pixels foam over a shoal and %d over deep water", breaking, calm)
	}
}

func TestSunlitGroundHidesTheStarsFromLowOrbit(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, func(p *terrain.Planet) { p.Radius = 6371e3 })
	stars := func(altitude, hour float64) int {
		scene := shot{altitude: altitude, pitch: 10, hour: hour}.of(planet)
		scene.Viewport, scene.Camera.FOV = image.Rect(0, 0, 320, 240), 30
		picture, _ := still(t, r, scene)
		return count(picture, func(c rgb) bool { return c.brightness() > 30 })
	}
	if day, night, far := stars(400e3, 12), stars(400e3, 24), stars(6000e3, 12); day > 0 || night == 0 || far == 0 {
		t.Errorf("stars light %d pixels by day, %d by night and %d by day from afar", day, night, far)
	}
}
