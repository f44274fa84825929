package sceneview

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/render"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/viewport"
)

// RenderCommand returns the words of a planetview command that draws the viewport's picture from the saved file.
func (v *Settings) RenderCommand(s *session.Session, view *viewport.Viewport) ([]string, error) {
	if s.Path() == "" {
		return nil, errors.New("the command needs a file to draw: save the project first")
	}
	path, err := filepath.Abs(s.Path())
	if err != nil {
		return nil, err
	}
	scene, snapshot, shape := v.Scene(s, view), s.Snapshot(), s.Shape()
	nadir, height := shape.Drop(view.Camera.Eye)
	at := shape.Place(nadir)
	altitude := height - snapshot.Sample(at).Height
	if !shape.Contains(nadir) || altitude < 0 {
		return nil, errors.New("the command places its camera above the ground: move over the world first")
	}
	words := []string{"planetview", "render", path, "-o", strings.TrimSuffix(path, filepath.Ext(path)) + "-view.png"}
	if len(scene.Planets) > 1 {
		words = append(words, "--planet="+snapshot.Settings().Name)
	}
	words = append(words,
		"--at", decimal(at[0], 8)+","+decimal(at[1], 8), "--altitude", decimal(altitude, 3), "--heading", decimal(view.Heading(), 3),
		"--pitch", decimal(view.Camera.Pitch, 3), "--fov", decimal(view.Camera.FOV, 3),
		"--size", fmt.Sprintf("%dx%d", scene.Viewport.Dx(), scene.Viewport.Dy()), "--quality", string(scene.Options.Quality))

	// The editor's sun stays behind or turns as the camera travels, and is then at no hour's place.
	if sun, f := v.Sun.Unit(), shape.Frame(at); sun.Sub(render.SunAt(snapshot, at, v.Hour)).Len() < 1e-3 {
		words = append(words, "--hour", decimal(v.Hour, 3))
	} else {
		east, north := sun.Dot(f.East), sun.Dot(f.North)
		bearing, elevation := math.Atan2(east, north), math.Atan2(sun.Dot(f.Up), math.Hypot(east, north))
		words = append(words, "--sun", decimal(math.Mod(bearing/exact.Degree+360, 360), 2)+","+decimal(elevation/exact.Degree, 2))
	}
	if v.View != render.Lit {
		words = append(words, "--view", string(v.View))
	}
	if v.Contours > 0 {
		words = append(words, "--contours", decimal(v.Contours, 6))
	}
	if !v.Clouds {
		words = append(words, "--no-clouds")
	}
	if !v.Foliage {
		words = append(words, "--no-foliage")
	}
	return words, nil
}

// decimal rounds to some places, and leaves out trailing zeros.
func decimal(x float64, places int) string {
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(x*scale)/scale+0, 'f', -1, 64)
}
