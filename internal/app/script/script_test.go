package script

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

const world = `
[[planet]]
name = "Home"
[[planet.biome]]
name = "Plains"
[[planet.biome]]
name = "Desert"
natural = false
[[planet.brush]]
id = "hill"
at = [10, 20]
biome = "Desert"
[[planet.brush]]
name = "no id"
at = [-10, 0]

[[planet]]
name = "Moon"
radius = 1000
`

func open(t *testing.T) *project.Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "world.toml")
	if err := os.WriteFile(path, []byte(world), 0o666); err != nil {
		t.Fatal(err)
	}
	doc, err := project.Open(path, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// try runs a script as the console does, and returns what it printed.
func try(ctx context.Context, s *Session, doc *project.Document, o Options) (string, error) {
	var lines []string
	o.Name, o.Echo, o.Print = "test.star", true, func(line string) { lines = append(lines, line) }
	fork := doc.Fork()
	if err := s.Run(ctx, fork, o); err != nil {
		return "", err
	}
	return strings.Join(lines, "\n"), doc.Merge("Script", fork)
}

func TestFunctions(t *testing.T) {
	for source, want := range map[string]string{
		`[b.id for b in brushes()]`: `["hill", ""]`,
		`brushes(biome = "Desert")`: `[brush(id = "hill", at = (10.0, 20.0), biome = "Desert")]`,
		`p = add_prop(mesh = "builtin:rock", at = (1, 2), id = "r"); p.scale *= 2; props(scale = 2)`:                                     `[prop(id = "r", mesh = "builtin:rock", at = (1.0, 2.0), scale = 2.0)]`,
		`p = add_prop(mesh = "builtin:rock", at = (1, 2)); q = copy_prop(p, name = "b"); remove_prop(p); props() == [q], len(brushes())`: "(True, 2)",
		`brush("nothing") == None`:     "True",
		`selected() == [brushes()[1]]`: "True",
		`sample((10, 20))`:             `sample(biome = "Desert", climate = None, color = (255, 255, 255, 255), discharge = 0.0, ground_class = 0, height = 10.0, hole = False, paint = {"Desert": 255}, water = None)`,
		`add_brush(at = [0, 50], height_delta = 7, water_level = 9); s = sample((0, 50)); s.height, s.water`:                                                                      "(7.0, 9.0)",
		`b = brush("hill"); b.height_delta *= 3; sample(b.at).height`:                                                                                                             "30.0",
		`b = change_brush("hill", id = "peak", biome = None); b.id, b.biome, brush("hill")`:                                                                                       `("peak", "", None)`,
		`b = add_brush(path = [(0, 0), {"at": (0, 5), "width": 2}]); [p["width"] for p in b.path]`:                                                                                "[1.0, 2.0]",
		`b = add_brush(at = (0, 0), color = {"r": {"value": 0}}); sample((0, 0)).color, b.priority`:                                                                               "((0, 255, 255, 255), 1.0)",
		`remove_brush(brushes()); len(brushes()), sample((10, 20)).height`:                                                                                                        "(0, 0.0)",
		`b = brush("hill"); use_planet("moon"); copy_brush(b, biome = None); len(brushes()), planet().radius`:                                                                     "(1, 1000.0)",
		`planet().sea_level = 5; sample((80, 0)).water, [p.name for p in planets()]`:                                                                                              `(5.0, ["Home", "Moon"])`,
		`change_planet("Home", layer = [{"kind": "Ridged"}]).layer[0]["kind"]`:                                                                                                    `"ridged"`,
		`b = biome("desert"); b.name = "Sand"; brush("hill").biome, b.natural`:                                                                                                    `("Sand", False)`,
		`change_biome("Plains", base_height = 4); sample((80, 0)).height`:                                                                                                         "4.0",
		`remove_biome("Desert", add_biome(name = "Ash")); brush("hill").biome, len(biomes())`:                                                                                     `("Ash", 2)`,
		`int(distance((0, 0), (0, 90))), bearing((0, 0), (0, -9)), between((0, 0), (0, 90), 0.5)`:                                                                                 "(9424, 270.0, (0.0, 45.0))",
		`change_planet("Home", climate = {}, biome_map = {"layout": "climate"}); change_biome("Plains", where = [{"by": "slope", "range": (9, float("inf"))}]).where[0]["range"]`: "(9.0, 1e+15)",

		`travel((0, 0), 90, 6000 * math.pi / 4)`:                                                                 "(0.0, 45.0)",
		`seed(5); a = random(), random_place(); seed(5); a == (random(), random_place()), a[0] == random()`:      "(True, False)",
		`sorted(set([randint(1, 3) for _ in range(99)])), choice([4]), 2 <= uniform(2, 3) and uniform(2, 3) < 3`: "([1, 2, 3], 4, True)",
		`a = [1]; b = a; a += [2]; a *= 2; b, a, 3 * "x", "%d" % (7 % 4), "-".join(["a", "b"])`:                  `([1, 2], [1, 2, 1, 2], "xxx", "3", "a-b")`,
		`h = lambda: sample((0, 50)).height
begin(); begin(); add_brush(at = (0, 50)); end(); seen = [h()]
commit(); add_brush(at = (0, 50)); seen += [h()]
end(); seen + [h()]`: "[0.0, 10.0, 20.0]",
	} {
		if got, err := try(t.Context(), new(Session), open(t), Options{Source: source, Selected: []uint64{2}}); got != want || err != nil {
			t.Errorf("%s\ngave %s, %v\nwant %s", source, got, err, want)
		}
	}
}

func TestFailureNamesItsLineAndChangesNothing(t *testing.T) {
	small := Limits{Steps: 2_000_000, Time: time.Minute, Memory: 32 << 20}
	for source, want := range map[string]string{
		`x = )`:                                    "unexpected",
		`print(2 ** 3)`:                            "math.pow",
		`import math`:                              "there without it",
		"1" + strings.Repeat("+1", 5000):           "limit of 1,000 deep",
		`add_brsh()`:                               "undefined: add_brsh",
		`add_brush(at = (0, 0), raduis = 3)`:       `did you mean "radius"?`,
		`add_brush(at = (0, 0), radius = -3)`:      "radius: -3 is out of range",
		`add_brush(at = (0, 0), radius = "wide")`:  "expected a number",
		`add_brush(at = (0, float("nan")))`:        "not a finite number",
		`add_brush(at = (0, 0), id = "hill")`:      "already has the id",
		`add_brush(at = (0, 0), biome = "Dsert")`:  `did you mean "Desert"?`,
		`sample((91, 0))`:                          "latitude",
		`brush("hill").filter["strength"] = 0`:     "frozen",
		`b = brush("hill"); remove_brush(b); b.at`: "has been removed",
		`remove_biome("Plains")`:                   "natural",
		`biome("Plains").where = [{"by": "rain"}]`: "range: this key is missing",
		`end()`:              "no bulk edit",
		`fail("on purpose")`: "on purpose",

		`load("other.star", "x")`:                        "cannot read files",
		`open("world.toml")`:                             "undefined: open",
		`add_brush(at = (0, 0), texture = "../out.png")`: "outside the project's folder",

		`while True: pass`:                          "limit of 2000000 steps",
		`for i in range(1 << 60): pass`:             "limit of 10,000,000",
		`f = lambda: f(); f()`:                      "limit of 1000 deep",
		`[0] * 1000000000`:                          "limit of 10,000,000",
		`x = 1000000000; x *= "x"`:                  "limit of 10,000,000",
		`while True: text += text`:                  "limit",
		`while True: n *= n`:                        "limit of 65,536 bits",
		`while True: all.append("x" * 1000000)`:     "limit on memory",
		`str(["x" * 100000] * 100000)`:              "limit of 10,000,000",
		`"%s" % (["x" * 100000] * 100000,)`:         "limit of 10,000,000",
		`("x" * 100000).replace("x", "y" * 100000)`: "limit of 10,000,000",
		`("x" * 100000).join([""] * 100000)`:        "limit of 10,000,000",
		`all.append(all); print(all)`:               "holds itself",
	} {
		doc := open(t)
		_, err := try(t.Context(), new(Session), doc, Options{Source: "add_brush(at = (0, 0))\ntext, n, all = 'x', 3, []\n" + source + "\npass", Limits: small})
		if e, ok := errors.AsType[*Error](err); !ok || e.Line != 3 || !strings.Contains(e.Message, want) {
			t.Errorf("%s\ngave %v\nwant line 3 and %q", source, err, want)
		}
		if doc.Dirty() || doc.Planets()[0].BrushCount() != 2 {
			t.Errorf("%s changed the project", source)
		}
	}
}

func TestTimeLimitAndCancelling(t *testing.T) {
	endless := Options{Source: "while True: pass", Limits: Limits{Steps: 1 << 62, Time: 20 * time.Millisecond, Memory: 1 << 30}}
	if _, err := try(t.Context(), new(Session), open(t), endless); !errors.Is(err, ErrRanAway) {
		t.Errorf("past its time: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	o := Options{Source: "print(1)\nwhile True: pass", Print: func(string) { cancel() }}
	if err := new(Session).Run(ctx, open(t).Fork(), o); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestErrorInAFunctionNamesItsCallers(t *testing.T) {
	_, err := try(t.Context(), new(Session), open(t), Options{Source: "def f():\n  return 1 // 0\n\nf()"})
	if want := "test.star:2: floored division by zero\n  called from line 4"; err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestSessionKeepsVariablesAndEachRunIsOneUndoStep(t *testing.T) {
	doc, s := open(t), new(Session)
	height := func() float64 { return doc.Planets()[0].Ground().Snapshot().Sample(terrain.Place{0, 50}).Height }
	for _, source := range []string{"b = add_brush(at = (0, 50)); add_brush(at = b.at)", "planet().name = 'Renamed'", "b.radius", "b.height_delta = 1"} {
		if _, err := try(t.Context(), s, doc, Options{Source: source}); err != nil {
			t.Fatal(err)
		}
	}
	if steps, _ := doc.History(); len(steps) != 3 || height() != 11 {
		t.Errorf("%d steps and a height of %v", len(steps), height())
	}
	if doc.JumpTo(0); height() != 0 {
		t.Errorf("undone, the height is %v", height())
	}
}

func TestIDsAreTheSameOnARerunAndDifferBetweenGroups(t *testing.T) {
	ids := func(group string) string {
		printed, err := try(t.Context(), new(Session), open(t), Options{
			Source:    `[add_brush(at = random_place(), group = arg("group", "")).id for _ in range(3)]`,
			Arguments: map[string]string{"group": group},
		})
		if err != nil {
			t.Fatal(err)
		}
		return printed
	}
	if first, again, other := ids("north"), ids("north"), ids("south"); first != again || first == other {
		t.Errorf("%s, then %s, and in another group %s", first, again, other)
	}
}

func TestArguments(t *testing.T) {
	o := Options{Source: `arg("n", 1), arg("at", (0, 0)), arg("on", False), arg("x", 2.5)`}
	for want, arguments := range map[string]map[string]string{
		"(4, (-30.0, 10.0), True, 2.5)": {"n": "4", "at": "-30,10", "on": "true"},
		"n=many is not a value like":    {"n": "many"},
		`no argument "att"`:             {"att": "1,2"},
	} {
		o.Arguments = arguments
		got, err := try(t.Context(), new(Session), open(t), o)
		if got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%v gave %s, %v", arguments, got, err)
		}
	}
}
