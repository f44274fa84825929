package raster

import (
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain/field"
)

func TestCorpusGivesExpectedValues(t *testing.T) {
	for _, row := range testworld.Corpus(t) {
		t.Run(filepath.Base(row["path"]), func(t *testing.T) {
			var raw *field.Raw
			if strings.HasSuffix(row["path"], ".img") {
				raw = &field.Raw{Width: 1440, Height: 720, Type: "int16", ByteOrder: "big"}
			}
			img, err := Read(row["path"], raw)
			if err != nil {
				t.Fatal(err)
			}
			w, h, values := img.width, img.height, img.planes[0]
			sum, voids := 0.0, 0.0
			for _, v := range values {
				if isNoData(v) {
					voids++
				} else {
					sum += float64(v)
				}
			}
			low, high := dataRange(values)
			for column, got := range map[string]float64{
				"width": float64(w), "height": float64(h), "nodata_count": voids,
				"min": float64(low), "max": float64(high), "mean": sum / (float64(w*h) - voids),
				"px_w4_h4":  float64(values[h/4*w+w/4]),
				"px_w2_h2":  float64(values[h/2*w+w/2]),
				"px_3w4_h8": float64(values[h/8*w+3*w/4]),
			} {
				cell, tolerance := row[column], 0.0
				if normal := row["norm_"+column]; normal != "" {
					cell = normal
					if strings.HasSuffix(row["path"], ".jpg") {
						tolerance = 1.001 / 255
					}
				}
				want, err := strconv.ParseFloat(cell, 64)
				if err != nil {
					t.Fatal(err)
				}
				void, err := strconv.ParseFloat(row["nodata"], 64)
				if err == nil && strings.HasPrefix(column, "px") && float32(void) == float32(want) {
					if !math.IsNaN(got) {
						t.Errorf("%s = %v, want no-data", column, got)
					}
				} else if !(math.Abs(got-want) <= tolerance+1e-7*math.Abs(want)) {
					t.Errorf("%s = %v, want %v", column, got, want)
				}
			}
		})
	}
}
