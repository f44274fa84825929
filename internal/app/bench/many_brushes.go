package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

// brushScene is terra with extra stamps, none within clearRadius of the edit site, and the time that it takes to open.
type brushScene struct {
	planet             *project.Planet
	loading, fromCache time.Duration
}

func (s *session) manyBrushes() error {
	few, err := s.brushScene(100)
	if err != nil {
		return err
	}
	many, err := s.brushScene(s.count(100_000))
	if err != nil {
		return err
	}
	s.addTime("load", "load and compile a project of 100,000 brushes", many.loading, atMost(500))
	s.addTime("open_cache", "open its cache", many.fromCache, atMost(50))
	if err := s.compareBrushScenes([2]*project.Planet{few.planet, many.planet}); err != nil || !s.Million {
		return err
	}
	many.planet = nil
	million, err := s.brushScene(s.count(1_000_000) - (few.planet.BrushCount() - 100))
	if err != nil {
		return err
	}
	s.addRatio("load_million", "load and compile 1,000,000 brushes, over 100,000", ratio(million.loading, many.loading), atMost(12))
	s.addRatio("open_million", "open their cache, over that of 100,000", ratio(million.fromCache, many.fromCache), atMost(12))
	return nil
}

func (s *session) brushScene(stamps int) (c brushScene, err error) {
	path := filepath.Join(s.folder, "crowd.toml")
	if err := s.writeBrushScene(path, stamps); err != nil {
		return c, err
	}
	runtime.GC()
	if c.loading, err = timed(func() (err error) { c.planet, err = s.open(path); return err }); err != nil {
		return c, err
	}
	_, c.fromCache, err = s.timeCache(c.planet)
	return c, err
}

func (s *session) writeBrushScene(path string, stamps int) error {
	terra, err := s.preset("terra")
	if err != nil {
		return err
	}
	text, err := os.ReadFile(s.presetPath("terra"))
	if err != nil {
		return err
	}
	shape, random := terra.Shape(), rand.New(rand.NewPCG(1, 2))
	for i := 0; i < stamps; {
		point := shape.Scatter(random.Float64(), random.Float64())
		if shape.Distance(point, shape.Point(editSite)) < clearRadius {
			continue
		}
		at := shape.Place(point)
		text = fmt.Appendf(text, "\n[[planet.brush]]\nid = \"%010x\"\nat = [%.5f, %.5f]\nradius = %.1f\nheight_delta = %.2f\npriority = %d.0\n",
			uint64(i)*0x9e3779b97f%(1<<40), at[0], at[1], 5+35*random.Float64(), 10*random.Float64()-5, 100+i)
		i++
	}
	return os.WriteFile(path, text, 0o600)
}

const clearRadius = 600 // metres

// compareBrushScenes times the same work among few brushes and among many, interleaved so that both see the same load.
func (s *session) compareBrushScenes(planets [2]*project.Planet) error {
	shape, v := planets[0].Shape(), new(vertices)
	var chunks []terrain.ChunkID // round the edit site
	for k := range 4 {
		c, _, _ := shape.Locate(shape.Point(nearEditSite(shape, float64(k%2*64-32), float64(k/2*64-32))), shape.MaxLevel())
		chunks = append(chunks, c)
	}
	rebuild := func(p *project.Planet) {
		for _, c := range chunks {
			v.build(p.Ground().Snapshot(), c)
		}
	}
	times := medianTimes(s.count(101), 2*len(chunks), func(k int) {
		v.build(planets[k/len(chunks)].Ground().Snapshot(), chunks[k%len(chunks)])
	})
	s.addRatio("elsewhere", "a chunk with 100,000 brushes elsewhere, over one with 100",
		ratio(total(times[len(chunks):]), total(times[:len(chunks)])), atMost(1.1))

	var edits, wholes [2][]time.Duration
	var moves [2]func(step int) error
	for which, p := range planets {
		stamp, err := addStamp(p, 20, "")
		if err != nil {
			return err
		}
		moves[which] = func(step int) error { return move(p, stamp, nearEditSite(shape, float64(step%10+1), 0)) }
	}
	for step := range s.count(201) {
		for which, p := range planets {
			start := time.Now()
			if err := moves[which](step); err != nil {
				return err
			}
			edits[which] = append(edits[which], time.Since(start))
			rebuild(p)
			wholes[which] = append(wholes[which], time.Since(start))
		}
	}
	s.addRatio("move", "moving a brush among 100,000 and rebuilding its chunks, over doing so among 100", ratio(median(wholes[1]), median(wholes[0])), atMost(2))
	s.addRatio("move_edit", "the same without the chunks: the document and the index alone", ratio(median(edits[1]), median(edits[0])), atMost(2))
	return nil
}
