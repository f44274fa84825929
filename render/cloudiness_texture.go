//go:build cgo

package render

import (
	"context"
	"runtime/debug"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/render/internal/gpu"
)

// cloudiness is the GPU copy of a world's cloudinessMap. The last one shows while the next is sampled in the background.
type cloudiness struct {
	shown   *cloudinessMap
	sampled *ground.Snapshot // that it is of, or nil
	texture *gpu.Texture

	cancel context.CancelFunc    // of the job that runs, or nil
	result chan cloudinessResult // gets one value from that job
}

type cloudinessResult struct {
	cloudiness *cloudinessMap
	snapshot   *ground.Snapshot
}

func newCloudiness() cloudiness {
	return cloudiness{
		shown: evenCloudiness, result: make(chan cloudinessResult, 1),
		texture: gpu.NewTexture(gpu.R32F, gpu.Linear, cloudinessWidth, cloudinessHeight, gpu.Bytes(evenCloudiness.offsets[:])),
	}
}

func (c *cloudiness) stop() {
	if c.cancel != nil {
		c.cancel()
		<-c.result
		c.cancel = nil
	}
}

func (c *cloudiness) delete() {
	c.stop()
	c.texture.Delete()
}

// show reports whether the map differs from the one before.
func (c *cloudiness) show(r cloudinessResult) bool {
	changed := r.cloudiness != c.shown && *r.cloudiness != *c.shown
	if c.shown, c.sampled = r.cloudiness, r.snapshot; changed {
		c.texture.Replace(cloudinessWidth, cloudinessHeight, gpu.Bytes(c.shown.offsets[:]))
	}
	return changed
}

func showsClouds(scene *Scene, planet *ground.Planet) bool {
	return scene.Options.View == Lit && scene.Options.Clouds && planet.Snapshot().Settings().Sky.Clouds > 0
}

// updateCloudiness shows the maps that have been finished, and starts those that are out of date.
func (s *scenePass) updateCloudiness(scene *Scene) {
	for _, planet := range scene.Planets {
		c, changed := &s.world(planet).cloudiness, false
		if len(c.result) > 0 {
			c.cancel()
			c.cancel, changed = nil, c.show(<-c.result)
		}
		switch snapshot := planet.Snapshot(); {
		case c.cancel != nil || c.sampled == snapshot || !showsClouds(scene, planet):
		case snapshot.Settings().Climate == nil:
			changed = c.show(cloudinessResult{evenCloudiness, snapshot}) || changed
		default:
			s.startCloudiness(c, planet)
		}
		if changed {
			s.contentVersion++
		}
	}
}

// startCloudiness samples the planet until its map changes or its edits end. Most edits leave the climate alone, so
// it pauses between samples, and wakes the renderer only for a change.
func (s *scenePass) startCloudiness(c *cloudiness, planet *ground.Planet) {
	const pause = 500 * time.Millisecond
	ctx, cancel := context.WithCancel(context.Background())
	c.cancel = cancel
	before, result := cloudinessResult{c.shown, c.sampled}, c.result
	go func() {
		r := before
		defer func() {
			if value := recover(); value != nil {
				s.reportPanic(value, debug.Stack())
			}
			if result <- r; *r.cloudiness != *before.cloudiness {
				s.wake()
			}
		}()
		for r.snapshot != planet.Snapshot() && *r.cloudiness == *before.cloudiness {
			if r.snapshot != nil {
				select {
				case <-ctx.Done():
					return
				case <-time.After(pause):
				}
			}
			r.snapshot = planet.Snapshot()
			r.cloudiness = sampleCloudiness(r.snapshot)
		}
	}()
}

// settleCloudiness samples the maps that are out of date before it returns.
func (s *scenePass) settleCloudiness(scene *Scene) {
	for _, planet := range scene.Planets {
		c, snapshot := &s.world(planet).cloudiness, planet.Snapshot()
		if c.stop(); c.sampled != snapshot && showsClouds(scene, planet) {
			c.show(cloudinessResult{sampleCloudiness(snapshot), snapshot})
		}
	}
}
