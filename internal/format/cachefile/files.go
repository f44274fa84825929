package cachefile

import (
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// encodeFiles writes the content of the files that settings name: heightmaps, albedo images and foliage models.
func (e *Encoder) encodeFiles(w *serialization.Writer, p *terrain.Planet) {
	encodeHeightmaps(w, p.Layers, e.BufferNumber)
	for i := range p.Biomes {
		b := &p.Biomes[i]
		encodeHeightmaps(w, b.Layers, e.BufferNumber)
		if w.Bool(b.Material.AlbedoImage[0] != nil); b.Material.AlbedoImage[0] != nil {
			for _, channel := range b.Material.AlbedoImage {
				w.U32(e.BufferNumber(channel))
			}
		}
		for k := range b.Foliage {
			encodeModel(w, b.Foliage[k].Model)
		}
	}
}

func encodeHeightmaps(w *serialization.Writer, layers []terrain.Layer, bufferNumber func(*field.Field) int) {
	for i := range layers {
		image := layers[i].Image
		if w.Bool(image != nil); image == nil {
			continue
		}
		w.U32(bufferNumber(image.Field))
		if w.Bool(image.Placement != nil); image.Placement != nil {
			at := image.Placement
			w.F64(at.Longitude, at.Latitude, at.LongitudeStep, at.LatitudeStep)
		}
	}
}

func encodeModel(w *serialization.Writer, m *terrain.Model) {
	if w.Bool(m != nil); m == nil {
		return
	}
	w.U32(len(m.Positions))
	values := make([]float32, 0, 6*len(m.Positions))
	for i := range m.Positions {
		values = append(append(values, m.Positions[i][:]...), m.Normals[i][:]...)
	}
	w.Planes(values)
	for _, color := range m.Colors {
		w.Bytes = append(w.Bytes, color[:]...)
	}
	w.U32(len(m.Indices))
	for _, index := range m.Indices {
		w.U32(int(index))
	}
}

// fileDecoder reads what encodeFiles wrote.
type fileDecoder struct {
	*serialization.Reader
	buffers []*field.Field
}

func (d fileDecoder) decode(p *terrain.Planet) {
	d.heightmaps(p.Layers)
	for i := range p.Biomes {
		b := &p.Biomes[i]
		if d.heightmaps(b.Layers); d.Bool() {
			b.Material.AlbedoImage = d.albedo()
		}
		for k := range b.Foliage {
			b.Foliage[k].Model = d.model()
		}
	}
}

// buffer never returns nil, so that callers need not check for a fault first.
func (d fileDecoder) buffer() *field.Field {
	n := d.U32()
	if d.Require(n < len(d.buffers), "it names a buffer that it does not have"); d.Err() != nil {
		return field.New(1, 1, []float32{0})
	}
	return d.buffers[n]
}

func (d fileDecoder) albedo() (channels [3]*field.Field) {
	for c := range channels {
		channels[c] = d.buffer()
		width, height := channels[c].Size()
		firstWidth, firstHeight := channels[0].Size()
		d.Require(width == firstWidth && height == firstHeight, "the channels of an albedo image differ in size")
	}
	return channels
}

func (d fileDecoder) heightmaps(layers []terrain.Layer) {
	const minStep, maxDegrees = 1e-12, 1e6
	for i := range layers {
		if !d.Bool() {
			continue
		}
		layers[i].Image = &field.Map{Field: d.buffer()}
		if d.Bool() {
			layers[i].Image.Placement = &field.Placement{
				Longitude: d.F64(-maxDegrees, maxDegrees), Latitude: d.F64(-maxDegrees, maxDegrees),
				LongitudeStep: d.F64(minStep, maxDegrees), LatitudeStep: d.F64(minStep, maxDegrees),
			}
		}
	}
}

func (d fileDecoder) model() *terrain.Model {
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
