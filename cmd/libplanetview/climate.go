package main

// #include "bridge.h"
import "C"

import (
	"errors"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/sampling"
	"example.com/planetview/terrain"
)

//export pv_has_climate
func pv_has_climate(snapshot C.pv_snapshot, has *C.bool, report *C.pv_error) C.pv_status {
	return snapshots.use(snapshot.id, report, notNull("has_climate", has), func(s *ground.Snapshot) error {
		*has = s.Settings().Climate != nil
		return nil
	})
}

//export pv_sample_climate
func pv_sample_climate(snapshot C.pv_snapshot, places *C.const_place, count C.size_t, level C.int32_t, climates *C.pv_climate, report *C.pv_error) C.pv_status {
	return samplePlaces(snapshot, places, count, level, "climates", climates, report, cClimates)
}

func cClimates(s *ground.Snapshot, points []terrain.Vec, found []ground.Sample, out []C.pv_climate) error {
	climates := sampling.Climates(s, points, found)
	if climates == nil {
		return errors.New("the planet has no climate: add [planet.climate] to its project")
	}
	for k, c := range climates {
		out[k] = C.pv_climate{temperature: C.double(c.Temperature), rain: C.double(c.Rain), wind: cVec(c.Wind)}
		for i, letter := range []byte(c.Koppen) {
			out[k].koppen[i] = C.char(letter)
		}
	}
	return nil
}
