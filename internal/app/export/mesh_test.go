package export

import (
	"encoding/json"
	"math"

	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// loadedMesh is the first node of a .glb, read by another library and placed in the scene.
type loadedMesh struct {
	doc        *gltf.Document
	attributes gltf.PrimitiveAttributes
	positions  []terrain.Vec
	indices    []uint32
}

func placeInScene(n *gltf.Node, p [3]float32) terrain.Vec {
	r := n.RotationOrDefault()
	v := mgl64.Quat{V: mgl64.Vec3(r[:3]), W: r[3]}.Rotate(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}).Add(n.Translation)
	return vector.Of(v)
}

func loadMesh(path string) loadedMesh {
	m := loadedMesh{doc: must(gltf.Open(path))}
	node := m.doc.Nodes[0]
	if node.Mesh == nil {
		return m
	}
	primitive := m.doc.Meshes[*node.Mesh].Primitives[0]
	m.attributes, m.indices = primitive.Attributes, must(modeler.ReadIndices(m.doc, m.doc.Accessors[*primitive.Indices], nil))
	for _, p := range attribute[[3]float32](m, gltf.POSITION) {
		m.positions = append(m.positions, placeInScene(node, p))
	}
	return m
}

func attribute[T any](m loadedMesh, name string) []T {
	return must(modeler.ReadAccessor(m.doc, m.doc.Accessors[m.attributes[name]], nil)).([]T)
}

func exportMesh(t *testing.T, planet *ground.Planet, o MeshOptions) loadedMesh {
	o.Job = into(t, "out.glb")
	must(Mesh(t.Context(), planet, o))
	return loadMesh(o.Output)
}

// openEdges returns the first vertex of each edge that has a triangle on one side only.
func (m loadedMesh) openEdges(t *testing.T) (open []terrain.Vec) {
	t.Helper()
	edges := make(map[[2]uint32]bool, len(m.indices))
	for i, from := range m.indices {
		edge := [2]uint32{from, m.indices[i/3*3+(i+1)%3]}
		if edges[edge] || edge[0] == edge[1] {
			t.Fatalf("the edge %v is repeated, or has no length", edge)
		}
		edges[edge] = true
	}
	for edge := range edges {
		if !edges[[2]uint32{edge[1], edge[0]}] {
			open = append(open, m.positions[edge[0]])
		}
	}
	return open
}

func TestWholeSphereIsWatertight(t *testing.T) {
	override(t, &maxScratchInMemory, 0)
	m := exportMesh(t, compile(hills(terrain.Sphere), nil), MeshOptions{Level: 1})
	const triangles = 6 * 4 * 7938
	if open := m.openEdges(t); len(open) > 0 || len(m.indices) != 3*triangles || len(m.positions) != triangles/2+2 {
		t.Errorf("%d open edges, %d triangles and %d vertices", len(open), len(m.indices)/3, len(m.positions))
	}
}

func TestMeshIsTheSampledGroundAndOpensOnlyAtHolesAndRims(t *testing.T) {
	for _, kind := range testShapes {
		t.Run(string(kind), func(t *testing.T) {
			m := exportMesh(t, sculpted(kind), MeshOptions{})
			snapshot := sculpted(kind).Snapshot()
			shape, atCave := snapshot.Shape(), 0
			for _, position := range m.openEdges(t) {
				point, _ := shape.Drop(position)
				onRim := kind == terrain.Ring && near(math.Abs(point.Y), 200, 0.01) || kind == terrain.Flat && near(point.Len(), testRadius, 0.01)
				if shape.Distance(point, shape.Point(offsetPlace(kind, -40, 50))) < 20+2*shape.Spacing(0) {
					atCave++
				} else if !onRim {
					t.Fatalf("the mesh is open at %v", shape.Place(point))
				}
			}
			if atCave == 0 {
				t.Error("the cave is not cut out")
			}
			points, samples := make([]terrain.Vec, len(m.positions)), make([]ground.Sample, len(m.positions))
			for i, position := range m.positions {
				points[i], _ = shape.Drop(position)
			}
			snapshot.SamplePoints(points, 0, samples)
			normals, painted := attribute[[3]float32](m, gltf.NORMAL), attribute[[4]uint8](m, "_PAINTED")
			for i, s := range samples {
				_, height := shape.Drop(m.positions[i])
				n := placeInScene(&gltf.Node{}, normals[i])
				if !near(height, s.Height, 0.002) || !near(float64(painted[i][0]), float64(s.Color[0]), 1) || !near(n.Len(), 1, 1e-5) || n.Dot(shape.Up(points[i])) <= 0 {
					t.Fatalf("vertex %d has the height %v, colour %v and normal %v; the sample is %+v", i, height, painted[i], n, s)
				}
			}
			for i := 0; i < len(m.indices); i += 3 {
				a, b, c := m.positions[m.indices[i]], m.positions[m.indices[i+1]], m.positions[m.indices[i+2]]
				if b.Sub(a).Cross(c.Sub(a)).Dot(shape.Up(points[m.indices[i]])) < -1e-3 {
					t.Fatalf("the triangle at %v faces down", shape.Place(points[m.indices[i]]))
				}
			}
		})
	}
}

