package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"

	"example.com/planetview/ground"
)

//export pv_raycast
func pv_raycast(snapshot C.pv_snapshot, ray *C.const_ray, hit *C.pv_hit, report *C.pv_error) C.pv_status {
	return snapshots.use(snapshot.id, report, nil, func(s *ground.Snapshot) error { return cast(s.Raycast, ray, hit) })
}

//export pv_posts_raycast
func pv_posts_raycast(posts C.pv_posts, ray *C.const_ray, hit *C.pv_hit, report *C.pv_error) C.pv_status {
	return postsHandles.use(posts.id, report, nil, func(p *ground.Posts) error { return cast(p.Raycast, ray, hit) })
}

func cast(raycast func(ground.Ray) (ground.Hit, bool), ray *C.pv_ray, hit *C.pv_hit) error {
	if err := cmp.Or(notNull("ray", ray), notNull("hit", hit)); err != nil {
		return err
	}
	r := ground.Ray{Origin: goVec(ray.origin), Direction: goVec(ray.direction), MaxDistance: float64(ray.max_distance)}
	switch err := cmp.Or(finite("the ray's origin", r.Origin), finite("the ray's direction", r.Direction)); {
	case err != nil:
		return err
	case r.Direction.Len() == 0:
		return errors.New("the ray has no direction")
	case !(r.MaxDistance >= 0):
		return errors.New("the ray's max_distance must be 0 or more")
	}
	h, found := raycast(r)
	*hit = C.pv_hit{
		found: C.bool(found), position: cVec(h.Position), normal: cVec(h.Normal), place: cPlace(h.Place),
		height: C.double(h.Height), distance: C.double(h.Distance), chunk: cChunk(h.Chunk),
	}
	return nil
}
