package bench

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

const postCount = terrain.ChunkPosts * terrain.ChunkPosts

// vertices is what a game uploads of a chunk.
type vertices struct {
	positions, normals [postCount][3]float32
	paint              [postCount]ground.Paint
	colors             [postCount][4]uint8
}

// build returns the bytes that the chunk's posts own.
func (v *vertices) build(s *ground.Snapshot, c terrain.ChunkID) int {
	posts := s.Posts(c)
	posts.CopyGeometry(v.positions[:], v.normals[:])
	posts.CopyPaint(v.paint[:])
	posts.CopyColors(v.colors[:])
	return posts.Bytes()
}

// allocation returns the bytes that building a chunk allocates, over those that its posts own. It takes the median,
// since a worker's scratch memory is made again after a collection now and then.
func (v *vertices) allocation(s *ground.Snapshot, chunks []terrain.ChunkID) float64 {
	var before, after runtime.MemStats
	ratios := make([]float64, len(chunks))
	for i, c := range chunks {
		runtime.ReadMemStats(&before)
		owned := v.build(s, c)
		runtime.ReadMemStats(&after)
		ratios[i] = float64(after.TotalAlloc-before.TotalAlloc) / float64(owned)
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

func (s *session) chunk() error {
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	snapshot, v := p.Ground().Snapshot(), new(vertices)
	chunks := spreadChunks(p.Shape(), s.count(200), func(int) int { return p.Shape().MaxLevel() })
	times := medianTimes(s.count(7), len(chunks), func(i int) { v.build(snapshot, chunks[i]) })
	s.addTime("finest", "a finest chunk of terra: places, biomes, layers, paint, normals, vertices; mean", mean(times), atMost(0.1))
	s.addTime("costly", "the same, 90th percentile of places", percentile(times, 0.9), nil)

	const sizeClasses = 1.125 // the most that Go's allocator rounds up by
	s.addRatio("allocated", "bytes allocated, over those that its posts own; median", v.allocation(snapshot, chunks), atMost(sizeClasses))

	var streamed []time.Duration
	for i := range s.count(16) {
		streamed = append(streamed, s.finestJobs(p.Ground(), p.Shape().Place(p.Shape().Spread(i, s.count(16))))...)
	}
	s.addTime("streamed", "the same as the editor builds it, with morph targets, shading and skirts; mean", mean(streamed), atMost(0.1))
	return nil
}

// finestJobs streams a view a few times, one job after another, and returns the median time of each finest chunk's.
func (s *session) finestJobs(planet *ground.Planet, at terrain.Place) (medians []time.Duration) {
	times := map[terrain.ChunkID][]time.Duration{}
	view := lookAt(planet.Snapshot(), at, 60, 90)
	view.NoFoliage, view.Quality.FarTexels = true, 64
	for range s.count(3) {
		var task func()
		var uploads uploader
		streamer := stream.New(stream.Config{Uploader: &uploads, Workers: 1, Executor: func(next func()) { task = next }})
		took := map[stream.Buffer]time.Duration{}
		frame := streamer.Update([]*ground.Planet{planet}, view, 1)
		for !frame.Complete || frame.Animating {
			run, start, before := task, time.Now(), uploads.last
			if task = nil; run != nil {
				run()
			}
			took[before+1] = time.Since(start)
			frame = streamer.Update([]*ground.Planet{planet}, view, 1)
		}
		for _, draw := range frame.Planets[0].Chunks {
			if int(draw.Chunk.Level) == planet.Snapshot().Shape().MaxLevel() {
				times[draw.Chunk] = append(times[draw.Chunk], took[draw.Buffer])
			}
		}
		streamer.Close()
	}
	for _, rounds := range times {
		medians = append(medians, median(rounds))
	}
	return medians
}

func (s *session) roots() error {
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	snapshot, roots := p.Ground().Snapshot(), p.Shape().Roots()
	roots = roots[:s.count(len(roots))]
	onWorkers := func(workers int) time.Duration {
		var next atomic.Int64
		start := time.Now()
		parallel.Run(workers, func() {
			v := new(vertices)
			for i := next.Add(1); i <= int64(len(roots)); i = next.Add(1) {
				v.build(snapshot, roots[i-1])
			}
		})
		return time.Since(start)
	}
	var one, two []time.Duration
	for range s.count(5) {
		one, two = append(one, onWorkers(1)), append(two, onWorkers(2))
	}
	s.addRatio("two_workers", "speed of all 486 roots of terra on two workers, beside one", ratio(median(one), median(two)), atLeast(1.8))
	return nil
}
