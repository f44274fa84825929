package bench

import (
	"embed"
	"path/filepath"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

// editSite is where the edits are made: on terra, it is land with a few of the preset's own brushes in sight.
var editSite = terrain.Place{3, 3}

// releasedPresets holds presets as they were first released, so that a row measures the same work in every version.
//
//go:embed worlds/*.toml
var releasedPresets embed.FS

func (s *session) presetPath(name string) string {
	return filepath.Join(s.folder, "worlds", name+".toml")
}

// preset returns the planet of a released preset, with its filters baked.
func (s *session) preset(name string) (*project.Planet, error) { return s.open(s.presetPath(name)) }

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
