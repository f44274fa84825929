package bench

import (
	"math"
	"runtime"
	"runtime/metrics"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// orbit is the altitude, in radii, from which a whole planet fills the view.
const orbit = 2

func (s *session) start() error {
	took, err := medianOf(s.count(3), func() (time.Duration, error) {
		return timed(func() error {
			p, err := s.preset("terra")
			if err != nil {
				return err
			}
			v := s.viewport(p.Ground(), lookAt(p.Ground().Snapshot(), editSite, orbit*p.Shape().Radius(), 90))
			defer v.Close()
			_, err = v.settle()
			return err
		})
	})
	if err == nil {
		s.addTime("first_view", "from reading terra to its first complete view, outside OpenGL", took, atMost(75))
	}
	return err
}

func (s *session) descent() error {
	p, err := s.preset("giant")
	if err != nil {
		return err
	}
	const lowest = 10
	snapshot, highest := p.Ground().Snapshot(), orbit*p.Shape().Radius()
	v := s.viewport(p.Ground(), lookAt(snapshot, editSite, highest, 90))
	defer v.Close()
	frames := time.NewTicker(frameTime)
	defer frames.Stop()
	times := make([]time.Duration, s.count(600))
	for frame := range times {
		share := float64(frame+1) / float64(len(times))
		v.view = lookAt(snapshot, editSite, highest*math.Pow(lowest/highest, share), 90-70*share)
		v.update()
		times[frame] = time.Since(v.updated)
		select {
		case <-frames.C:
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
	s.addTime("main_thread", "streaming's share of a frame, from orbit to the ground of giant in 10 s; 99th percentile", percentile(times, 0.99), atMost(0.5))
	return nil
}

const megabyte = 1e6

func (s *session) memory() error {
	p, err := s.preset("earth-size")
	if err != nil {
		return err
	}
	peak, growth, err := s.fly(p.Ground(), editSite)
	if err != nil {
		return err
	}
	s.add(Row{Name: "peak", Work: "memory on a ten-minute flight over earth-size without drainage, the driver's aside", Value: peak, Unit: "MB", Target: atMost(512)})
	s.addRatio("growth", "what is held in the flight's last quarter, over its third", growth, atMost(1.05))

	releaseMemory()
	if p, err = s.drainedEarth(); err != nil {
		return err
	}
	if _, err := p.Ground().Exact(s.ctx); err != nil {
		return err
	}
	if peak, _, err = s.fly(p.Ground(), inlandSite); err == nil {
		s.add(Row{Name: "drained", Work: "memory on such a flight inland, with drainage just baked", Value: peak, Unit: "MB", Target: atMost(512)})
	}
	return err
}

// fly goes north for ten minutes of the planet's time, and returns the peak of memory in MB and its growth at the end.
// It streams each second's view in full, which is at least the work of a flight in real time, and much quicker.
func (s *session) fly(planet *ground.Planet, from terrain.Place) (peak, growth float64, err error) {
	const speed, distance = 500, 600
	snapshot, seconds := planet.Snapshot(), max(s.count(600), 4)
	start := snapshot.Shape().Frame(from)
	v := s.viewport(planet, lookAt(snapshot, from, distance, 30))
	defer v.Close()
	var stats runtime.MemStats
	liveHeap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var live [4]float64 // the most in each quarter of the flight
	for second := range seconds {
		v.view = lookAt(snapshot, snapshot.Shape().Place(start.At(0, speed*float64(second))), distance, 30)
		frame, err := v.settle()
		if err != nil {
			return 0, 0, err
		}
		runtime.ReadMemStats(&stats)
		peak = max(peak, float64(stats.Sys-stats.HeapReleased)/megabyte)
		metrics.Read(liveHeap)
		// The buffers are the driver's, but count toward growth.
		quarter := 4 * second / seconds
		live[quarter] = max(live[quarter], float64(liveHeap[0].Value.Uint64())+float64(frame.Bytes))
	}
	return peak, live[3] / live[2], nil
}
