package inspector

import (
	"context"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/drainagecheck"
)

// waterCheck is the comparison of one surface brush with the rivers and lakes, which runs in the background.
type waterCheck struct {
	// snapshot and brush are what the latest run was started for.
	snapshot *ground.Snapshot
	brush    *brushes.Brush
	cancel   context.CancelFunc
	// warnings are those of the last run that finished for the brush. They stay until the next does, so that the fields
	// below them do not move during a drag.
	warnings []drainagecheck.Warning
}

// drainageWarnings returns the warnings that `planetview check` gives a brush, as far as they are known yet.
func (in *inspector) drainageWarnings(b *brushes.Brush) []drainagecheck.Warning {
	c, snapshot := &in.water, in.Session.Snapshot()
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
	if snapshot.Settings().Drainage == nil || snapshot.Approximate() || !drainagecheck.MayDisturbWater(b) {
		c.warnings = drainagecheck.StageWarnings(b, snapshot)
		return c.warnings
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.cancel = cancel
	in.Tasks.Go(func() func() {
		warnings, _, _ := drainagecheck.Brushes(ctx, snapshot, []*brushes.Brush{b}) // it fails only when cancelled
		return func() {
			if ctx.Err() == nil {
				c.warnings = warnings
			}
			cancel()
		}
	})
	return c.warnings
}
