package ground

import (
	"slices"

	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/format/wire"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

const mostPlanets = 64

// sceneDecoder reads a payload that it does not trust: a checksum proves only that the file is as its writer left it.
type sceneDecoder struct {
	*wire.Reader
	fields []*field.Field
}

func decodeScene(payload []byte) (*Scene, error) {
	d := sceneDecoder{Reader: wire.NewReader(payload)}
	for range d.Count(12) {
		width, height := d.U32(), d.U32()
		if d.Require(width > 0 && height > 0 && height <= d.Left()/4/width, "a buffer claims more values than the file holds"); d.Err() != nil {
			break
		}
		if values := d.Planes(width*height, false); values != nil {
			d.fields = append(d.fields, field.New(width, height, values))
		}
	}
	scene, planets := new(Scene), d.U32()
	d.Require(planets >= 1 && planets <= mostPlanets, "it must hold 1 to 64 planets")
	for len(scene.Planets) < planets && d.Err() == nil {
		scene.Planets = append(scene.Planets, d.planet())
	}
	d.Require(d.Left() == 0, "data follows the last planet")
	return scene, d.Err()
}

func (d *sceneDecoder) planet() *Planet {
	p := new(terrain.Planet)
	if err := readSettings(d.Blob(), p); err != nil {
		d.Fail(err)
		return nil
	}
	d.layerImages(p.Layers)
	for i := range p.Biomes {
		b := &p.Biomes[i]
		if d.layerImages(b.Layers); d.Bool() {
			b.Material.AlbedoImage = d.albedo()
		}
		for k := range b.Foliage {
			b.Foliage[k].Model = d.model()
		}
	}
	if err := checkSettings(p); err != nil || d.Err() != nil {
		d.Fail(err)
		return nil
	}
	g := procedural.New(p, nil)
	cells := slices.Clone(d.Blob())
	sites, natural, _ := g.Cells()
	d.Require(len(cells) == len(sites), "its biome cells do not fit the planet")
	d.Require(!slices.ContainsFunc(cells, func(b uint8) bool { return int(b) >= len(p.Biomes) && b != natural[0] }),
		"a cell has a biome that the planet does not have")
	brushCount := d.U32()
	set := primitive.DecodeSet(d.Reader, g.Shape(), len(p.Biomes), d.fields)
	if d.Err() != nil {
		return nil
	}
	s := firstSnapshot(g.WithCells(cells), set)
	s.brushCount = brushCount
	return newPlanet(s)
}

// field never returns nil, so that callers need not check for a fault first.
func (d *sceneDecoder) field() *field.Field {
	n := d.U32()
	if d.Require(n < len(d.fields), "it names a buffer that it does not have"); d.Err() != nil {
		return field.New(1, 1, []float32{0})
	}
	return d.fields[n]
}

func (d *sceneDecoder) albedo() (channels [3]*field.Field) {
	for c := range channels {
		channels[c] = d.field()
		width, height := channels[c].Size()
		firstWidth, firstHeight := channels[0].Size()
		d.Require(width == firstWidth && height == firstHeight, "the channels of an albedo image differ in size")
	}
	return channels
}

func (d *sceneDecoder) layerImages(layers []terrain.Layer) {
	const leastStep, mostDegrees = 1e-12, 1e6
	for i := range layers {
		if !d.Bool() {
			continue
		}
		layers[i].Image = &field.Map{Field: d.field()}
		if d.Bool() {
			layers[i].Image.Placement = &field.Placement{
				Longitude: d.F64(-mostDegrees, mostDegrees), Latitude: d.F64(-mostDegrees, mostDegrees),
				LongitudeStep: d.F64(leastStep, mostDegrees), LatitudeStep: d.F64(leastStep, mostDegrees),
			}
		}
	}
}

func (d *sceneDecoder) model() *terrain.Model {
	if !d.Bool() {
		return nil
	}
	m, vertices := new(terrain.Model), d.Count(6*4+4)
	values, colors := d.Planes(6*vertices, false), d.Take(4*vertices)
	if d.Err() != nil {
		return nil
	}
	for i := range vertices {
		m.Positions, m.Normals = append(m.Positions, [3]float32(values[6*i:])), append(m.Normals, [3]float32(values[6*i+3:]))
		m.Colors = append(m.Colors, [4]uint8(colors[4*i:]))
	}
	m.Indices = make([]uint32, d.Count(4))
	d.Require(len(m.Indices)%3 == 0, "a mesh ends within a triangle")
	for i := range m.Indices {
		index := d.U32()
		d.Require(index < vertices, "a mesh names a vertex that it does not have")
		m.Indices[i] = uint32(index)
	}
	return m
}
