// Package materialview shows the current planet's materials: a lit ball for each, a grid of them, and a picker.
package materialview

import (
	"image"
	"maps"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/material"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/task"
	"example.com/planetview/ui/internal/widget"
)

// View belongs to the UI thread. Its zero value is ready once the exported parts are set.
type View struct {
	Session *session.Session
	Tasks   *task.Runner

	settings   *terrain.Planet // that palette is of
	palette    []ground.Material
	balls      map[surface]*ball
	thumbnails map[string]thumbnail // by the material's name; the last one stays while the next ball is rendered
	rendering  bool
}

type thumbnail struct {
	ball    *ball
	tint    [3]float64
	picture *image.NRGBA
}

func surfaceOf(m *ground.Material) surface {
	return surface{m.Builtin, m.Maps, m.NormalDirectX, m.Roughness}
}

// Material returns the palette's entry of a name that a surface or a brush may give, or nil.
func (v *View) Material(name string) *ground.Material {
	if snapshot := v.Session.Snapshot(); snapshot.Settings() != v.settings {
		v.settings, v.palette = snapshot.Settings(), snapshot.Palette()
		maps.DeleteFunc(v.balls, func(s surface, _ *ball) bool {
			return !slices.ContainsFunc(v.palette, func(m ground.Material) bool { return surfaceOf(&m) == s })
		})
		maps.DeleteFunc(v.thumbnails, func(name string, _ thumbnail) bool { return material.Index(v.settings, name) < 0 })
	}
	if i := material.Index(v.settings, name); i >= 0 {
		return &v.palette[i]
	}
	return nil
}

// picture returns a material's thumbnail, or nil until its first is made. Balls are rendered in the background, one at a
// time.
func (v *View) picture(m *ground.Material) *image.NRGBA {
	if v.balls == nil {
		v.balls, v.thumbnails = map[surface]*ball{}, map[string]thumbnail{}
	}
	s, last := surfaceOf(m), v.thumbnails[m.Name]
	switch b := v.balls[s]; {
	case b != nil && (b != last.ball || m.Tint != last.tint):
		v.thumbnails[m.Name] = thumbnail{b, m.Tint, b.tinted(m.Tint)}
	case b == nil && !v.rendering:
		v.rendering = true
		v.Tasks.Go(func() func() {
			b := render(s)
			return func() { v.balls[s], v.rendering = b, false }
		})
	}
	return v.thumbnails[m.Name].picture
}

// DrawBall draws a material's thumbnail in a square, with a warning sign if one of its files cannot be read.
func (v *View) DrawBall(name string, r widget.Rect) {
	m := v.Material(name)
	if m == nil {
		return
	}
	if picture := v.picture(m); picture != nil {
		r.Image(picture)
		widget.NameRect("material.thumbnail/"+name, r)
	}
	if len(v.Problems(name)) > 0 {
		side := min(0.7*r.Size().X, widget.Px(20))
		corner := r.CutBottom(side)
		corner = corner.CutRight(side)
		corner.Fill(style.Field)
		corner.Icon(style.IconWarning, 0.8*side/widget.Scale(), style.Error)
		widget.NameRect("material.problem/"+name, corner)
	}
}

// Problems names each file of a material that cannot be read, and the cause.
func (v *View) Problems(name string) (problems []string) {
	settings := v.Session.Snapshot().Settings()
	i := settings.MaterialIndex(name)
	if i < 0 || v.Session.Doc == nil {
		return nil
	}
	m := &settings.Materials[i]
	for _, reference := range []string{m.Albedo, m.Normal, m.Roughness, m.Occlusion, m.Height} {
		if err := v.Session.Doc.FileProblem(reference); reference != "" && err != nil {
			problems = append(problems, reference+": "+err.Error())
		}
	}
	return slices.Compact(problems)
}
