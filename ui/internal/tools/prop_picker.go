package tools

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/propinfo"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/viewport"
)

// propPicker hit-tests the current planet's unlocked props, through their spatial index.
type propPicker struct {
	session *session.Session
	view    *viewport.Viewport

	lastQuery propQuery
	lastHits  []*terrain.Prop
}

type propQuery struct {
	snapshot *ground.Snapshot
	camera   camera.Camera
	ray      terrain.Vec
}

// pick lists the props under the pointer that the ground does not hide: those whose triangles it is on, nearest first, and
// then those that are only a few pixels large and beside it.
func (k *propPicker) pick(p tool.Pointer) []*terrain.Prop {
	if k.session.Doc == nil || k.session.Snapshot().PropCount() == 0 {
		return nil
	}
	query := propQuery{k.session.Snapshot(), k.view.Camera, k.view.Ray(p.Pixel)}
	if query == k.lastQuery {
		return k.lastHits
	}
	eye, end, grab := query.camera.Eye, math.Inf(1), float64(k.view.Scale.Px(gizmo.GrabRadius/2))
	if p.OnGround {
		end = p.Distance
	}
	if sea := query.snapshot.Settings().Sea(); p.OnGround && sea != nil && k.session.Height(p.Point) < *sea { // the sea hides nothing
		if floor, ok := query.snapshot.Raycast(ground.Ray{Origin: eye, Direction: query.ray, Spread: k.view.PixelSize(1), Solid: true}); ok {
			end = floor.Distance
		}
	}
	type hit struct {
		prop           *terrain.Prop
		miss, distance float64
	}
	var hits []hit
	for _, each := range k.nearRay(query, end, grab) {
		placed, size := k.session.Place(each), prop.Size(each)
		box, space := propinfo.Box(each), propinfo.SpaceOf(placed)
		middle, radius := space.Position(box[0].Add(box[1]).Scale(0.5)).Sub(eye), box[1].Sub(box[0]).Len()*each.Scale/2
		along, miss := middle.Dot(query.ray), middle.Cross(query.ray).Len()
		margin := grab * k.view.PixelSize(max(along, 0))
		if miss > radius+margin || along-size > end {
			continue
		}
		if distance := propinfo.Raycast(placed, eye, query.ray); !math.IsInf(distance, 1) && distance <= end+margin {
			hits = append(hits, hit{each, 0, distance})
		} else if radius < 2*margin && miss < max(radius, margin) {
			hits = append(hits, hit{each, miss / margin, along})
		}
	}
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.miss, b.miss), cmp.Compare(a.distance, b.distance), cmp.Compare(b.prop.Serial, a.prop.Serial))
	})
	k.lastQuery, k.lastHits = query, nil
	for _, h := range hits {
		k.lastHits = append(k.lastHits, h.prop)
	}
	return k.lastHits
}

// nearRay lists the props that are large enough to see, and whose verticals pass within their size, and some pixels, of
// a ray's first metres. It reads no ground.
func (k *propPicker) nearRay(q propQuery, length, pixels float64) (list []*terrain.Prop) {
	s, eye := q.snapshot.Shape(), q.camera.Eye
	near := func(b terrain.Ball, size float64) bool {
		if b.Radius > s.Radius()/8 { // too wide to have one vertical
			return true
		}
		point, depth := s.Drop(b.Center)
		up := s.Up(point).Unit()
		level := func(v terrain.Vec) terrain.Vec { return v.Sub(up.Scale(v.Dot(up))) }
		toward, track := level(point.Sub(eye)), level(q.ray)
		along := min(max(toward.Dot(track)/max(track.Dot(track), 1e-18), 0), length, size/k.view.PixelSize(0.5))
		_, height := s.Drop(eye.Add(q.ray.Scale(along)))
		spread := 1 + math.Abs(height)/s.Radius() // of verticals, on a curved world
		return toward.Sub(track.Scale(along)).Len() <= (b.Radius+math.Abs(depth))*spread+size+pixels*k.view.PixelSize(along)
	}
	for cluster := range q.snapshot.PropClusters(func(c ground.PropCluster) bool { return near(c.Bounds(), c.Size()) }) {
		for _, p := range cluster.Props() {
			if !p.Locked && near(terrain.Ball{Center: s.Point(p.At)}, cluster.Size()) {
				list = append(list, p)
			}
		}
	}
	return list
}

// pickRect lists the props whose places are visible within a rectangle of the screen.
func (k *propPicker) pickRect(r screen.Rect) (hits []*terrain.Prop) {
	var list []*terrain.Prop
	var points []terrain.Vec
	for cluster := range k.session.Snapshot().PropClusters(func(ground.PropCluster) bool { return true }) {
		for _, p := range cluster.Props() {
			if !p.Locked {
				list, points = append(list, p), append(points, k.session.Shape().Point(p.At))
			}
		}
	}
	for i, at := range k.view.ProjectAll(points) {
		if at.Visible && r.Contains(at.Pixel) {
			hits = append(hits, list[i])
		}
	}
	return hits
}
