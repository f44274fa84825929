package export

import (
	"bufio"
	"encoding/json"
	"io"
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// feature is a GeoJSON Feature (RFC 7946).
type feature struct {
	Type       string   `json:"type"`
	Properties any      `json:"properties"`
	Geometry   geometry `json:"geometry"`
}

type geometry struct {
	Type        string `json:"type"`
	Coordinates any    `json:"coordinates"`
}

// featureWriter streams a FeatureCollection, one feature a line.
type featureWriter struct {
	out       *bufio.Writer
	separator string
}

func newFeatureWriter(w io.Writer) *featureWriter {
	f := &featureWriter{bufio.NewWriter(w), "\n"}
	_, _ = f.out.WriteString(`{"type":"FeatureCollection","features":[`) // finish tells of an error
	return f
}

func (f *featureWriter) add(properties any, g geometry) error {
	text, err := json.Marshal(feature{"Feature", properties, g})
	if err == nil {
		_, err = f.out.Write(append([]byte(f.separator), text...))
	}
	f.separator = ",\n"
	return err
}

func (f *featureWriter) finish() error {
	_, _ = f.out.WriteString("\n]}\n") // Flush tells of an error
	return f.out.Flush()
}

// metresPerUnit returns the length of one unit of an axis, where that is longest.
func metresPerUnit(shape *terrain.Shape, axis shapes.Axis) float64 {
	if axis.Angular {
		return shape.Radius() * exact.Degree
	}
	return 1
}

// roundTo keeps the fewest decimals whose last is worth no more than a precision.
func roundTo(x, precision float64) float64 {
	scale := 1.0
	for scale*precision < 1 {
		scale *= 10
	}
	return math.Round(x*scale)/scale + 0
}

// nearestTurn adds whole turns to an angle in degrees, to bring it nearest to another.
func nearestTurn(angle, other float64) float64 {
	return angle + float64(360*math.Round((other-angle)/360))
}
