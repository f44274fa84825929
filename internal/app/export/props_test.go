package export

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/terrain"
)

func TestARegionsPropsAreListedAndBecomeNodes(t *testing.T) {
	for _, shape := range testShapes {
		planet := compile(hills(shape), nil)
		var list []*terrain.Prop
		for i, east := range []float64{0, 20, 45} { // the last is outside
			p := terrain.NewProp("builtin:palm", offsetPlace(shape, east, 0))
			p.Serial, p.Name, p.Asset, p.Heading, p.Offset, p.Scale = uint64(i), `"A" <b>}`, `C:\Palm`, 70, 2, 3
			list = append(list, &p)
		}
		if err := planet.EditProps(nil, list); err != nil {
			t.Fatal(err)
		}
		o := MapOptions{Job: into(t, "maps"), At: &site, Extent: 80, Size: 8, NoFoliage: true}
		must(Maps(t.Context(), planet, nil, o))
		listed := readJSON[struct {
			Props []struct {
				Name, Asset                         string
				East, North, Height, Scale, Heading float64
			}
		}](t, filepath.Join(o.Output, "props.json")).Props
		nodes := exportMesh(t, planet, MeshOptions{At: &site, Extent: 80, Props: true, Upright: true}).doc.Nodes[1:]
		if len(listed) != 2 || len(nodes) != 2 || *nodes[0].Mesh != *nodes[1].Mesh {
			t.Fatalf("%s: %d are listed, and there are %d nodes", shape, len(listed), len(nodes))
		}
		hit, _ := planet.Snapshot().HitUnder(planet.Snapshot().Shape().Point(site))
		if p := listed[0]; p.Name != list[0].Name || p.Asset != list[0].Asset || p.Scale != 3 || !near(p.Heading, 70, 0.1) ||
			!near(p.Height, hit.Height+2, 0.001) || !near(listed[1].East, 20, 0.001) {
			t.Errorf("%s: they are listed as %+v", shape, listed)
		}
		n := nodes[0]
		ahead := mgl64.Quat{V: mgl64.Vec3(n.Rotation[:3]), W: n.Rotation[3]}.Rotate(mgl64.Vec3{0, 0, -1})
		if n.Name != list[0].Name || n.Extras.(map[string]any)["asset"] != list[0].Asset || n.Scale[1] != 3 ||
			mgl64.Vec3(n.Translation).Sub(mgl64.Vec3{0, hit.Height + 2, 0}).Len() > 1e-6 || !near(ahead[0], math.Sin(70*degree), 1e-6) {
			t.Errorf("%s: the node is %+v", shape, n)
		}
	}
}

func TestAPropThatFacesNorthHasAHeadingOfZero(t *testing.T) {
	planet := compile(hills(terrain.Sphere), nil)
	p := terrain.NewProp("builtin:palm", site)
	p.Heading = 359.999
	if err := planet.EditProps(nil, []*terrain.Prop{&p}); err != nil {
		t.Fatal(err)
	}
	o := MapOptions{Job: into(t, "maps"), At: &site, Extent: 80, Size: 8, NoFoliage: true}
	must(Maps(t.Context(), planet, nil, o))
	if listed := readJSON[struct{ Props []struct{ Heading float64 } }](t, filepath.Join(o.Output, "props.json")); listed.Props[0].Heading != 0 {
		t.Errorf("it is listed as %+v", listed)
	}
}

func TestTheCostOfModelsCountsEachTextureOnce(t *testing.T) {
	texture := &terrain.Texture{Width: 4096, Height: 4096}
	parts := []terrain.ModelPart{{Material: terrain.ModelMaterial{BaseColorMap: terrain.ModelMap{Texture: texture}}}}
	seconds, bytes := modelsCost(map[*terrain.Model]bool{nil: true, {Parts: parts}: true, {Parts: parts}: true})
	if perTexel := bytes / (4096 * 4096); perTexel < 2 || perTexel > 4 || seconds < 1 {
		t.Errorf("they take %g s, and %g bytes a texel", seconds, perTexel)
	}
}
