package climate

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

const (
	// lapseRate is the °C by which the ground cools for each metre of Earth that it rises.
	lapseRate = 5.5e-3
	// tropopause is the height, in metres of Earth, beyond which the air cools no further.
	tropopause   = 16e3
	absoluteZero = -273.15
)

// Config is a planet's climate settings, compiled. It is immutable.
type Config struct {
	meanTemperature, axialTilt, rainfall, heightScale float64
	retrograde                                        bool
	radius                                            float64
	// datum is the sea level, or 0 without a sea.
	datum  float64
	hasSea bool
	// unbaked stands in until the first bake.
	unbaked *Normals
}

// NewConfig compiles the settings of a sphere that has a climate.
func NewConfig(p *terrain.Planet) *Config {
	s := p.Climate
	c := &Config{
		meanTemperature: s.Temperature, axialTilt: s.AxialTilt, rainfall: s.Rainfall, retrograde: s.Retrograde,
		heightScale: DefaultHeightScale(p.Radius), radius: p.Radius,
	}
	if s.HeightScale != nil {
		c.heightScale = *s.HeightScale
	}
	if sea := p.Sea(); sea != nil {
		c.datum, c.hasSea = *sea, true
	}
	c.unbaked = latitudeNormals(c.meanTemperature)
	return c
}

// DefaultHeightScale is 1 from a radius of 1,000 km up. Below that it grows as the root of the radius shrinks, so that
// the low mountains of a small world still reach the snow.
func DefaultHeightScale(radius float64) float64 {
	const largeWorld = 1e6
	return math.Sqrt(max(largeWorld/radius, 1))
}

// BakeHash covers the settings that Bake reads. The rainfall only multiplies its result.
func (c *Config) BakeHash() uint64 {
	hash := exact.Hash(uint64(kernel.Flag(c.retrograde)), uint64(kernel.Flag(c.hasSea)))
	for _, value := range [...]float64{c.meanTemperature, c.axialTilt, c.heightScale, c.datum} {
		hash = exact.Hash(hash, math.Float64bits(value))
	}
	return hash
}

// altitude returns the metres of Earth by which the surface stands above the datum, where the ground has a height. Over
// the sea it is 0.
func (c *Config) altitude(height float64) float64 {
	if c.hasSea && height < c.datum {
		return 0
	}
	return exact.Clamp(float64((height-c.datum)*c.heightScale), -tropopause, tropopause)
}

// Temperature returns the °C where the ground has a height, or at the sea's surface if that is higher.
func (c *Config) Temperature(seaLevelTemperature, height float64) float64 {
	if celsius := seaLevelTemperature - float64(lapseRate*c.altitude(height)); celsius > absoluteZero {
		return celsius
	}
	return absoluteZero
}

// Temperatures is Temperature for planes of points.
func (c *Config) Temperatures(dst, atSeaLevel, heights []float64) {
	lowest, datum, scale := -float64(tropopause), c.datum, c.heightScale
	if c.hasSea {
		lowest = 0
	}
	dst, heights = dst[:len(atSeaLevel)], heights[:len(atSeaLevel)]
	for i, height := range heights {
		dst[i] = (height - datum) * scale
	}
	kernel.Clamp(len(dst), dst, lowest, tropopause)
	for i, altitude := range dst {
		if dst[i] = atSeaLevel[i] - float64(lapseRate*altitude); dst[i] < absoluteZero {
			dst[i] = absoluteZero
		}
	}
}
