package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// landforms is what the borders of plates and terranes do at one point. Each border adds its part.
type landforms struct {
	// buoyancy is added to the crust's.
	buoyancy float64
	// These run from 0 to about 1. ranges is young folded mountains, and plateau the high ground between them.
	ranges, plateau, wornBelt, foreland, riftShoulder, riftValley float64
	// stress is how hard a margin squeezes the land behind it, which raises the old sutures there into ranges again.
	stress, suture float64
	// These are of the sea floor, and run from 0 to about 1 too.
	arc, trench, ridge, fracture float64
	// fabric is in km, and falls with the distance from a border. Folds run along its contours.
	fabric float64
}

// variation is the noise, with a deviation of 1, that makes a border differ along its length.
type variation struct{ width, height, backArc, scallop, wander float64 }

// addMargin adds the landforms of a border between plates, at a point. at is that point once through their warp.
func (f *landforms) addMargin(c *Config, b border, plain, at terrain.Vec, v *variation) {
	p := c.plates
	// x is km into the plate that rides on top.
	upper, lower, x := b.a, b.b, b.across/c.km
	if p.buoyancy[lower] > p.buoyancy[upper] {
		upper, lower, x = lower, upper, -x
	}
	f.addFabric(x+120, 1700, b.weight)
	rate := p.closingRate(b.a, b.b, at)
	if rate < 0 {
		size := p.size / c.breadth()
		f.addRift(x, size, -rate, b.weight, v)
		f.addRidge(x, p.transformAt(b, plain), size, b.weight*ramp(-rate, 0, 0.2))
	}
	// Plates that only slide past each other still crumple a little.
	strength := b.weight * (float64(0.18*ramp(rate, -0.15, 0)) + float64(0.82*ramp(rate, 0, fullRate)))
	if strength == 0 {
		return
	}
	// A subduction zone is a chain of arcs that bulge toward the lower plate, and meet in cusps.
	x += float64(135*math.Sqrt(float64(v.scallop*v.scallop)+0.02)) - 105
	switch {
	case p.list[lower].continental:
		f.addCollision(x, strength, v)
	case p.list[upper].continental:
		offshore := ramp(v.backArc, 0.1, 0.9)
		f.addCordillera(x, strength*(1-offshore), v)
		f.addIslandArc(x, strength*offshore, 1.5, v)
	default:
		f.addIslandArc(x, strength, 1, v)
	}
}

func (f *landforms) addFabric(x, reach, weight float64) {
	if rest := reach - math.Sqrt(float64(x*x)+40*40); rest > 0 {
		f.fabric += weight * rest * rest / (2 * reach)
	}
}

// addCollision adds a front range with a plain at its foot, a plateau behind it, and lesser ranges beyond.
func (f *landforms) addCollision(x, strength float64, v *variation) {
	width := float64(520 * growth(0.55*v.width) * (0.4 + float64(0.6*strength)))
	height := float64(strength * (0.9 + float64(0.16*v.height)))
	f.buoyancy += float64(0.8 * strength * bump((x-300)/1300))
	f.foreland += float64(strength * bump((x+330)/380))
	f.stress += float64(strength * ramp(x, -700, 300) * bump((x-400)/2600))
	x += float64(55 * v.wander)
	f.ranges += float64(0.2 * height * bump((x-width)/(width+750)) * ramp(v.wander, -0.8, 1.4)) // foothills and outliers
	f.plateau += float64(height * ramp(x, -60, 130) * ramp(x, float64(1.25*width)+100, 0.7*width) * ramp(width, 250, 700))
	f.ranges += float64(height * (bump((x-40)/210) + float64(0.55*bump((x-float64(0.9*width)-100)/(float64(0.9*width)+220)))))
}

