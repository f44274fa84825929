//go:build cgo

package render

import "image"

// warmUpCase is a way in which a gesture or a descent may change the shaders that a picture needs.
type warmUpCase struct {
	moving        bool // drawn as a moving picture is
	toggleClouds  bool // the editor hides them for its tools
	toggleShadows bool // they end at a distance
	edited        bool // a brush has made the first lake and the first hole

	stage descentStage
	lake  bool // is in view at that stage
}

// warmUpCases has the gestures first, and then a descent.
var warmUpCases = append(gestureCases, descentCases()...)

func descentCases() (cases []warmUpCase) {
	for _, moving := range []bool{true, false} {
		for stage := crossFading; stage <= onTheGround; stage++ {
			cases = append(cases, warmUpCase{moving: moving, stage: stage}, warmUpCase{moving: moving, stage: stage, lake: true})
			if stage >= aloft { // near enough for a hole to show
				cases = append(cases, warmUpCase{moving: moving, stage: stage, lake: true, edited: true})
			}
		}
	}
	return cases
}

var gestureCases = []warmUpCase{
	{moving: true},
	{moving: true, toggleClouds: true},
	{toggleClouds: true},
	{moving: true, toggleShadows: true},
	{moving: true, toggleClouds: true, edited: true},
	{edited: true},
}

// warmUpProgress is how far WarmUp has come.
type warmUpProgress struct {
	casesDone int
	programs  int // how many there were after the last call. If a frame has compiled more, it starts again
}

// WarmUp compiles one of the shaders that the next gesture may need, and reports whether to call it again. Call it while
// the user is idle, with the scene that DrawScene has finished. A driver completes a shader at its first draw, so it
// draws a few pixels of each likely picture, off the screen.
func (r *Renderer) WarmUp(scene *Scene) (again bool) {
	s, compiled := r.scene, len(r.programs.linked)
	if s.cached.imageKey != imageKeyOf(scene, false) || s.cached.stepsDone > 0 || len(s.streamed.Planets) != len(scene.Planets) {
		return false
	}
	if s.warmUp.programs != compiled {
		s.warmUp.casesDone = 0
	}
	s.shadows, s.warmUpShadows = s.warmUpShadows, s.shadows
	defer func(err error) { // a refusal is reported when a frame needs that shader
		s.shadows, s.warmUpShadows = s.warmUpShadows, s.shadows
		s.warmUp.programs, r.programs.err = len(r.programs.linked), err
	}(r.programs.err)
	for ; s.warmUp.casesDone < len(warmUpCases); s.warmUp.casesDone++ {
		for _, do := range s.warmUpSteps(*scene, warmUpCases[s.warmUp.casesDone]) {
			if do(); len(r.programs.linked) > compiled {
				return true
			}
		}
	}
	return false
}

func (s *scenePass) warmUpSteps(scene Scene, c warmUpCase) []step {
	// llvmpipe compiles a shader anew when a side of one of its textures starts or ceases to be a power of two. So the
	// small targets are like the real ones in that: the picture's are not, even at a quarter, and the shadow maps' are as they were.
	const side, shrink = 12, 8
	scale := 1.0
	if c.moving { // a device that draws it whole today may need a draft at any time
		scale = min(s.pacing.of(&scene.Options).scale(), renderScales[1].scale)
	}
	scene.Options.Clouds = scene.Options.Clouds != c.toggleClouds
	size := s.scaledSize(scene.Viewport.Size(), scale)
	f := s.newFrame(&scene, s.streamed, size)
	if c.stage != notDescending {
		if scene.Options.View != Lit {
			return nil
		}
		f = s.newFrame(&scene, s.descend(&scene, f.worlds[0], c), size)
	}
	f.quality = new(*f.quality)
	f.quality.shadowSize, f.quality.cloudShadowSize, s.shadows.cascades = f.quality.shadowSize/shrink, f.quality.cloudShadowSize/shrink, nil
	corner := f.camera.size.Div(2)
	f.camera, f.renderTargets = f.camera.cropped(image.Rect(0, 0, side, side).Add(corner)), &s.warmUpTargets
	w := f.worlds[0]
	w.assumesEdits = c.edited
	if f.updateShadows(); c.toggleShadows && scene.Options.View == Lit {
		if f.shadows.strength > 0 {
			f.shadows.strength = 0
		} else {
			f.shadows.strength = 1
			f.renderCascades(w)
		}
	}
	return f.steps()
}
