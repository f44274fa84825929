package script

import (
	"strings"
	"testing"
)

// drainedWorld makes the second planet small and hilly, and turns its drainage on.
const drainedWorld = `
use_planet("Moon")
change_planet("Moon", radius = 400, layer = [{"amplitude": 20, "wavelength": 300}], drainage = {})
`

func TestScriptsReadAndSetDrainage(t *testing.T) {
	for source, want := range map[string]string{
		`planet().drainage = {"erosion": 0.5}; planet().drainage = {"lakes": False}
planet().drainage["erosion"], planet().drainage["lakes"], lakes()`: "(0.5, False, [])",
		`planet().drainage = None; planet().drainage, rivers(), lakes()`: "(None, [], [])",

		`all = rivers()
wet = [abs(sample(at).water - level) < 0.005 for r in all[:5] for at, level in zip(r.path, r.water)]
joining = [r for r in all if type(r.into) == "int"]
set(wet), set([r.path[-1] in all[r.into].path for r in joining]), max([sample(r.path[-1]).discharge for r in joining]) > 0`: "(set([True]), set([True]), True)",

		`at = rivers()[0].path[0]; near = rivers(at, 100)
len(near) > 0, max([distance(at, p) for r in near for p in r.path]) <= 100, rivers(min_discharge = 1e9)`: "(True, True, [])",

		`before = rivers()
b = add_brush(at = (0, 0), radius = 200, height_delta = -80); same = rivers() == before
change_brush(b, stage = "geography", erosion = 0)
same, rivers() == before, b.stage, b.erosion`: `(True, False, "geography", 0.0)`,

		`under = [sample(at).water == lake.level for lake in lakes() for at in lake.places]
len([wet for wet in under if wet]) > len(under) / 2`: "True",

		`rivers(at = (0, 0))`:                 "both at and radius",
		`rivers((0, 0), -1)`:                  "radius must be above 0",
		`rivers(min_discharge = -1)`:          "must be 0 or more",
		`planet().drainage = {"erosion": 2}`:  "out of range",
		`planet().drainage = {"erossion": 1}`: `did you mean "erosion"?`,
	} {
		got, err := try(t.Context(), new(Session), open(t), Options{Source: drainedWorld + source})
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %s, %v\nwant %s", source, got, err, want)
		}
	}
}
