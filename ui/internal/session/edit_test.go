package session

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/notify"
)

func TestADragThatNeedsLargeFilesTakesEffectWhenItEnds(t *testing.T) {
	var stamp bytes.Buffer
	path := filepath.Join(t.TempDir(), "world.toml")
	err := png.Encode(&stamp, image.NewGray(image.Rect(0, 0, 1400, 1400)))
	err = errors.Join(err, os.WriteFile(filepath.Join(filepath.Dir(path), "a.png"), stamp.Bytes(), 0o666),
		os.WriteFile(path, []byte("[[planet]]\n[[planet.brush]]\nid = 'a'\nat = [0, 0]\ntexture = 'a.png'\n"), 0o666))
	doc, openErr := project.Open(path, project.Options{})
	if err := errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	s, readings := New(new(notify.Center)), 0
	s.Preload = func(preloader *project.Preloader, action func()) {
		readings++
		_ = preloader.Read(t.Context(), func(float64) {})
		preloader.Finish(action)
	}
	s.Open(File{Doc: doc})
	defer s.Close()
	drag := func(clamps ...int) {
		s.BeginGesture()
		for _, clamp := range clamps {
			s.EditSettings("Clamp", func(p *terrain.Planet) { p.TextureClamp = clamp })
		}
	}
	expect := func(when string, wantWidth, wantReadings, wantSteps int) {
		width, _ := s.Planet().BrushByID("a").Mask.Size()
		if _, steps := doc.History(); width != wantWidth || readings != wantReadings || steps != wantSteps {
			t.Errorf("%s the mask is %d wide, after %d readings and %d undo steps", when, width, readings, steps)
		}
	}
	drag(512, 64, 16)
	expect("during the drag", 1400, 0, 0)
	s.EndGesture()
	expect("after it", 16, 1, 1)

	drag(32)
	s.CancelGesture()
	s.EndGesture()
	expect("after a cancelled one", 16, 1, 1)
}
