package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// site is the geology of one cell, whether it turns out to be land or sea.
type site struct {
	// buoyancy is highest where land is likeliest, and bulk is the same without its fine detail.
	buoyancy, bulk float32
	// block is the terranes' part of the buoyancy, whose mean is about 0.
	block float32
	// isle, in 0..1, is how far a volcanic arc or a hotspot draws the buoyancy up to isleLevel, where 0 is the coast.
	isle, isleLevel float32

	// gradient is the metres a km by which the lowland rises inland.
	gradient float32
	// These are metres that stand on the lowland, and the amplitudes of the finer detail: of young belts, and of all else.
	belt, beltRoughness, upland, roughness float32

	// floor is the depth of the open ocean, as a share of the usual depth.
	floor float32
	// fabric is as in landforms.
	fabric float32
}

// The noises of a survey. Each has a deviation of 1.
const (
	continentNoise = iota
	coastNoise
	raggedNoise
	widthNoise
	heightNoise
	backArcNoise
	scallopNoise
	gradientNoise
	tablelandNoise
	hillNoise
	isleNoise
	floorNoise
	noises
)

// geology is all that a survey reads. It is immutable.
type geology struct {
	*Config
	terranes  *terranes
	volcanoes []volcano
	noise     [noises]fractal
	// folds is stretched along the fabric.
	folds fractal
}

func newGeology(c *Config) *geology {
	g, r := &geology{Config: c, terranes: newTerranes(c), volcanoes: newVolcanoes(c)}, c.random(surveyStream)
	noise := func(km float64, octaves int, gain float64) fractal { return newFractal(r, km*c.km, octaves, gain) }
	g.noise = [noises]fractal{
		continentNoise: newFractal(r, 1.1, 3, 0.62),
		coastNoise:     noise(1000, 5, 0.69),
		raggedNoise:    noise(3800, 2, 0.5),
		widthNoise:     noise(2600, 2, 0.45),
		heightNoise:    noise(1700, 3, 0.6),
		backArcNoise:   noise(5200, 1, 0),
		scallopNoise:   noise(2300, 1, 0),
		gradientNoise:  noise(2400, 5, 0.62),
		tablelandNoise: noise(1900, 5, 0.58),
		hillNoise:      noise(1100, 4, 0.7),
		isleNoise:      noise(420, 3, 0.75),
		floorNoise:     noise(2600, 5, 0.55),
	}
	g.folds = noise(820, 2, 0.7)
	return g
}

// surveyor is one goroutine's memory for a survey.
type surveyor struct {
	*geology
	onPlates, onTerranes, folded cloud
	plateLocator, terraneLocator locator
	values                       [noises]plane
	volcanic, fold               plane
	forms                        [tileSide * tileSide]landforms
	block, lift                  [tileSide * tileSide]float64
}

func (g *geology) newSurveyor() *surveyor {
	return &surveyor{geology: g, plateLocator: locator{mosaic: g.plates.mosaic}, terraneLocator: locator{mosaic: g.terranes.mosaic}}
}

// survey works out the sites of a tile's cells.
func (s *surveyor) survey(t *tile, sites []site) {
	points := &t.points
	s.plates.warp.apply(&s.onPlates, points)
	s.terranes.warp.apply(&s.onTerranes, points)
	s.plateLocator.cover(&s.onPlates)
	s.terraneLocator.cover(&s.onTerranes)
	for k, noise := range s.noise {
		if k == continentNoise {
			noise.fill(&s.values[k], &s.onTerranes)
		} else {
			noise.fill(&s.values[k], points)
		}
	}
	addVolcanoes(&s.volcanic, s.volcanoes, points)
	s.folded.n = points.n
	for i := range points.n {
		s.findLandforms(i)
		s.folded.set(i, points.at(i).Scale(s.foldScale(s.forms[i].fabric)))
	}
	s.folds.fill(&s.fold, &s.folded)
	for i, cell := range t.cells[:points.n] {
		sites[cell] = s.site(i)
	}
}

// foldStretch is about how many times longer than wide the folds beside a border are.
const foldStretch = 3.6

// foldScale returns the factor that moves a point off the surface by its fabric. Solid noise that is read there changes
// quickly across the fabric's contours and slowly along them.
func (c *Config) foldScale(fabric float64) float64 { return 1 + float64(foldStretch*c.km*fabric) }

