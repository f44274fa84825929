package project

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/ground"
)

const drainedHills = `[[planet]]
radius = 3000.0
[planet.drainage]
resolution = 32
[[planet.layer]]
wavelength = 1500.0
amplitude = 150.0
`

func TestCheckGivesTheLineOfEachDrainageWarning(t *testing.T) {
	scene, problems := Check(t.Context(), folder(t, drainedHills))
	if problems != nil {
		t.Fatal(problems)
	}
	snapshot := must(scene.Planets[0].Exact(t.Context()))
	river := must(snapshot.Rivers(t.Context(), ground.RiverQuery{}))[0].Vertices
	river = slices.DeleteFunc(river, func(v ground.RiverVertex) bool { return v.Submerged })
	at := snapshot.Shape().Place(river[len(river)/2].Point)

	scene, problems = Check(t.Context(), folder(t, drainedHills+fmt.Sprintf(`[[planet.brush]]
at = [%f, %f]
height_delta = 30.0
[[planet.brush]]
at = [0.0, 0.0]
stage = "geography"
radius = 20.0
height_delta = 0.0
[[planet.brush]]
at = [0.0, 0.0]
affect_height = false
erosion = 0.5
`, at[0], at[1])))
	if scene == nil || len(problems) != 3 {
		t.Fatal(problems)
	}
	for i, want := range []string{":8: warning: stage: this surface brush dams a river at ", ":13: warning: stage: this geography brush at 0.000000,0.000000 is too small", ":19: warning: erosion: "} {
		if !strings.Contains(problems[i].Error(), want) {
			t.Errorf("%q is not in %q", want, problems[i])
		}
	}
}

func TestDrainageSettingsOutOfRangeAreErrorsWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"[planet.drainage]\nresolution = 8":    ":3: drainage.resolution: ",
		"[planet.drainage]\nerosion = 1.5":     ":3: drainage.erosion: ",
		"[planet.drainage]\nriver_width = 0.0": ":3: drainage.river_width: ",
		"shape = 'ring'\nradius = 100.0\nlength = 2000000.0\n[planet.drainage]\nresolution = 1024": ":6: drainage: ",
	} {
		if scene, problems := Check(t.Context(), folder(t, "[[planet]]\n"+text)); scene != nil || len(problems) != 1 || !strings.Contains(problems[0].Error(), want) {
			t.Errorf("%q gives %v, want %q", text, problems, want)
		}
	}
}

func TestCheckCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if scene, problems := Check(ctx, folder(t, drainedHills+"[[planet.brush]]\nat = [0.0, 0.0]\n")); scene != nil || len(problems.Errors()) != 1 {
		t.Errorf("got %v", problems)
	}
}
