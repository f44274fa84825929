package main

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// A stone is a convex polyhedron, whose faces touch an ellipsoid at random.
type stone struct {
	x, y, z   float64 // its centre
	radius    float64 // half its length
	width     float64 // as a share of its length
	thickness float64 // likewise
	heading   float64
	tilt      float64 // the standard deviation of the slope at which it lies
	wear      float64 // 0 has sharp edges, and 1 is a river pebble
	albedo    rgb
	speckle   float64
	roughness float64
}

func (c *canvas) addStone(s stone) {
	type plane struct{ x, y, height float64 } // the height is that over the centre
	var tops, bottoms []plane
	faces := 14 + int(16*s.wear)
	turn := c.anyAngle()
	for i := range faces { // a jittered Fibonacci spiral, so that the faces close the solid
		nz := 1 - 2*(float64(i)+c.between(0.1, 0.9))/float64(faces)
		nz = math.Copysign(max(math.Abs(nz), 0.12), nz)
		sin, cos := math.Sincos(turn + 2.4*float64(i) + c.between(-0.5, 0.5))
		flat := math.Sqrt(1 - nz*nz)
		p := plane{-flat * cos / nz, -flat * sin / nz, c.between(0.62+0.3*s.wear, 1) / nz}
		if nz > 0 {
			tops = append(tops, p)
		} else {
			bottoms = append(bottoms, p)
		}
	}
	sin, cos := math.Sincos(s.heading)
	tiltX, tiltY, rounding := s.tilt*c.random.NormFloat64(), s.tilt*c.random.NormFloat64(), 0.04+0.4*s.wear
	shift := c.random.IntN(len(c.albedo)) // each stone shows a part of the noise of its own
	c.within(s.x, s.y, 1.35*s.radius, func(i int, dx, dy float64) {
		j := (i + shift) % len(c.albedo)
		mottle, chipped := c.mottle.values[j], 1+0.03*(1-s.wear)*c.mottle.values[j]
		u, v := chipped*(dx*cos+dy*sin)/s.radius, chipped*(dy*cos-dx*sin)/(s.radius*s.width)
		if u*u+v*v > 1.7 {
			return
		}
		top, depth := 9.0, 9.0
		for _, p := range tops {
			top = smoothMin(top, p.height+p.x*u+p.y*v, rounding)
		}
		for _, p := range bottoms {
			depth = smoothMin(depth, -(p.height + p.x*u + p.y*v), rounding)
		}
		if top > -depth {
			height := s.z + top*s.radius*s.thickness + tiltX*dx + tiltY*dy + 0.4*c.texel*(1-s.wear)*mottle
			c.put(i, height, s.albedo.varied(s.speckle*(mottle+c.grain.values[j])), s.roughness+0.03*mottle)
		}
	})
}

// A scatter describes loose stones.
type scatter struct {
	count       int
	least, most float64 // radii
	thickness   float64
	wear        float64
	lift        float64   // how far a centre is above the ground, in radii
	tries       int       // a stone goes to the lowest of this many more places, so that they pack
	where       []float64 // noise that gathers them, or nil
	palette     []uint32
	spread      float64 // of their brightness
	roughness   float64
}

func (c *canvas) addStones(s scatter) {
	for range s.count {
		radius := c.sized(s.least, s.most)
		x, y := c.anywhere()
		if s.where != nil {
			x, y = c.favouring(s.where)
		}
		for range s.tries {
			if otherX, otherY := c.anywhere(); c.level(otherX, otherY, radius) < c.level(x, y, radius) {
				x, y = otherX, otherY
			}
		}
		c.addStone(stone{
			x: x, y: y, z: c.level(x, y, radius) + s.lift*radius, radius: radius,
			width: c.between(0.55, 0.95), thickness: s.thickness * c.between(0.7, 1.2), heading: c.anyAngle(), tilt: 0.15, wear: s.wear,
			albedo: c.pick(s.spread, s.palette...), speckle: c.between(0.07, 0.16), roughness: s.roughness + c.between(-0.08, 0.08),
		})
	}
}

// A strand is a blade, a needle or a twig: a curved rod.
type strand struct {
	x, y, z       float64 // its root
	heading, bend float64 // the bend is the angle through which it turns
	length, width float64 // as seen from above
	rise          float64 // its greatest height over the root, which it has three quarters of the way along
	taper         float64 // 1 ends in a point
	root, tip     rgb
	roughness     float64
}

// addStrand returns where the strand ends.
func (c *canvas) addStrand(s strand) (x, y float64) {
	pieces := max(int(s.length/(5*c.texel)), 1)
	length := s.length / float64(pieces)
	x, y = s.x, s.y
	for piece := range pieces {
		sin, cos := math.Sincos(s.heading + s.bend*float64(piece)/float64(pieces))
		c.within(x+cos*length/2, y+sin*length/2, (length+s.width)/2, func(i int, dx, dy float64) {
			along := dx*cos + dy*sin
			inside := exact.Clamp(along, -length/2, length/2)
			t := (float64(piece) + 0.5 + inside/length) / float64(pieces)
			radius, distance := s.width/2*(1-s.taper*t*t*t), exact.Hypot(dy*cos-dx*sin, along-inside)
			if distance < radius {
				height := s.z + s.rise*t*(1.5-t)/0.5625 + math.Sqrt(radius*radius-distance*distance)
				c.put(i, height, s.root.toward(s.tip, t).varied(0.07*c.grain.values[i]), s.roughness)
			}
		})
		x, y = x+cos*length, y+sin*length
	}
	return x, y
}