// addCordillera adds a range along a coast, with a trench before it.
func (f *landforms) addCordillera(x, strength float64, v *variation) {
	width := float64(330 * growth(0.6*v.width) * (0.5 + float64(0.5*strength)))
	height := float64(strength * (0.78 + float64(0.17*v.height)))
	shore := ramp(x, -60, 190)
	f.buoyancy += float64(strength * (float64(1.1*shore*bump(x/1500)) - float64(1.6*(1-shore)*bump(x/1200))))
	f.trench += float64(strength * bump((x+10)/105))
	f.stress += float64(0.7 * strength * shore * bump(x/1900))
	f.ranges += float64(0.2 * height * shore * bump((x-width)/(width+650)) * ramp(v.wander, -0.8, 1.4))
	height *= 1 + float64(0.13*v.wander)
	f.foreland += float64(0.7 * strength * bump((x-500-float64(1.4*width))/380))
	f.plateau += float64(0.7 * height * ramp(x, 150, 330) * ramp(x, 330+float64(1.1*width), 230+float64(0.6*width)) * ramp(width, 260, 560))
	f.ranges += float64(height * (float64(0.85*bump((x-240)/170)) + float64(0.65*bump((x-270-float64(0.7*width))/(float64(0.7*width)+130)))))
}

// addIslandArc adds a chain of islands, between a trench and a basin. girth multiplies its width.
func (f *landforms) addIslandArc(x, strength, girth float64, v *variation) {
	x += float64(100*math.Abs(v.scallop)) + float64(22*v.wander) - 70 // with no continent to hold it, it bulges more
	strength = float64(strength * sum(0.25, 0.75*ramp(v.height, -1.3, 0.2)))
	arc := bump((x - 130 - float64(60*girth)) / (125 * girth * growth(0.4*v.width)))
	f.buoyancy -= float64(strength * (float64(0.9*bump((x-500)/650)) + float64(1.1*bump((x+250)/800))))
	f.trench += float64(strength * bump((x+10)/105))
	f.arc += float64(min(1.25*strength, 1) * arc)
	f.ranges += float64(0.42 * strength * arc * ramp(v.height, -2, 1))
}

// addRift adds a rift, which where the plates part quickly has widened into an ocean. size multiplies the ocean's width.
func (f *landforms) addRift(x, size, rate, weight float64, v *variation) {
	young, open := weight*ramp(rate, 0, 0.2), ramp(rate, 0.12, 1.5*fullRate)
	valley := float64(young * bump((x+float64(45*v.scallop))/(105*growth(0.25*v.width))))
	f.buoyancy -= float64(0.45*valley) + float64(2.1*weight*open*bump(sum(x, 120*v.wander*min(math.Abs(x)/500, 1))/(350+float64(1750*size*open))))
	f.riftValley += valley
	f.riftShoulder += float64(young * bump(x/620) * (0.8 + float64(0.3*v.height)))
}

// addRidge adds a mid-ocean ridge, from which the floor sinks with the root of its age.
func (f *landforms) addRidge(x float64, t transform, size, weight float64) {
	x += t.offset
	if age := math.Sqrt(float64(x*x)+25*25) / (3300 * size); age < 1 {
		f.ridge += float64(weight * (1 - math.Sqrt(age)) * (1 - float64(age*age)))
		f.fracture += float64(weight * t.fault * bump(1.5*age))
	}
}

// transform is what the transform faults that cross a ridge do at a point.
type transform struct {
	// offset is the km by which they have moved the ridge. fault is up to 1 in the scar of one, and 0 between them.
	offset, fault float64
}

// transformAt follows from the latitude about the pole round which two plates turn, since the faults are its parallels.
func (p *plates) transformAt(b border, at terrain.Vec) transform {
	const segments, offset = 13, 210 // for each unit of the latitude's sine; km either way
	along := float64(segments * (2 + at.Dot(p.list[b.a].spin.Sub(p.list[b.b].spin).Unit())))
	segment := uint64(along)
	draw := func(k uint64) float64 { return float64(2*exact.Fraction(exact.Hash(uint64(b.a<<8|b.b), k))) - 1 }
	before, after, past := draw(2*segment), draw(2*segment+2), along-float64(segment)-0.5-float64(0.33*draw(2*segment+1))
	return transform{offset * exact.Mix(before, after, ramp(past, -0.1, 0.1)), bump(past/0.16) * math.Abs(after-before)}
}