func (s *surveyor) value(noise, i int) float64 { return float64(s.values[noise][i]) }

func (s *surveyor) findLandforms(i int) {
	v := variation{s.value(widthNoise, i), s.value(heightNoise, i), s.value(backArcNoise, i), s.value(scallopNoise, i)}
	f, at := &s.forms[i], s.onPlates.at(i)
	s.plateLocator.locate(at)
	s.terraneLocator.locate(s.onTerranes.at(i))
	*f = landforms{buoyancy: 0.55 * s.terraneLocator.blend(s.terranes.buoyancy, 1)}
	for _, b := range s.terraneLocator.findBorders(600 * s.km) {
		f.addSuture(s.Config, s.terranes, b, &v)
	}
	s.block[i], s.lift[i] = f.buoyancy, s.terraneLocator.blend(s.terranes.lift, 1)
	f.buoyancy += float64(0.62 * s.plateLocator.blend(s.plates.buoyancy, 0.7))
	for _, b := range s.plateLocator.findBorders(700 * s.km) {
		f.addMargin(s.Config, b, at, &v)
	}
}

func (s *surveyor) site(i int) site {
	f, volcanic := &s.forms[i], float64(s.volcanic[i])
	fold, hills, isles := float64(s.fold[i]), s.value(hillNoise, i), s.value(isleNoise, i)
	// crest is 1 along the folds' zero lines, and falls to about 0 between them.
	crest := 1 / (1 + float64(1.6*fold*fold))
	ranges, plateau := min(f.ranges, 1.15), min(f.plateau, 1.1)
	basin := min(f.foreland, 1)
	lift := float64(0.75*s.lift[i]) + float64(0.6*s.value(tablelandNoise, i)) - float64(1.2*basin)
	tableland := float64(0.55*ramp(lift, 0.25, 0.75)) + float64(0.45*ramp(lift, 0.5, 1.9))
	hilly := ramp(hills+float64(0.5*lift), -0.3, 2) * (1 - float64(0.8*basin))
	worn := f.wornBelt * (0.45 + float64(0.75*crest))
	shoulder := max(f.riftShoulder, 0) * (1 - float64(0.85*min(f.riftValley, 1)))

	bulk := f.buoyancy + float64(0.5*s.value(continentNoise, i))
	ragged := 0.075 + float64(0.21*ramp(s.value(raggedNoise, i), -0.8, 1.5))
	return site{
		buoyancy:  float32(bulk + float64(ragged*s.value(coastNoise, i)) + float64(0.45*(ranges+f.wornBelt)*(crest-0.55))),
		bulk:      float32(bulk),
		block:     float32(s.block[i]),
		isle:      float32(max(min(f.arc, 1), min(1.1*volcanic, 1))),
		isleLevel: float32(0.1 + float64(0.3*isles*(1-volcanic)) + float64(0.25*volcanic)),

		gradient:      float32(float64(0.3*growth(float64(0.8*s.value(gradientNoise, i))+float64(0.5*lift))*(1-float64(0.7*basin))) + float64(1.6*(ranges+plateau)) + float64(0.8*worn) + float64(0.7*hilly*hilly)),
		belt:          float32(float64(3300*plateau) + float64(3900*ranges*(0.42+float64(0.7*crest))*(1-float64(0.55*plateau))) + float64(2200*volcanic*volcanic)),
		beltRoughness: float32(float64(1900*math.Sqrt(ranges)*ramp(ranges, 0, 0.35)*(1-float64(0.35*plateau))) + float64(450*plateau) + float64(1200*volcanic)),
		upland:        float32(float64(850*tableland) + float64(1250*worn) + float64(1000*shoulder) + float64(260*hilly)),
		roughness:     float32(42 + float64(300*hilly*hilly) + float64(170*bump(float64(2*tableland)-0.8)) + float64(850*f.wornBelt) + float64(500*shoulder)),

		floor: float32(exact.Mix(1.3+float64(0.085*s.value(floorNoise, i)), 0.45, min(f.ridge, 1.05)) + float64(0.13*min(f.fracture, 1)) + float64((0.66+float64(0.14*s.value(heightNoise, i)))*ramp(f.trench, 0.1, 1.1)) -
			float64(0.3*ramp(s.value(floorNoise, i)+float64(0.25*isles), -1.5, -2.6)) - float64(0.3*ramp(isles, 1.9, 3.4))),
		fabric: float32(f.fabric),
	}
}