func TestARoundCutoutOpensTheMeshOnlyAlongItsRim(t *testing.T) {
	const radius = 9
	settings := hills(terrain.Sphere)
	shape := terrain.NewShape(settings)
	corner := shape.Place(shape.PostPoint(terrain.ChunkID{Level: 1}, 63, 63)) // of four chunks
	height := compile(settings, nil).Snapshot().Sample(corner).Height + 2
	b := brushes.New()
	b.Operation, b.CutoutShape, b.Radius, b.Path = brushes.Cutout, brushes.CutRound, radius, []brushes.PathPoint{{At: corner, Width: 1, Strength: 1, Height: &height}}
	open := exportMesh(t, compile(settings, []*brushes.Brush{&b}), MeshOptions{Level: 1}).openEdges(t)
	for _, position := range open {
		if distance := position.Sub(shape.Lift(shape.Point(corner), height)).Len(); !near(distance, radius*min(1+height/testRadius, 1), 0.02) {
			t.Fatalf("the mesh is open %v m from the centre", distance)
		}
	}
	if len(open) < 24 {
		t.Errorf("the rim has %d edges", len(open))
	}
}

func TestPaintedColorsSwapTheAttributes(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Radius, settings.Biomes[0].VertexColor, settings.Biomes[0].Material.Color = 100, [4]float64{0.2, 1, 0, 0}, [3]float64{0, 0.5, 1}
	for swapped, names := range map[bool][2]string{false: {gltf.COLOR_0, "_PAINTED"}, true: {"_DISPLAY", gltf.COLOR_0}} {
		m := exportMesh(t, compile(&settings, nil), MeshOptions{PaintedColors: swapped, At: &site, Extent: 10})
		const linearHalf = 14146 // sRGB 128
		if display, painted := attribute[[4]uint16](m, names[0])[0], attribute[[4]uint8](m, names[1])[0]; display != [4]uint16{0, linearHalf, 0, 65535} || painted != [4]uint8{51, 255, 0, 0} {
			t.Errorf("%v hold %v and %v", names, display, painted)
		}
	}
}

func TestUprightRegionCoversItsSquareWithFoliageOnTheGround(t *testing.T) {
	for _, kind := range testShapes {
		const extent = 160
		m := exportMesh(t, sculpted(kind), MeshOptions{Level: 2, At: &site, Extent: extent, Foliage: true, Upright: true})
		snapshot := sculpted(kind).Snapshot()
		shape := snapshot.Shape()
		frame := shape.Frame(site)
		// onMap undoes Upright.
		onMap := func(v terrain.Vec) (reach, aboveGround float64, atCave bool) {
			point, height := shape.Drop(frame.Origin.Add(frame.East.Scale(v.X)).Add(frame.Up.Scale(v.Y)).Sub(frame.North.Scale(v.Z)))
			east, north := frame.Offset(point)
			return max(math.Abs(east), math.Abs(north)), height - snapshot.Sample(shape.Place(point)).Height, math.Hypot(east+40, north-50) < 25
		}
		for _, position := range m.openEdges(t) {
			if reach, above, atCave := onMap(position); !atCave && (reach < extent/2 || reach > extent/2+2*shape.Spacing(2)) || !near(above, 0, 0.5) {
				t.Fatalf("%s: the mesh ends %v m from the centre, %v m above the ground", kind, reach, above)
			}
		}
		node := m.doc.Nodes[1]
		m.attributes = decodeInstancing(t, node)
		places := attribute[[3]float32](m, "TRANSLATION")
		if len(places) < 30 || len(attribute[[4]float32](m, "ROTATION")) != len(places) || m.doc.ExtensionsUsed[0] != instancing {
			t.Fatalf("%s: %d instances", kind, len(places))
		}
		for _, p := range places {
			if reach, above, _ := onMap(placeInScene(node, p)); reach > extent/2+0.001 || !near(above, 0, 1) {
				t.Fatalf("%s: a tree stands %v m from the centre, %v m above the ground", kind, reach, above)
			}
		}
	}
}

func decodeInstancing(t *testing.T, node *gltf.Node) gltf.PrimitiveAttributes {
	var extension struct{ Attributes gltf.PrimitiveAttributes }
	if err := json.Unmarshal(node.Extensions[instancing].(json.RawMessage), &extension); err != nil {
		t.Fatal(err)
	}
	return extension.Attributes
}
