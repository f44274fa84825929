//go:build cgo

package gpu

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/glcount"
)

// Timer measures what some drawing costs, by a timer query and the clock. Reading it never waits for the device.
type Timer struct {
	id         uint32
	submitting time.Duration
}

// Time runs draw, and returns the timer that will tell its cost. Calls must not nest.
func Time(draw func()) *Timer {
	t, start := &Timer{}, time.Now()
	gl.GenQueries(1, &t.id)
	glcount.Live++
	gl.BeginQuery(gl.TIME_ELAPSED, t.id)
	draw()
	gl.EndQuery(gl.TIME_ELAPSED)
	t.submitting = time.Since(start)
	return t
}

// Cost returns the device's time or the calling thread's, whichever is longer, once the device has finished.
func (t *Timer) Cost() (cost time.Duration, finished bool) {
	var value uint64
	if gl.GetQueryObjectui64v(t.id, gl.QUERY_RESULT_AVAILABLE, &value); value == 0 {
		return 0, false
	}
	gl.GetQueryObjectui64v(t.id, gl.QUERY_RESULT, &value)
	return max(time.Duration(value), t.submitting), true
}

// Delete frees it.
func (t *Timer) Delete() {
	gl.DeleteQueries(1, &t.id)
	glcount.Live--
}
