package bench

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEveryGroupMeasuresSomething(t *testing.T) {
	if testing.Short() {
		t.Skip("it streams several planets")
	}
	var told []Row
	report, err := run(t.Context(), Options{Million: true, OnRow: func(r Row) { told = append(told, r) }}, 200)
	if err != nil {
		t.Fatal(err)
	}
	var measured []string
	for _, r := range report.Rows {
		isDifference := strings.HasPrefix(r.Name, "materials.") // of two times, so that noise may make it negative
		if !(r.Value > 0 || isDifference && r.Value <= 0) || math.IsInf(r.Value, 0) || (r.Target == nil) != (r.Met == nil) {
			t.Errorf("%+v", r)
		}
		if r.Unit == "P" && math.Abs(r.Value*report.P/r.Seconds-1) > 1e-9 {
			t.Errorf("%s takes %v s, which is not %v P", r.Name, r.Seconds, r.Value)
		}
		group, _, _ := strings.Cut(r.Name, ".")
		measured = append(measured, group)
	}
	if !slices.Equal(append(slices.Compact(measured), EditorGroups...), Groups()) || !slices.Equal(told, report.Rows) {
		t.Errorf("measured %v, and told of %d rows out of %d", measured, len(told), len(report.Rows))
	}
	if _, err := json.Marshal(report); err != nil {
		t.Error(err)
	}
}

func TestARunCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := run(ctx, Options{Only: []string{"noise", "drag"}, OnRow: func(Row) { cancel() }}, 200)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestARowStandsBesideItsTarget(t *testing.T) {
	for want, r := range map[string]Row{
		"a 0.0712 P <= 0.1 P met work":  {Value: 0.07123, Unit: "P", Target: atMost(0.1)},
		"a 1235 P <= 500 P MISSED work": {Value: 1234.6, Unit: "P", Target: atMost(500)},
		"a 1.8 x >= 1.8 x met work":     {Value: 1.8, Unit: "x", Target: atLeast(1.8)},
		"a 19.9 x >= 20 x MISSED work":  {Value: 19.9, Unit: "x", Target: atLeast(20)},
		"a 3 MB none work":              {Value: 3, Unit: "MB"},
	} {
		r.Name, r.Work = "a", "work"
		if got := strings.Join(strings.Fields(r.String()), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPercentiles(t *testing.T) {
	times := make([]time.Duration, 300)
	for i := range times {
		times[i] = time.Duration(i * 7 % 300)
	}
	if got := []time.Duration{median(times), percentile(times, 0.99), percentile(times, 1)}; !slices.Equal(got, []time.Duration{150, 297, 299}) {
		t.Errorf("got %v", got)
	}
}
