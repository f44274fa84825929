package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

//export pv_snapshot_take
func pv_snapshot_take(scene C.pv_scene, planet C.size_t, snapshot *C.pv_snapshot, report *C.pv_error) C.pv_status {
	return usePlanet(scene, planet, report, notNull("snapshot", snapshot), func(p *ground.Planet) error {
		snapshot.id = snapshots.add(p.Snapshot())
		return nil
	})
}

//export pv_snapshot_close
func pv_snapshot_close(snapshot C.pv_snapshot) { snapshots.remove(snapshot.id) }

//export pv_snapshot_revision
func pv_snapshot_revision(snapshot C.pv_snapshot, revision *C.uint64_t, report *C.pv_error) C.pv_status {
	return snapshots.use(snapshot.id, report, notNull("revision", revision), func(s *ground.Snapshot) error {
		*revision = C.uint64_t(s.Revision())
		return nil
	})
}

//export pv_height_range
func pv_height_range(snapshot C.pv_snapshot, low, high *C.double, report *C.pv_error) C.pv_status {
	return snapshots.use(snapshot.id, report, cmp.Or(notNull("low", low), notNull("high", high)), func(s *ground.Snapshot) error {
		lowest, highest := s.HeightRange()
		*low, *high = C.double(lowest), C.double(highest)
		return nil
	})
}

//export pv_sample_places
func pv_sample_places(snapshot C.pv_snapshot, places *C.const_place, count C.size_t, level C.int32_t, samples *C.pv_sample, report *C.pv_error) C.pv_status {
	return samplePlaces(snapshot, places, count, level, "samples", samples, report, eachSample(cSample))
}

// samplePlaces samples the caller's places, and converts each sample into the caller's results.
func samplePlaces[T any](snapshot C.pv_snapshot, places *C.const_place, count C.size_t, level C.int32_t, name string, results *T,
	report *C.pv_error, convert func(s *ground.Snapshot, points []terrain.Vec, found []ground.Sample, out []T) error,
) C.pv_status {
	var found []ground.Sample
	return evaluatePlaces(snapshot, places, count, level, name, results, report, func(s *ground.Snapshot, points []terrain.Vec, level int, out []T) error {
		found = slices.Grow(found[:0], len(points))[:len(points)]
		s.SamplePoints(points, level, found)
		return convert(s, points, found, out)
	})
}

// evaluatePlaces checks the caller's places, and has them evaluated into the caller's results a batch at a time.
func evaluatePlaces[T any](snapshot C.pv_snapshot, places *C.const_place, count C.size_t, level C.int32_t, name string, results *T,
	report *C.pv_error, evaluate func(s *ground.Snapshot, points []terrain.Vec, level int, out []T) error,
) C.pv_status {
	return snapshots.use(snapshot.id, report, nil, func(s *ground.Snapshot) error {
		shape := s.Shape()
		in, noPlaces := callerSlice("places", places, count)
		out, noSamples := callerSlice(name, results, count)
		level, noLevel := goLevel(shape, level)
		if err := cmp.Or(noPlaces, noSamples, noLevel); err != nil {
			return err
		}
		for k, place := range in {
			if err := shape.CheckPlace(goPlace(place)); err != nil {
				return fmt.Errorf("places[%d]: %w", k, err)
			}
		}
		const batch = 4096
		points := make([]terrain.Vec, min(len(in), batch))
		for ; len(in) > 0; in, out = in[len(points):], out[len(points):] {
			points = points[:min(len(in), batch)]
			for k := range points {
				points[k] = shape.Point(goPlace(in[k]))
			}
			if err := evaluate(s, points, level, out); err != nil {
				return err
			}
		}
		return nil
	})
}

// eachSample makes a conversion for samplePlaces from one that needs only the sample.
func eachSample[T any](convert func(*ground.Sample) T) func(*ground.Snapshot, []terrain.Vec, []ground.Sample, []T) error {
	return func(_ *ground.Snapshot, _ []terrain.Vec, found []ground.Sample, out []T) error {
		for k := range found {
			out[k] = convert(&found[k])
		}
		return nil
	}
}

func cSample(s *ground.Sample) C.pv_sample {
	out := C.pv_sample{
		height: C.double(s.Height), water: C.double(s.Water), ground_class: C.uint8_t(s.Class),
		hole: C.bool(s.Hole), has_water: C.bool(s.HasWater),
	}
	for k := range 4 {
		out.paint[k], out.color[k] = C.pv_paint{C.uint8_t(s.Paint[k].Biome), C.uint8_t(s.Paint[k].Weight)}, C.uint8_t(s.Color[k])
	}
	return out
}
