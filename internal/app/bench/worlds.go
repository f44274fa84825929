package bench

import (
	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

// editSite is where the edits are made: on terra, it is land with a few of the preset's own brushes in sight.
var editSite = terrain.Place{3, 3}

// preset returns the first planet of a preset, without drainage and with its filters baked.
func (s *session) preset(name string) (*project.Planet, error) {
	p, err := presetWith(name, nil)
	if err != nil {
		return nil, err
	}
	return s.baked(p.Document())
}

// presetWith returns the first planet of a preset with this drainage, or none, in place of its own. It is not yet baked.
func presetWith(name string, drainage *terrain.Drainage) (*project.Planet, error) {
	d, err := project.New(name, project.Options{})
	if err != nil {
		return nil, err
	}
	p := d.Planets()[0]
	if p.Settings().Drainage == drainage {
		return p, nil
	}
	settings := *p.Settings()
	settings.Drainage = drainage
	return p, p.SetSettings("Drainage", &settings)
}

func (s *session) open(path string) (*project.Planet, error) {
	d, err := project.Open(path, project.Options{})
	if err != nil {
		return nil, err
	}
	return s.baked(d)
}

func (s *session) baked(d *project.Document) (*project.Planet, error) {
	p := d.Planets()[0]
	_, err := p.Ground().Exact(s.ctx)
	return p, err
}

// oneLayer compiles a planet whose ground is one layer of 8 octaves.
func oneLayer(list ...*brushes.Brush) (*ground.Planet, error) {
	settings, layer := terrain.NewPlanet(), terrain.NewLayer()
	layer.Octaves = octaves
	settings.Layers = []terrain.Layer{layer}
	return ground.Compile(&settings, list)
}

// spreadChunks returns n chunks from all over a world.
func spreadChunks(shape *terrain.Shape, n int, level func(i int) int) []terrain.ChunkID {
	chunks := make([]terrain.ChunkID, n)
	for i := range chunks {
		chunks[i], _, _ = shape.Locate(shape.Spread(i, n), level(i))
	}
	return chunks
}

// nearEditSite returns the place so many metres east and north of the edit site.
func nearEditSite(shape *terrain.Shape, east, north float64) terrain.Place {
	frame := shape.Frame(editSite)
	return shape.Place(frame.At(east, north))
}

// addStamp places a stamp at the edit site.
func addStamp(p *project.Planet, radius float64, texture string) (*brushes.Brush, error) {
	b := brushes.New()
	b.At, b.Radius, b.HeightDelta, b.Texture = new(editSite), radius, 40, texture
	added, err := p.Add("Stamp", &b)
	if err != nil {
		return nil, err
	}
	return added[0], nil
}

func move(p *project.Planet, b *brushes.Brush, to terrain.Place) error {
	moved := *b
	moved.At = &to
	return p.Replace("Move", &moved)
}
