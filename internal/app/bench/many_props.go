package bench

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

// propsInView stand round the edit site in every scene. The rest are farther than propClearing, in metres.
const propsInView, propClearing = 1000, 5000

// manyProps times the same view and the same edit with and without 100,000 props elsewhere, interleaved so that both see
// the same load.
func (s *session) manyProps() error {
	var planets [2]*project.Planet
	var views [2]*viewport
	for which, elsewhere := range [2]int{0, s.count(100_000)} {
		path := filepath.Join(s.folder, "props.toml")
		if err := s.writePropScene(path, elsewhere); err != nil {
			return err
		}
		runtime.GC()
		loading, err := timed(func() (err error) { planets[which], err = s.open(path); return err })
		if err != nil {
			return err
		}
		if elsewhere > 0 {
			_, fromCache, err := s.timeCache(planets[which])
			if err != nil {
				return err
			}
			s.addTime("load", "load and compile a project of 100,000 props", loading, atMost(500))
			s.addTime("open_cache", "open its cache", fromCache, atMost(100))
		}
		if views[which], err = s.openView(planets[which]); err != nil {
			return err
		}
		defer views[which].Close()
	}
	frames := medianTimes(s.count(501), 2, func(which int) { views[which].update() })
	s.addRatio("frame", "streaming a frame of 1,000 props with 100,000 more out of view, over one without", ratio(frames[1], frames[0]), atMost(1.25))

	var failure error
	step := 0
	moves := medianTimes(s.count(201), 2, func(which int) {
		p := planets[which]
		moved := *p.Props().At(0)
		step++
		moved.At = nearEditSite(p.Shape(), float64(step%11), 0)
		failure = cmp.Or(failure, p.ReplaceProps("Move", &moved))
		p.PropsByGroup()
		views[which].update()
	})
	s.addRatio("move", "moving one of them, with the outliner's groups and the frame that shows it, likewise", ratio(moves[1], moves[0]), atMost(1.5))
	s.addTime("move_time", "the same, among 100,000", moves[1], atMost(1))
	return failure
}

func (s *session) writePropScene(path string, elsewhere int) error {
	terra, err := s.preset("terra")
	if err != nil {
		return err
	}
	text, err := os.ReadFile(s.presetPath("terra"))
	if err != nil {
		return err
	}
	shape, random := terra.Shape(), rand.New(rand.NewPCG(1, 2))
	add := func(number int, at terrain.Place) {
		text = fmt.Appendf(text, "\n[[planet.prop]]\nid = \"%010x\"\nmesh = \"builtin:%s\"\nat = [%.5f, %.5f]\nheading = %d.0\n",
			uint64(number)*0x9e3779b97f%(1<<40), [2]string{"rock", "bush"}[number%2], at[0], at[1], number%360)
	}
	for i := range propsInView {
		add(i, nearEditSite(shape, 400*random.Float64()-200, 400*random.Float64()-200))
	}
	for i := 0; i < elsewhere; {
		if point := shape.Scatter(random.Float64(), random.Float64()); shape.Distance(point, shape.Point(editSite)) > propClearing {
			add(propsInView+i, shape.Place(point))
			i++
		}
	}
	return os.WriteFile(path, text, 0o600)
}
