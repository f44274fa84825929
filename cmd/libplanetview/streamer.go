package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// streamer is a stream.Streamer of one planet, with the C memory of its frames.
type streamer struct {
	planet *ground.Planet
	fault  atomic.Pointer[error] // of a worker, and not yet reported

	// closing ends when the streamer is closed, and with it any wait to settle.
	closing context.Context
	cancel  context.CancelFunc

	mutex   sync.Mutex // for the fields below
	stream  *stream.Streamer
	uploads *uploads
	frames  frameWriter
}

var streamers = handleTable[streamer]{kind: "streamer"}

//export pv_streamer_open
func pv_streamer_open(scene C.pv_scene, planet C.size_t, config *C.const_streamer_config, handle *C.pv_streamer, report *C.pv_error) C.pv_status {
	config = cmp.Or(config, new(C.pv_streamer_config))
	return usePlanet(scene, planet, report, cmp.Or(notNull("streamer", handle), checkThreads("workers", config.workers)), func(p *ground.Planet) error {
		s := &streamer{planet: p, uploads: newUploads(p.Snapshot().Palette(), bool(config.normal_maps)), frames: newFrameWriter(p.Snapshot())}
		s.closing, s.cancel = context.WithCancel(context.Background())
		s.stream = stream.New(stream.Config{
			Uploader: s.uploads, Workers: int(config.workers), MemoryBudget: goBytes(config.memory_budget),
			Ribbons: bool(config.ribbons), Groves: bool(config.groves),
			OnPanic: func(value any, _ []byte) {
				s.fault.Store(new(fmt.Errorf("%w: a worker failed: %v", errInternal, value)))
			},
		})
		handle.id = streamers.add(s)
		return nil
	})
}

//export pv_streamer_close
func pv_streamer_close(handle C.pv_streamer) {
	s := streamers.remove(handle.id)
	if s == nil {
		return
	}
	s.cancel()
	runExported(nil, func() error {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.stream.Close() // which releases the uploads that no frame has had
		s.frames.close()
		return nil
	})
}

//export pv_streamer_update
func pv_streamer_update(handle C.pv_streamer, view *C.const_view, seconds C.double, frame **C.const_frame, report *C.pv_error) C.pv_status {
	return nextFrame(handle, view, frame, report, checkSeconds("seconds", seconds), func(s *streamer, v stream.View) *stream.Frame {
		return s.stream.Update([]*ground.Planet{s.planet}, v, float64(seconds))
	})
}

//export pv_streamer_settle
func pv_streamer_settle(handle C.pv_streamer, view *C.const_view, timeout C.double, frame **C.const_frame, report *C.pv_error) C.pv_status {
	return nextFrame(handle, view, frame, report, checkSeconds("timeout", timeout), func(s *streamer, v stream.View) *stream.Frame {
		const forever = 1e9 // seconds
		ctx, cancel := context.WithTimeout(s.closing, time.Duration(min(timeout, forever)*C.double(time.Second)))
		defer cancel()
		planets := []*ground.Planet{s.planet}
		settled, err := s.stream.Settle(ctx, planets, v)
		if err != nil { // the time is up, or a worker's fault is about to be reported
			return s.stream.Update(planets, v, 0)
		}
		return settled
	})
}

func checkSeconds(name string, seconds C.double) error {
	if !(seconds >= 0) {
		return fmt.Errorf("%s is %g, and must be 0 or more", name, seconds)
	}
	return nil
}

// nextFrame checks a view, runs a step of streaming and writes its frame. After an error the last frame is still valid, and
// the uploads wait for the next.
func nextFrame(handle C.pv_streamer, view *C.pv_view, frame **C.pv_frame, report *C.pv_error, checks error,
	step func(*streamer, stream.View) *stream.Frame,
) C.pv_status {
	return streamers.use(handle.id, report, cmp.Or(notNull("view", view), checks, notNull("frame", frame)), func(s *streamer) error {
		v, err := goView(view)
		if err != nil {
			return err
		}
		v.Position = v.Position.Add(vector.Of(s.planet.Snapshot().Settings().Position))
		s.mutex.Lock()
		defer s.mutex.Unlock()
		v.NoNormalMaps = !s.uploads.takesNormalMaps
		closed := errors.New("the streamer was closed on another thread")
		if s.closing.Err() != nil {
			return closed
		}
		next := step(s, v)
		if fault := s.fault.Swap(nil); fault != nil {
			return *fault
		} else if s.closing.Err() != nil {
			return closed
		}
		*frame = s.frames.write(next, s.uploads)
		return nil
	})
}

// qualities is in the order of PV_LOW and the rest.
var qualities = []stream.Quality{stream.Low, stream.Medium, stream.High}

func goView(view *C.pv_view) (stream.View, error) {
	const farthest, widest = 1e15, 1 << 16 // metres and pixels
	v := stream.View{
		Position: goVec(view.position), Forward: goVec(view.forward), Up: goVec(view.up), FOV: float64(view.fov),
		Width: int(view.width), Height: int(view.height), ShadowRange: float64(view.shadow_range),
		NoFoliage: bool(view.no_foliage), NoProps: bool(view.no_props),
	}
	switch err := cmp.Or(finite("the view's position", v.Position), finite("the view's forward", v.Forward), finite("the view's up", v.Up)); {
	case err != nil:
		return v, err
	case v.Position.Len() > farthest:
		return v, fmt.Errorf("the view's position is more than %g m from the planet", farthest)
	case v.Forward.Unit().Cross(v.Up.Unit()).Unit() == (terrain.Vec{}):
		return v, errors.New("the view's forward and up must not be zero or parallel")
	case !(v.FOV > 0 && v.FOV < 180):
		return v, fmt.Errorf("the view's fov is %g, and must be between 0 and 180 degrees", v.FOV)
	case min(view.width, view.height) == 0 || max(view.width, view.height) > widest:
		return v, fmt.Errorf("the view has %d × %d pixels, and each must be from 1 to %d", view.width, view.height, widest)
	case view.quality < 0 || int(view.quality) >= len(qualities):
		return v, fmt.Errorf("the view's quality is %d, and not PV_LOW, PV_MEDIUM or PV_HIGH", view.quality)
	case !(v.ShadowRange >= 0):
		return v, errors.New("the view's shadow_range must be 0 or more")
	}
	v.Quality = qualities[view.quality]
	v.Quality.Triangles = cmp.Or(int(min(view.max_triangles, 1<<30)), v.Quality.Triangles)
	return v, nil
}
