package bench

import (
	"errors"
	"path/filepath"
	"time"

	"example.com/planetview/internal/app/bakecache"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/terrain"
)

// naturalEarth returns today's earth-size, which has plates, climate and drainage, not yet baked.
func (s *session) naturalEarth() (*project.Document, error) {
	d, err := project.New("earth-size", project.Options{})
	if err != nil || s.scaleDown == 1 {
		return d, err
	}
	p := d.Planets()[0]
	settings, drainage := *p.Settings(), *p.Settings().Drainage
	settings.Drainage, drainage.Resolution = &drainage, new(192)
	return d, p.SetSettings("Resolution", &settings)
}

func (s *session) geography() error {
	var p *project.Planet
	open := func() error {
		d, err := s.naturalEarth()
		if err == nil {
			p, err = s.baked(d)
		}
		return err
	}
	took, err := medianOf(s.count(3), func() (time.Duration, error) { return cpuTimeOf(open) })
	if err != nil {
		return err
	}
	s.addTime("bake", "plates, climate and drainage of today's earth-size; processor time", took, atMost(1000))
	if err := s.stageSliders(p); err != nil {
		return err
	}

	defer pipeline.SetBakeStore(pipeline.SetBakeStore(bakecache.New(filepath.Join(s.folder, "bakes"), bakecache.Budget)))
	if err := open(); err != nil {
		return err
	}
	if took, err = medianOf(s.count(3), func() (time.Duration, error) { return timed(open) }); err == nil {
		s.addTime("reopen", "opening it again, unchanged, from the bakes on disk", took, atMost(150))
	}
	return err
}

// stageSliders drags a slider of each planet-wide stage with the baker running, as it does in the editor.
func (s *session) stageSliders(p *project.Planet) error {
	p.Ground().BakeInBackground(true)
	defer p.Ground().BakeInBackground(false)
	for _, slider := range []struct {
		name, key string
		step      func(settings *terrain.Planet)
	}{
		{"plates_slider", "tectonics.land", func(s *terrain.Planet) { s.Tectonics = new(*s.Tectonics); s.Tectonics.Land += 0.003 }},
		{"climate_slider", "climate.temperature", func(s *terrain.Planet) { s.Climate = new(*s.Climate); s.Climate.Temperature += 0.3 }},
	} {
		p.Document().BeginDrag(slider.key)
		took, err := medianOf(s.count(11), func() (time.Duration, error) {
			settings := *p.Settings()
			slider.step(&settings)
			return s.timePreview(p, &settings)
		})
		if err = errors.Join(err, p.Document().End()); err != nil {
			return err
		}
		s.addTime(slider.name, "a step of the slider "+slider.key+", until every stage's preview is baked", took, atMost(40))
		if _, err := p.Ground().Exact(s.ctx); err != nil {
			return err
		}
	}
	return nil
}

// timePreview changes the settings during a drag, and waits for the revision that brings their preview.
func (s *session) timePreview(p *project.Planet, settings *terrain.Planet) (time.Duration, error) {
	return timed(func() error {
		edited := p.Ground().Snapshot().Revision() + 1
		err := p.SetSettings("Slider", settings)
		for err == nil && p.Ground().Snapshot().Revision() <= edited {
			time.Sleep(time.Millisecond)
			err = s.ctx.Err()
		}
		return err
	})
}
