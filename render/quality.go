//go:build cgo

package render

import (
	"fmt"

	"example.com/planetview/stream"
)

// effort is what a Quality spends on each part of the picture.
type effort struct {
	stream stream.Quality

	cascades, shadowSize int
	shadowsWithin        float64 // sizes of the world from its centre; the far planet takes over from 3.7
	detailPixels         float64 // a plant this many pixels in reach gets its fine mesh
	skySteps             int
	cloudSteps           int
	cloudOctaves         int
	cloudCoarseness      int // pixels across one sample of the clouds
	cloudShadowSize      int
	restSamples          int // frames averaged once nothing moves
	stillSamples         int // frames averaged by Still

	detailOctaves, waveOctaves int
	octaveStride               int // 2 leaves out every other octave
	shadowTaps, occlusionTaps  int
	mirrorSteps                int // 0 leaves water to mirror the clear sky alone
	galaxyOctaves              int
}

// defines returns the numbers that the lighting shaders are compiled with. A hasty frame has an octave less of noise.
func (e *effort) defines(hasty bool) []string {
	detail, waves, galaxy := e.detailOctaves, e.waveOctaves, e.galaxyOctaves
	if hasty {
		detail, waves, galaxy = detail-1, waves-1, galaxy-1
	}
	return []string{
		fmt.Sprint("DETAIL_OCTAVES ", detail), fmt.Sprint("WAVE_OCTAVES ", waves), fmt.Sprint("OCTAVE_STRIDE ", e.octaveStride),
		fmt.Sprint("SHADOW_TAPS ", e.shadowTaps), fmt.Sprint("SSAO_TAPS ", e.occlusionTaps),
		fmt.Sprint("SSR_STEPS ", e.mirrorSteps), fmt.Sprint("GALAXY_OCTAVES ", galaxy),
	}
}

var efforts = map[Quality]*effort{
	Low: {
		stream: stream.Low, cascades: 2, shadowSize: 1024, shadowsWithin: 1.9, detailPixels: 60,
		skySteps: 10, cloudSteps: 12, cloudOctaves: 3, cloudCoarseness: 4, cloudShadowSize: 192,
		restSamples: 1, stillSamples: 4,
		detailOctaves: 3, waveOctaves: 3, octaveStride: 2, shadowTaps: 1, galaxyOctaves: 1,
	},
	Medium: {
		stream: stream.Medium, cascades: 3, shadowSize: 2048, shadowsWithin: 3.6, detailPixels: 30,
		skySteps: 16, cloudSteps: 24, cloudOctaves: 4, cloudCoarseness: 2, cloudShadowSize: 512,
		restSamples: 8, stillSamples: 6,
		detailOctaves: 6, waveOctaves: 5, octaveStride: 1, shadowTaps: 4, occlusionTaps: 5, mirrorSteps: 14, galaxyOctaves: 3,
	},
	High: {
		stream: stream.High, cascades: 4, shadowSize: 2048, shadowsWithin: 3.6, detailPixels: 14,
		skySteps: 24, cloudSteps: 40, cloudOctaves: 5, cloudCoarseness: 2, cloudShadowSize: 1024,
		restSamples: 16, stillSamples: 8,
		detailOctaves: 8, waveOctaves: 7, octaveStride: 1, shadowTaps: 8, occlusionTaps: 10, mirrorSteps: 28, galaxyOctaves: 5,
	},
}

// effort returns Low's for a name that is not a quality's.
func (q Quality) effort() *effort {
	if e, ok := efforts[q]; ok {
		return e
	}
	return efforts[Low]
}
