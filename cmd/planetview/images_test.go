package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/planetview/internal/testing/testworld"
)

const marsLayout = `raw = { width = 1440, height = 720, type = "int16", byte_order = "big" }`

// sampledHeights runs `planetview sample` on the text of a project.
func sampledHeights(t *testing.T, project string, places ...pair) (heights []float64) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "world.toml")
	if err := os.WriteFile(path, []byte(project), 0o666); err != nil {
		t.Fatal(err)
	}
	var in, out, messages bytes.Buffer
	for _, at := range places {
		fmt.Fprintln(&in, at[0], at[1])
	}
	if run(t.Context(), []string{"sample", path}, &console{&in, &out, &messages}) != exitDone {
		t.Fatal(&messages)
	}
	for line := range bytes.Lines(out.Bytes()) {
		var sample struct{ Height float64 }
		if err := json.Unmarshal(line, &sample); err != nil {
			t.Fatal(err)
		}
		heights = append(heights, sample.Height)
	}
	return heights
}

func TestRealImagesAsMasksAndLayers(t *testing.T) {
	const tall = 10000 // metres, so that a millimetre is far below a 16-bit step
	for _, row := range testworld.Corpus(t) {
		t.Run(filepath.Base(row["path"]), func(t *testing.T) {
			number := func(heading string) float64 {
				value, _ := strconv.ParseFloat(cmp.Or(row["norm_"+heading], row[heading]), 64)
				return value
			}
			w, h, low, high, scale := number("width"), number("height"), number("min"), number("max"), 1.0
			if low >= -0.05 && high <= 1.05 {
				low, high, scale = 0, 1, tall
			}
			file, tolerance := strconv.Quote(row["path"]), 2e-7
			if strings.HasSuffix(row["path"], ".img") {
				file += "\n" + marsLayout
			} else if strings.HasSuffix(row["path"], ".jpg") {
				tolerance = 1.001 / 255
			}
			var onStamp, onDisc []pair
			for _, pixel := range []pair{{w / 4, h / 4}, {w / 2, h / 2}, {3 * w / 4, h / 8}} {
				x, y, texel := math.Floor(pixel[0])-(w-1)/2, (h-1)/2-math.Floor(pixel[1]), 200/max(w, h)
				onStamp, onDisc = append(onStamp, pair{y * texel, x * texel}), append(onDisc, pair{y * 1000 / max(h-1, 1), x * 1000 / max(w-1, 1)})
			}
			const disc = "[[planet]]\nshape = 'flat'\nradius = 500\ntexture_clamp = 32768\n"
			masks := sampledHeights(t, fmt.Sprint(disc, "[[planet.brush]]\nat = [0, 0]\nradius = 200\ntexture_scale = 0.5\ninner_ratio = 1\n",
				"texture_channel = 'red'\nheight_delta = ", tall, "\ntexture = ", file), onStamp...)
			layers := sampledHeights(t, fmt.Sprint(disc, "[[planet.layer]]\nkind = 'heightmap'\nscale = ", scale, "\nfile = ", file), onDisc...)
			for i, heading := range []string{"px_w4_h4", "px_w2_h2", "px_3w4_h8"} {
				want := number(heading)
				if void := row["nodata"] != "" && float32(number("nodata")) == float32(want) || math.IsNaN(want); void {
					if masks[i] != 0 || layers[i] < low*scale || layers[i] > high*scale {
						t.Errorf("%s has no data, and gives %v as a mask and %v as a layer", heading, masks[i], layers[i])
					}
					continue
				}
				if share := min(max((want-low)/(high-low), 0), 1); math.Abs(masks[i]/tall-share) > tolerance+1e-7*math.Abs(high)/(high-low) {
					t.Errorf("%s is %v as a mask, want %v", heading, masks[i]/tall, share)
				}
				grey := number("channels") < 3 && !strings.Contains(row["encoding"], "palette") // a layer takes the luminance
				if grey && math.Abs(layers[i]-want*scale) > 0.001+tolerance*math.Abs(high)*scale {
					t.Errorf("%s is %v as a layer, want %v", heading, layers[i]/scale, want)
				}
			}
		})
	}
}

func TestEarthAndMars(t *testing.T) {
	worlds := map[string]struct {
		radius      float64
		keys        string
		summit, pit pair
		high, low   float64
	}{
		"earth_etopo1_1deg.tif": {6371000, "", pair{33, 87}, pair{30, 160}, 4000, -5000},                                     // Tibet, the Pacific
		"mars_megt90n000cb.img": {3389500, "left_longitude = 0\n" + marsLayout, pair{18, -134}, pair{-42, 70}, 17000, -5000}, // Olympus, Hellas
	}
	for _, row := range testworld.Corpus(t) {
		w, ok := worlds[filepath.Base(row["path"])]
		if !ok {
			continue
		}
		const hair = 1e-7
		places := []pair{w.summit, w.pit}
		for a := -89.0; a < 90; a += 3.3 {
			places = append(places, pair{a, 180 - hair}, pair{a, hair - 180}, pair{a, hair}, pair{a, -hair},
				pair{90, 0}, pair{90 - hair, 2 * a}, pair{-90, 0}, pair{hair - 90, 2 * a})
		}
		heights := sampledHeights(t, fmt.Sprintf("[[planet]]\nradius = %v\n[[planet.layer]]\nkind = 'heightmap'\nfile = %q\n%s", w.radius, row["path"], w.keys), places...)
		if heights[0] < w.high || heights[1] > w.low {
			t.Errorf("%s is %v m high at %v, and %v m at %v", row["path"], heights[0], w.summit, heights[1], w.pit)
		}
		for i := 2; i < len(places); i += 2 {
			if math.Abs(heights[i]-heights[i+1]) > 0.01 {
				t.Errorf("%s steps from %v m at %v to %v m at %v", row["path"], heights[i], places[i], heights[i+1], places[i+1])
			}
		}
	}
}
