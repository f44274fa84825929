//go:build cgo

package render

import (
	"image"
	"testing"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

func TestUnderADenseCanopyTheFloorIsDappledAndReadable(t *testing.T) {
	planet := plainPlanet(t, func(p *terrain.Planet) {
		trees := setting.New[terrain.Foliage]()
		trees.Mesh, trees.Density, trees.Scale = "builtin:broadleaf", 500, [2]float64{2, 2}
		p.Biomes[0].Foliage = []terrain.Foliage{trees}
	})
	r, scene := newTestRenderer(t), shot{altitude: 4.5, pitch: -90, hour: 12}.of(planet)
	scene.Options.Clouds, scene.Camera.FOV, scene.Viewport = false, 90, image.Rect(0, 0, 320, 240) // large enough for the trees to be meshes
	floor, _ := still(t, r, scene)
	scene.Options.Foliage = false
	open, _ := still(t, r, scene)
	sunlit := middle(open).g
	flecks, dark := count(floor, func(c rgb) bool { return c.g > 0.9*sunlit }), count(floor, func(c rgb) bool { return c.g < 0.62*sunlit })
	if all := 320 * 240; flecks < all/100 || flecks > all/2 || dark > all/4 {
		t.Errorf("of %d pixels, %d are sunlit and %d dark", all, flecks, dark)
	}
}

func TestLeavesAtTheLensDissolve(t *testing.T) {
	planet := plainPlanet(t, func(p *terrain.Planet) {
		bushes := setting.New[terrain.Foliage]()
		bushes.Mesh, bushes.Density, bushes.Scale, bushes.Tint = "builtin:bush", 4000, [2]float64{1.8, 1.8}, &[3]float64{1, 0, 0}
		p.Biomes[0].Foliage = []terrain.Foliage{bushes}
	})
	r, scene := newTestRenderer(t), shot{altitude: 1.2, pitch: -90}.of(planet)
	scene.Viewport = image.Rect(0, 0, 40, 30)
	within, _ := still(t, r, scene)
	scene.Camera = shot{altitude: 8, pitch: -90}.of(planet).Camera
	above, _ := still(t, r, scene)
	if near, far := count(within, isRed), count(above, isRed); near > 0 || far < 300 {
		t.Errorf("leaves cover %d pixels from within the thicket, and %d from above", near, far)
	}
}

func TestFromAfarPatchyWoodsDarkenTheGroundByTheirShare(t *testing.T) {
	r := newTestRenderer(t)
	red := func(share float64) float64 {
		planet := plainPlanet(t, func(p *terrain.Planet) {
			trees := setting.New[terrain.Foliage]()
			trees.Mesh, trees.Density = "builtin:broadleaf", 200
			trees.Where = &[]terrain.Condition{{By: terrain.ByNoise, Range: [2]float64{0, share}}}
			p.Biomes[0].Foliage, p.Biomes[0].Material.Color, p.Sky.Air = []terrain.Foliage{trees}, [3]float64{0.7, 0.5, 0.3}, 0
		})
		scene := shot{altitude: 5 * planet.Snapshot().Shape().Radius(), pitch: -90, hour: 12}.of(planet)
		picture, stats := still(t, r, scene)
		if stats.ChunksDrawn > 0 {
			t.Fatal("the picture has chunks")
		}
		return middle(picture).r
	}
	if bare, patchy, wooded := red(0), red(0.25), red(1); patchy > bare-5 || patchy < (bare+wooded)/2 {
		t.Errorf("the ground's red is %g when bare, %g when a quarter is wooded and %g when all is", bare, patchy, wooded)
	}
}
