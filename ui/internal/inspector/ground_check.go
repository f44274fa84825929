package inspector

import (
	"context"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/worldcheck"
)

// groundCheck is the comparison of one brush with the ground and the water, which runs in the background.
type groundCheck struct {
	// snapshot and brush are what the latest run was started for.
	snapshot *ground.Snapshot
	brush    *brushes.Brush
	cancel   context.CancelFunc
	// warnings are those of the last run that finished for the brush. They stay until the next does, so that they
	// do not flicker during a drag.
	warnings []worldcheck.Warning
}

// groundWarnings returns the warnings that `planetview check` gives a brush, as far as they are known yet.
func (in *inspector) groundWarnings(b *brushes.Brush) []worldcheck.Warning {
	c, snapshot := &in.ground, in.Session.Snapshot()
	if c.snapshot == snapshot && c.brush == b {
		return c.warnings
	}
	if c.cancel != nil {
		c.cancel()
	}
	if c.brush == nil || c.brush.Serial != b.Serial {
		c.warnings = nil
	}
	if c.snapshot, c.brush = nil, b; in.Session.InGesture() {
		return c.warnings
	}
	c.snapshot = snapshot
	if snapshot.Approximate() || !worldcheck.NeedsSurvey(b, snapshot) {
		c.warnings, _, _ = worldcheck.OfGround(context.Background(), snapshot, []*brushes.Brush{b}) // quick, with no survey
		return c.warnings
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.cancel = cancel
	in.Tasks.Go(func() func() {
		warnings, _, _ := worldcheck.OfGround(ctx, snapshot, []*brushes.Brush{b}) // it fails only when cancelled
		return func() {
			if ctx.Err() == nil {
				c.warnings = warnings
			}
			cancel()
		}
	})
	return c.warnings
}