// addTwig lays a crooked twig with side shoots.
func (c *canvas) addTwig(x, y, z, heading, length, width float64, bark rgb) {
	const joints = 4
	for joint := range joints {
		x, y = c.addStrand(strand{x: x, y: y, z: z, heading: heading, length: length / joints, width: width, root: bark, tip: bark.varied(c.between(-0.3, 0.3)), roughness: 0.9})
		heading, width = heading+c.between(-0.3, 0.3), 0.88*width
		if joint < joints-1 && width > 2.5*c.texel && c.random.IntN(2) == 0 {
			c.addTwig(x, y, z, heading+math.Copysign(c.between(0.5, 1), c.random.NormFloat64()), 0.4*length, 0.6*width, bark)
		}
	}
}

// A leaf is ovate, with a midrib and side veins. It lies tilted and curled.
type leaf struct {
	x, y, z float64 // its centre
	radius  float64 // half its length
	width   float64 // as a share of its length
	lobes   float64 // how deeply its edge is cut, as an oak's is
	decay   float64 // 0 is whole; 1 is full of holes
	albedo  rgb
}

func (c *canvas) addLeaf(l leaf) {
	sin, cos := math.Sincos(c.anyAngle())
	tiltX, tiltY := 0.16*c.random.NormFloat64(), 0.16*c.random.NormFloat64()
	curl, sweep, shift := c.between(-0.5, 0.9), c.between(-0.2, 0.2), c.random.IntN(len(c.albedo))
	c.within(l.x, l.y, 1.3*l.radius, func(i int, dx, dy float64) {
		u := (dx*cos + dy*sin) / l.radius
		v := (dy*cos-dx*sin)/l.radius - sweep*u*u
		mottle := c.mottle.values[(i+shift)%len(c.albedo)]
		veins := math.Cos(15 * (u - 0.8*math.Abs(v)))
		half := l.width * (1 - u*u) * (1 - 0.3*u) * (1 + l.lobes*veins)
		onRib := math.Abs(v)*l.radius < 0.5*c.texel && u > -1.3 && u < 0.8
		if !onRib && (math.Abs(v) > half || mottle > 3-2.6*l.decay) {
			return
		}
		albedo := l.albedo.varied(0.13*mottle + 0.05*veins + 0.25*curl*v)
		if onRib {
			albedo = l.albedo.times(1.3)
		}
		height := l.z + tiltX*dx + tiltY*dy + l.radius*(curl*(v*v+0.2*u*u)+0.15*math.Abs(v)+0.012*veins)
		c.put(i, height, albedo, 0.68+0.25*l.decay)
	})
}

// addPit sinks a bowl with a raised rim: a crater, a gas bubble or a raindrop's mark. Depth and rim are in radii, and
// shade varies the brightness of its floor.
func (c *canvas) addPit(x, y, radius, depth, rim, shade float64) {
	c.within(x, y, 2*radius, func(i int, dx, dy float64) {
		r := exact.Hypot(dx, dy) / radius * (1 + 0.05*c.mottle.values[i])
		c.height.values[i] += radius * (rim*step(1.9, 0.9, r) - (depth+rim)*max(-smoothMin(r*r-1, 0, 0.5), 0))
		c.albedo[i] = c.albedo[i].varied(shade * step(1.1, 0.6, r))
	})
}

// addCrack cuts a jagged groove that narrows to nothing at both ends.
func (c *canvas) addCrack(x, y, heading, length, width, depth float64) {
	cut := map[int]float64{}
	veer := 0.0
	for along := 0.0; along < length; along += c.texel {
		if c.random.IntN(7) == 0 {
			veer = 0.6*veer + 0.3*c.random.NormFloat64()
		}
		sin, cos := math.Sincos(heading + veer)
		x, y = x+cos*c.texel, y+sin*c.texel
		open := math.Sin(math.Pi*along/length) * exact.Clamp(0.8+0.3*c.mottle.values[c.index(x, y)], 0.2, 1.5)
		c.within(x, y, 2*width, func(i int, dx, dy float64) {
			cut[i] = max(cut[i], open*math.Exp(-2*exact.Hypot(dx, dy)/(width*open+0.3*c.texel)))
		})
	}
	for i, share := range cut {
		c.height.values[i] -= depth * share
		c.albedo[i] = c.albedo[i].varied(-1.3 * share)
	}
}

// addLichen grows round, ragged crusts, gathered into colonies.
func (c *canvas) addLichen(count int, least, most float64, palette ...uint32) {
	colonies := c.noise(c.size/7, 2, 0.6)
	for range count {
		x, y := c.favouring(colonies)
		radius, color, cover := c.sized(least, most), c.pick(0.12, palette...), c.between(0.3, 0.75)
		c.within(x, y, 1.6*radius, func(i int, dx, dy float64) {
			share := cover * step(1.05, 0.8, exact.Hypot(dx, dy)/radius+0.22*c.mottle.values[i]+0.15*c.grain.values[i])
			c.albedo[i] = c.albedo[i].toward(color.varied(0.15*c.grain.values[i]), share)
			c.roughness.values[i] = exact.Mix(c.roughness.values[i], 0.97, share)
		})
	}
}
