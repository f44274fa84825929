package bench

import (
	"fmt"
	"math"
	"strconv"
)

// Report is the outcome of a run.
type Report struct {
	P        float64 `json:"p_seconds"`
	Platform string  `json:"platform"`
	Cores    int     `json:"cores"`
	Vectors  string  `json:"vectors"` // the instruction set of the kernels
	Go       string  `json:"go"`
	Rows     []Row   `json:"rows"`
}

// Row is one measurement.
type Row struct {
	Name    string  `json:"name"`
	Work    string  `json:"work"`
	Value   float64 `json:"value"`
	Unit    string  `json:"unit"`              // P, x (a ratio), MB or calls
	Seconds float64 `json:"seconds,omitempty"` // of a row in P
	Target  *Target `json:"target"`            // nil for a row that is only reported
	Met     *bool   `json:"met"`
}

// Target is a bound on a row's value, in its unit. One of the two is set.
type Target struct {
	AtMost  float64 `json:"at_most,omitempty"`
	AtLeast float64 `json:"at_least,omitempty"`
}

func atMost(value float64) *Target  { return &Target{AtMost: value} }
func atLeast(value float64) *Target { return &Target{AtLeast: value} }

func (t *Target) holds(value float64) bool {
	return value >= t.AtLeast && (t.AtMost == 0 || value <= t.AtMost)
}

const rowFormat = "%-24s %10s  %-12s %-7s %s"

// Heading returns the lines above the rows.
func (r *Report) Heading() string {
	return fmt.Sprintf("%s, %d cores, %s, %s\nP = %s ms: go-perlin, 8 octaves over 66 x 66 points on one core\n\n"+rowFormat,
		r.Platform, r.Cores, r.Vectors, r.Go, formatValue(1000*r.P), "row", "measured", "target", "", "work")
}

// String returns the row's line of the table.
func (r Row) String() string {
	target, verdict := "none", ""
	if t := r.Target; t != nil {
		target, verdict = "<= "+formatValue(t.AtMost)+" "+r.Unit, "met"
		if t.AtMost == 0 {
			target = ">= " + formatValue(t.AtLeast) + " " + r.Unit
		}
		if !t.holds(r.Value) {
			verdict = "MISSED"
		}
	}
	return fmt.Sprintf(rowFormat, r.Name, formatValue(r.Value)+" "+r.Unit, target, verdict, r.Work)
}

// formatValue writes three digits, or a whole number that has more.
func formatValue(x float64) string {
	if x >= 100 {
		return strconv.Itoa(int(math.Round(x)))
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}
