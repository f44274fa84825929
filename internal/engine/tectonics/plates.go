package tectonics

import (
	"math"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

// plates is a mosaic, seen through a warp, whose pieces move.
type plates struct {
	*mosaic
	warp *warp
	list []plate
	// buoyancy is about 1 for a plate that carries a continent, and −1 for one that does not. Of two that meet, the
	// more buoyant rides over the other.
	buoyancy []float64
	// size is their width as a share of that of twelve plates.
	size float64
}

// plate is one rigid piece of the shell.
type plate struct {
	// spin is its Euler pole times its angular speed, which is at most 1.
	spin        terrain.Vec
	continental bool
}

func newPlates(c *Config, count int) *plates {
	r, size := c.random(plateStream), min(math.Sqrt(12/float64(count)), 1.3)
	p := &plates{warp: newWarp(r, 0.12, 1.15, 4, 0.4), list: make([]plate, count), buoyancy: make([]float64, count), size: size}
	p.mosaic = newMosaic(r, count, 3, 0.5*size*size)
	probes := make([]terrain.Vec, 1024)
	for i := range probes {
		probes[i] = c.shape.Spread(i, len(probes)).Unit()
	}
	p.chooseContinents(probes, c.land)
	p.chooseMotions(probes, c.random(motionStream))
	return p
}

// chooseContinents makes plates continental, in their order, until they have room for the land and some sea beside it.
func (p *plates) chooseContinents(probes []terrain.Vec, land float64) {
	shares := make([]float64, len(p.list))
	for _, probe := range probes {
		shares[p.pieceAt(probe)] += 1 / float64(len(probes))
	}
	wanted := 0.25 + float64(0.85*land)
	for k, share := range shares {
		p.buoyancy[k] = -1 - float64(0.3*share)
		if p.list[k].continental = k == 0 || wanted > 0.5*share; p.list[k].continental {
			p.buoyancy[k], wanted = 1+float64(0.3*share), wanted-share
		}
	}
}

// chooseMotions draws several sets of Euler poles, and keeps that in which the borders are nearest to a mix of
// collisions, coastal ranges, island arcs and opening oceans. One draw alone may leave a planet without a mountain.
func (p *plates) chooseMotions(probes []terrain.Vec, r *random) {
	type contact struct {
		a, b int
		at   terrain.Vec
	}
	var contacts []contact
	for _, probe := range probes {
		a := p.pieceAt(probe)
		for b := range p.list {
			if b != a && (p.score(a, probe)-p.score(b, probe))*p.perScore(a, b) < 0.1*p.size {
				contacts = append(contacts, contact{a, b, probe})
			}
		}
	}
	best, kept := -1.0, make([]plate, len(p.list))
	for draw := range uint64(10) {
		poles := random{seed: r.seed + draw}
		for k := range p.list {
			p.list[k].spin = poles.direction().Scale(poles.between(0.45, 1))
		}
		var closing, opening [3]float64 // by how many of the two plates are continental
		for _, c := range contacts {
			kind := int(kernel.Flag(p.list[c.a].continental) + kernel.Flag(p.list[c.b].continental))
			rate := p.closingRate(c.a, c.b, c.at)
			closing[kind] += ramp(rate, 0, fullRate)
			opening[kind] += ramp(-rate, 0, fullRate)
		}
		if merit := (closing[0] + 6) * (closing[1] + 1) * (closing[2] + 2) * (opening[2] + 3) * (opening[0] + opening[1] + 3); merit > best {
			best = merit
			copy(kept, p.list)
		}
	}
	p.list = kept
}

// fullRate is the speed at which two plates that meet or part have their full effect.
const fullRate = 0.5

// closingRate returns how fast two plates approach each other across their border, near a point.
func (p *plates) closingRate(a, b int, at terrain.Vec) float64 {
	velocity := p.list[a].spin.Sub(p.list[b].spin).Cross(at)
	return velocity.Dot(p.sites[b].Sub(p.sites[a])) * p.perScore(a, b)
}

// PlatesAt tells visit the plate under each of some points of the smooth surface, and its velocity there.
func (c *Config) PlatesAt(points []terrain.Vec, visit func(i, plate int, velocity terrain.Vec)) {
	plain, warped := new(cloud), new(cloud)
	for first := 0; first < len(points); first += kernel.Batch {
		plain.n = min(kernel.Batch, len(points)-first)
		for i := range plain.n {
			plain.set(i, points[first+i].Unit())
		}
		c.plates.warp.apply(warped, plain)
		for i := range plain.n {
			plate := c.plates.pieceAt(warped.at(i))
			visit(first+i, plate, c.plates.list[plate].spin.Cross(plain.at(i)))
		}
	}
}
