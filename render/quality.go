//go:build cgo

package render

import (
	"fmt"

	"example.com/planetview/stream"
)

// qualityPreset holds the settings that a Quality stands for.
type qualityPreset struct {
	stream stream.Quality
	memory int64 // bytes that the streamer may hold

	cascades, shadowSize int
	farCascade           bool // one more holds the shadows of mountains, as far as the horizon
	// shadowDistance is how far the camera is from the centre, in bounding radii, when shadows have faded out. The far
	// planet takes over from 3.7.
	shadowDistance  float64
	impostorPixels  float64 // a tree with a smaller radius on the screen is an impostor
	narrowestCrown  float64 // of a grove on a small world, in pixels
	smallestCaster  float64 // the least flora.Reach that casts a shadow, in texels
	skySteps        int     // ray-march steps of the sky-view table
	cloudSteps      int     // ray-march steps of the clouds
	cloudFineSteps  float64 // for each of those, how many shorter ones may be added just inside clouds
	cloudOctaves    int
	cloudDownsample int // pixels across one sample of the clouds
	cloudShadowSize int
	idleSamples     int // frames accumulated once nothing moves
	offlineSamples  int // frames accumulated by Still

	detailOctaves, waveOctaves int
	octaveStride               int  // 2 leaves out every other octave
	blendsMaps                 bool // samples the maps of every material, projection and tile in a pixel, and not only the first
	caveWalls                  bool // see cave.glsl
	shadowTaps, ssaoTaps       int
	ssrSteps                   int // 0 turns screen-space reflections off
	galaxyOctaves              int
}

// defines returns the constants that the lighting shaders are compiled with. A draft has one octave less of noise.
func (p *qualityPreset) defines(draft bool) []string {
	detail, waves, galaxy := p.detailOctaves, p.waveOctaves, p.galaxyOctaves
	curvatureRings := 2
	if draft {
		detail, waves, galaxy, curvatureRings = detail-1, waves-1, galaxy-1, 1
	}
	return []string{
		fmt.Sprint("DETAIL_OCTAVES ", detail), fmt.Sprint("WAVE_OCTAVES ", waves), fmt.Sprint("OCTAVE_STRIDE ", p.octaveStride),
		fmt.Sprint("SHADOW_TAPS ", p.shadowTaps), fmt.Sprint("SSAO_TAPS ", p.ssaoTaps),
		fmt.Sprint("SSR_STEPS ", p.ssrSteps), fmt.Sprint("GALAXY_OCTAVES ", galaxy), fmt.Sprint("CURVATURE_RINGS ", curvatureRings),
	}
}

var qualityPresets = map[Quality]*qualityPreset{
	Low: {
		stream: stream.Low, memory: 256 << 20,
		cascades: 2, shadowSize: 1024, shadowDistance: 1.9, impostorPixels: 60, narrowestCrown: 2.5, smallestCaster: 4,
		skySteps: 10, cloudSteps: 12, cloudOctaves: 3, cloudDownsample: 4, cloudShadowSize: 192,
		idleSamples: 1, offlineSamples: 4,
		detailOctaves: 3, waveOctaves: 3, octaveStride: 2, shadowTaps: 1, galaxyOctaves: 1,
	},
	Medium: {
		stream: stream.Medium, memory: 448 << 20,
		cascades: 3, farCascade: true, shadowSize: 2048, shadowDistance: 3.6, impostorPixels: 38, narrowestCrown: 1.6, smallestCaster: 2.5,
		skySteps: 16, cloudSteps: 32, cloudFineSteps: 1, cloudOctaves: 4, cloudDownsample: 2, cloudShadowSize: 512,
		idleSamples: 8, offlineSamples: 6,
		detailOctaves: 6, waveOctaves: 5, octaveStride: 1, blendsMaps: true, caveWalls: true, shadowTaps: 4, ssaoTaps: 5, ssrSteps: 14, galaxyOctaves: 3,
	},
	High: {
		stream: stream.High, memory: 768 << 20,
		cascades: 4, farCascade: true, shadowSize: 2048, shadowDistance: 3.6, impostorPixels: 28, narrowestCrown: 1.3, smallestCaster: 1.5,
		skySteps: 24, cloudSteps: 64, cloudFineSteps: 1.5, cloudOctaves: 6, cloudDownsample: 2, cloudShadowSize: 1024,
		idleSamples: 16, offlineSamples: 8,
		detailOctaves: 8, waveOctaves: 7, octaveStride: 1, blendsMaps: true, caveWalls: true, shadowTaps: 8, ssaoTaps: 10, ssrSteps: 28, galaxyOctaves: 5,
	},
}

// preset returns the quality's settings, or Low's for an unknown name.
func (q Quality) preset() *qualityPreset {
	if p, ok := qualityPresets[q]; ok {
		return p
	}
	return qualityPresets[Low]
}
