package bench

import (
	"context"
	"math"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

const frameTime = time.Second / 60

// lookAt returns a 720p, low-quality view of the ground at a place, from a camera to its south: distance metres away
// and elevation degrees above the horizontal.
func lookAt(s *ground.Snapshot, at terrain.Place, distance, elevation float64) stream.View {
	frame := s.Shape().Frame(at)
	sin, cos := math.Sincos(elevation * math.Pi / 180)
	forward := frame.North.Scale(cos).Sub(frame.Up.Scale(sin))
	target := s.Shape().Lift(frame.Origin, s.Sample(at).Height)
	return stream.View{
		Position: target.Sub(forward.Scale(distance)), Forward: forward, Up: frame.Up.Scale(cos).Add(frame.North.Scale(sin)),
		FOV: 60, Width: 1280, Height: 720, Quality: stream.Low,
	}
}

// uploader is a stream.Uploader that keeps no data. It numbers its buffers in the order of upload.
type uploader struct {
	last, lastMesh stream.Buffer
}

func (u *uploader) UploadMesh(*stream.Mesh) stream.Buffer {
	u.last++
	u.lastMesh = u.last
	return u.last
}

func (u *uploader) UploadInstances([]stream.Instance) stream.Buffer {
	u.last++
	return u.last
}

func (*uploader) Release(stream.Buffer) {}

// viewport streams one planet on two workers, as the editor does.
type viewport struct {
	*stream.Streamer
	uploader
	ctx     context.Context
	planet  *ground.Planet
	view    stream.View
	woken   chan struct{}
	updated time.Time
}

func (s *session) viewport(planet *ground.Planet, view stream.View) *viewport {
	v := &viewport{ctx: s.ctx, planet: planet, view: view, woken: make(chan struct{}, 1), updated: time.Now()}
	v.Streamer = stream.New(stream.Config{Uploader: &v.uploader, Workers: 2, Ribbons: true, Groves: true, Wake: func() {
		select {
		case v.woken <- struct{}{}:
		default:
		}
	}})
	return v
}

// openView opens a settled view of the edit site from 500 m.
func (s *session) openView(p *project.Planet) (*viewport, error) {
	v := s.viewport(p.Ground(), lookAt(p.Ground().Snapshot(), editSite, 500, 45))
	if _, err := v.settle(); err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

func (v *viewport) settle() (*stream.Frame, error) {
	return v.Settle(v.ctx, []*ground.Planet{v.planet}, v.view)
}

func (v *viewport) update() *stream.Frame {
	elapsed := time.Since(v.updated)
	v.updated = time.Now()
	return v.Update([]*ground.Planet{v.planet}, v.view, elapsed.Seconds())
}

// timeEdit makes an edit, and returns how long it took until the first of the chunks in sight that it touches was ready,
// and until all were.
func (v *viewport) timeEdit(edit func() error) (first, all time.Duration, err error) {
	start, revision, old := time.Now(), v.planet.Snapshot().Revision(), v.last
	if err := edit(); err != nil {
		return 0, 0, err
	}
	changes := v.planet.Snapshot().ChangesSince(revision)
	for {
		frame := v.update()
		if first == 0 && v.lastMesh > old {
			first = time.Since(start)
		}
		if frame.Complete || !showsOutdated(&frame.Planets[0], changes, old) {
			return first, time.Since(start), nil
		}
		if err := v.wait(frame); err != nil {
			return 0, 0, err
		}
	}
}

// timeBakedEdit makes an edit while the planet bakes in the background. It returns how long it took until the first
// bake had landed, and the chunks in sight showed it.
func (v *viewport) timeBakedEdit(edit func() error) (time.Duration, error) {
	start, edited := time.Now(), v.planet.Snapshot().Revision()+1
	if err := edit(); err != nil {
		return 0, err
	}
	for v.planet.Snapshot().Revision() <= edited {
		if err := v.wait(v.update()); err != nil {
			return 0, err
		}
	}
	changes, old := v.planet.Snapshot().ChangesSince(edited), v.last
	for {
		frame := v.update()
		if frame.Complete || !showsOutdated(&frame.Planets[0], changes, old) {
			return time.Since(start), nil
		}
		if err := v.wait(frame); err != nil {
			return 0, err
		}
	}
}

// wait returns when the next frame is due, or a worker has something for it.
func (v *viewport) wait(last *stream.Frame) error {
	again := frameTime
	if last.Animating {
		again = time.Millisecond
	}
	select {
	case <-v.woken:
	case <-time.After(again):
	case <-v.ctx.Done():
	}
	return v.ctx.Err()
}

// showsOutdated reports whether a chunk that the changes touch is still drawn from one of the old buffers.
func showsOutdated(frame *stream.PlanetFrame, changes ground.Changes, old stream.Buffer) bool {
	for _, draw := range frame.Chunks {
		if draw.Hidden || draw.Buffer > old || !changes.Touches(frame.Shape.ChunkBall(draw.Chunk)) {
			continue
		}
		apron := 2 * frame.Shape.Spacing(int(draw.Chunk.Level))
		if changes.Everything || shapes.ChunkTouches(frame.Shape, draw.Chunk, apron, changes.Regions) {
			return true
		}
	}
	return false
}
