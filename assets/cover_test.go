package assets_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// rockAndSnow returns the shares of each at some points of a level.
func (w world) rockAndSnow(points []terrain.Vec, level int) (shares [2]float64) {
	covers, palette := make([]ground.Cover, len(points)), w.Palette()
	w.SampleCover(points, 0, level, make([]ground.Sample, len(points)), covers)
	for _, cover := range covers {
		for _, pair := range cover {
			name, share := palette[pair.Material].Name, float64(pair.Weight)/255/float64(len(points))
			if strings.Contains(name, "rock") || strings.Contains(name, "granite") {
				shares[0] += share
			} else if strings.Contains(name, "snow") {
				shares[1] += share
			}
		}
	}
	return shares
}

// The viewport draws a region on a coarser level than an export may read.
func TestCoarseLevelsHaveTheFinestsShareOfRockAndSnow(t *testing.T) {
	const regions, side, width, levels = 8, 48, 1000, 4
	const meanError, worstError = 0.02, 0.065 // both have the samples' own scatter too, about 0.01
	for preset, lowest := range map[string]float64{"terra": 30, "earth-size": 1200} {
		t.Run(preset, func(t *testing.T) {
			w, rng := open(t, preset)[0], rand.New(rand.NewPCG(1, 2))
			var means [levels + 1][2]float64
			for found := 0; found < regions; {
				var overview [1]ground.Sample
				centre := w.Shape().Scatter(rng.Float64(), rng.Float64())
				if w.SampleOverview([]terrain.Vec{centre}, 1, overview[:]); overview[0].Height < lowest {
					continue
				}
				found++
				points := w.square(centre, width/2, side)
				finest := w.rockAndSnow(points, w.Shape().MaxLevel())
				means[0][0] += finest[0] / regions
				for up := 2; up <= levels; up++ {
					for k, share := range w.rockAndSnow(points, w.Shape().MaxLevel()-up) {
						if means[up][k] += math.Abs(share-finest[k]) / regions; math.Abs(share-finest[k]) > worstError {
							t.Errorf("at %v, %d levels up, a share is %.3f and not %.3f", w.Shape().Place(centre), up, share, finest[k])
						}
					}
				}
			}
			if means[0][0] < 0.05 {
				t.Errorf("only %.3f of the regions is rock", means[0][0])
			}
			for up := 2; up <= levels; up++ {
				if max(means[up][0], means[up][1]) > meanError {
					t.Errorf("%d levels up, rock and snow are off by %.3f on average", up, means[up])
				}
			}
		})
	}
}
