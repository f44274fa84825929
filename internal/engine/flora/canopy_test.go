package flora

import (
	"math"
	"testing"

	"example.com/planetview/terrain"
)

func TestWoodsInHollowsMakeNoDistantCanopy(t *testing.T) {
	scattered, woods := *builtInRule("acacia"), *builtInRule("broadleaf")
	scattered.Mask, scattered.Density = "none", 2
	woods.Mask, woods.Density = "none", 100
	sparse := CanopyOf([]terrain.Foliage{scattered}).Cover
	if all := CanopyOf([]terrain.Foliage{scattered, woods}).Cover; sparse <= 0 || all < 5*sparse {
		t.Fatalf("scattered trees cover %g, and %g with woods everywhere", sparse, all)
	}
	woods.Where = &[]terrain.Condition{{By: terrain.ByCurvature, Range: [2]float64{math.Inf(-1), -3}}}
	if c := CanopyOf([]terrain.Foliage{scattered, woods}); c.Cover != sparse || c.Densest.Mesh != scattered.Mesh {
		t.Errorf("with woods in the hollows, %s covers %g, want %g", c.Densest.Mesh, c.Cover, sparse)
	}
}
