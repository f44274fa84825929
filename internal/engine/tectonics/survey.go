package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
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
	wanderNoise
	gradientNoise
	tablelandNoise
	hillNoise
	swellNoise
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
		wanderNoise:    noise(800, 3, 0.6),
		gradientNoise:  noise(2400, 5, 0.62),
		tablelandNoise: noise(1900, 5, 0.58),
		hillNoise:      noise(1100, 4, 0.7),
		swellNoise:     noise(4600, 1, 0),
		isleNoise:      noise(420, 3, 0.75),
		floorNoise:     noise(2600, 5, 0.55),
	}
	g.folds = noise(1350, 3, 0.72)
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
	const coveredRun = 32 // points for which the near pieces are listed together
	points := &t.points
	s.plates.warp.apply(&s.onPlates, points)
	s.terranes.warp.apply(&s.onTerranes, points)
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
		if i%coveredRun == 0 {
			end := min(i+coveredRun, points.n)
			s.plateLocator.cover(batch.BoundPoints(s.onPlates.list().Slice(i, end)))
			s.terraneLocator.cover(batch.BoundPoints(s.onTerranes.list().Slice(i, end)))
		}
		s.findLandforms(i, points.at(i))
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

func (s *surveyor) findLandforms(i int, plain terrain.Vec) {
	v := variation{s.value(widthNoise, i), s.value(heightNoise, i), s.value(backArcNoise, i), s.value(scallopNoise, i), s.value(wanderNoise, i)}
	f, at := &s.forms[i], s.onPlates.at(i)
	s.plateLocator.locate(at)
	s.terraneLocator.locate(s.onTerranes.at(i))
	*f = landforms{buoyancy: 0.55 * s.terraneLocator.blend(s.terranes.buoyancy, 1)}
	for _, b := range s.terraneLocator.findBorders(600 * s.km) {
		f.addSuture(s.Config, s.terranes, b, &v)
	}
	s.block[i], s.lift[i] = f.buoyancy, s.terraneLocator.blend(s.terranes.lift, 1)
	f.buoyancy += float64(0.62 * s.plateLocator.blend(s.plates.buoyancy, 0.7))
	// Land at a pole is all ice, so a little less is put there.
	f.buoyancy -= float64(0.3 * ramp(math.Abs(plain.Y), 0.7, 1))
	for _, b := range s.plateLocator.findBorders(700 * s.km) {
		f.addMargin(s.Config, b, plain, at, &v)
	}
}

// site turns the landforms and the noises at a point into what the later steps read.
func (s *surveyor) site(i int) site {
	f, volcanic, isles := &s.forms[i], float64(s.volcanic[i]), s.value(isleNoise, i)
	// crest is 1 along the folds' zero lines, and falls to about 0 between them. That parts a belt into ranges.
	fold := float64(s.fold[i])
	crest := 1 / sum(1, 2.2*fold*fold)
	ranges, plateau := min(exact.Hypot(f.ranges, 0.68*min(f.stress, 1)*min(f.suture, 1)), 1.15), min(f.plateau, 1.1)
	folded, worn := sum(0.3, 0.9*crest), f.wornBelt*sum(0.45, 0.75*crest)

	// lift is below 0 in the great plains, and above it on the cratons' swells.
	basin := min(f.foreland, 1)
	lift := sum(0.55*s.value(swellNoise, i), 0.75*s.lift[i], 0.6*s.value(tablelandNoise, i), -1.2*basin)
	tableland := sum(0.55*ramp(lift, 0.25, 0.75), 0.45*ramp(lift, 0.5, 1.9))
	escarpment := bump(sum(2*tableland, -0.8))
	hilly := ramp(sum(s.value(hillNoise, i), 0.8*lift), -0.1, 2.3) * sum(1, -0.8*basin)
	shoulder := max(f.riftShoulder, 0) * sum(1, -0.85*min(f.riftValley, 1))
	plain := 0.5 * growth(sum(0.65*s.value(gradientNoise, i), 0.75*lift)) * sum(1, -0.7*basin)

	bulk := sum(f.buoyancy, 0.5*s.value(continentNoise, i))
	ragged := sum(0.075, 0.21*ramp(s.value(raggedNoise, i), -0.8, 1.5))
	return site{
		buoyancy:  float32(sum(bulk, ragged*s.value(coastNoise, i), 0.45*(ranges+f.wornBelt)*(crest-0.55))),
		bulk:      float32(bulk),
		block:     float32(s.block[i]),
		isle:      float32(min(max(f.arc, 1.1*volcanic), 1)),
		isleLevel: float32(sum(0.02, sum(0.36*isles, 0.2*s.value(wanderNoise, i))*(1-volcanic), 0.35*volcanic)),

		gradient:      float32(sum(plain, 1.6*(ranges+plateau), 0.8*worn, 0.7*hilly*hilly)),
		belt:          float32(sum(3300*plateau, 3900*ranges*folded*sum(1, -0.55*plateau), 2200*volcanic*volcanic)),
		beltRoughness: float32(sum(1900*folded*math.Sqrt(ranges)*ramp(ranges, 0, 0.35)*sum(1, -0.35*plateau), 450*plateau, 1200*volcanic)),
		upland:        float32(sum(1200*tableland, 1500*worn, 1200*shoulder, 420*hilly)),
		roughness:     float32(sum(24, 12*ramp(lift, -1.5, 1), 300*hilly*hilly, 170*escarpment, 900*worn, 500*shoulder)),

		floor:  float32(s.floor(i)),
		fabric: float32(f.fabric),
	}
}

// floor returns a point's site.floor.
func (s *surveyor) floor(i int) float64 {
	f, noise, isles := &s.forms[i], s.value(floorNoise, i), s.value(isleNoise, i)
	trench := sum(0.66, 0.14*s.value(heightNoise, i)) * ramp(f.trench, 0.1, 1.1)
	plateau, seamount := ramp(sum(noise, 0.25*isles), -1.5, -2.6), ramp(isles, 1.9, 3.4)
	aged := exact.Mix(sum(1.3, 0.085*noise), 0.45, min(f.ridge, 1.05))
	return sum(aged, trench, 0.13*min(f.fracture, 1), -0.45*min(f.arc, 1), -0.3*plateau, -0.3*seamount)
}
