package ground

import (
	"crypto/sha256"
	"encoding/json"

	"example.com/planetview/internal/format/wire"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// sceneEncoder writes planets, and numbers their scalar buffers so that each is stored once.
type sceneEncoder struct {
	wire.Writer
	fields  []*field.Field
	numbers map[[sha256.Size]byte]int
}

func encodeScene(planets []*Snapshot) ([]byte, error) {
	e := sceneEncoder{numbers: map[[sha256.Size]byte]int{}}
	e.U32(len(planets))
	for _, s := range planets {
		if err := e.planet(s); err != nil {
			return nil, err
		}
	}
	var out wire.Writer
	out.U32(len(e.fields))
	for _, f := range e.fields {
		width, height := f.Size()
		out.U32(width)
		out.U32(height)
		out.Planes(f.Values())
	}
	return append(out.Bytes, e.Bytes...), nil
}

func (e *sceneEncoder) number(f *field.Field) int {
	n, known := e.numbers[f.Hash()]
	if !known {
		n = len(e.fields)
		e.numbers[f.Hash()], e.fields = n, append(e.fields, f)
	}
	return n
}

func (e *sceneEncoder) planet(s *Snapshot) error {
	p := s.Settings()
	settings, err := json.Marshal(settingsTree(p))
	if err != nil {
		return err
	}
	e.Blob(settings)
	e.layerImages(p.Layers)
	for i := range p.Biomes {
		b := &p.Biomes[i]
		e.layerImages(b.Layers)
		if e.Bool(b.Material.AlbedoImage[0] != nil); b.Material.AlbedoImage[0] != nil {
			for _, channel := range b.Material.AlbedoImage {
				e.U32(e.number(channel))
			}
		}
		for k := range b.Foliage {
			e.model(b.Foliage[k].Model)
		}
	}
	_, _, cells := s.generator().Cells()
	e.Blob(cells)
	e.U32(s.brushCount)
	s.brushes().Encode(&e.Writer, e.number)
	return nil
}

func (e *sceneEncoder) layerImages(layers []terrain.Layer) {
	for i := range layers {
		image := layers[i].Image
		if e.Bool(image != nil); image == nil {
			continue
		}
		e.U32(e.number(image.Field))
		if e.Bool(image.Placement != nil); image.Placement != nil {
			at := image.Placement
			e.F64(at.Longitude, at.Latitude, at.LongitudeStep, at.LatitudeStep)
		}
	}
}

func (e *sceneEncoder) model(m *terrain.Model) {
	if e.Bool(m != nil); m == nil {
		return
	}
	e.U32(len(m.Positions))
	values := make([]float32, 0, 6*len(m.Positions))
	for i := range m.Positions {
		values = append(append(values, m.Positions[i][:]...), m.Normals[i][:]...)
	}
	e.Planes(values)
	for _, color := range m.Colors {
		e.Bytes = append(e.Bytes, color[:]...)
	}
	e.U32(len(m.Indices))
	for _, index := range m.Indices {
		e.U32(int(index))
	}
}
