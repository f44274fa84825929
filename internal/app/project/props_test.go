package project

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/terrain"
)

const withProps = `[[planet]]
include = ["areas/town.toml"]

[[planet.prop]] # the old oak
id = "oak"
mesh = "builtin:broadleaf"
at = [1.0, 2.0]
heading = 30.0 # faces the road

[[planet.brush]]
id = "hill"
at = [1.0, 2.0]
`

const town = `# The town.
[[prop]]
id = "well"
mesh = "builtin:rock"
at = [3.0, 4.0]
`

func propNames(p *Planet) (names []string) {
	for _, placed := range p.Ground().Snapshot().AllProps() {
		names = append(names, placed.Prop.Group+"/"+placed.Prop.Mesh)
	}
	return names
}

func TestPropsAreEditedSavedAndUndone(t *testing.T) {
	path := folder(t, withProps, "areas/town.toml", town)
	d, p := open(t, path, Options{})
	oak, hill := *p.PropByID("oak"), p.BrushByID("hill").Serial
	if height := p.Ground().Snapshot().AllProps()[0].Height; height < 9.99 || height > 10 {
		t.Errorf("the oak stands at %v m, on a hill of 10 m", height)
	}
	oak.Heading = 45
	check(p.ReplaceProps("Turn", &oak))
	pasted := must(p.Paste(p.Copy(oak.Serial, hill), "town"))
	check(p.Remove(p.PropByID("well").Serial))
	check(p.RenameGroup("town", "city"))
	if labels, _ := d.History(); !slices.Equal(labels, []string{"Turn", "Paste brush and prop", "Delete prop", "Rename group"}) {
		t.Errorf("the steps are %q", labels)
	}
	if groups := p.Groups(); !slices.Equal(groups, []Group{{"city", "areas/town.toml", 1, 1}}) || pasted.Props[0].ID == "oak" {
		t.Errorf("the groups are %v, and the copy has the id %q", groups, pasted.Props[0].ID)
	}
	check(d.Save())
	if want := strings.Replace(withProps, "30.0", "45.0", 1); read(path) != want {
		t.Errorf("the project is saved as\n%s", read(path))
	}
	if again, q := open(t, path, Options{}); !slices.Equal(propNames(q), []string{"/builtin:broadleaf", "city/builtin:broadleaf"}) ||
		!bytes.Equal(cache(t, again.Scene()), cache(t, d.Scene())) {
		t.Errorf("opened again, it has %q, or gives another cache", propNames(q))
	}
	d.JumpTo(0)
	check(d.Save())
	if read(path) != withProps || read(beside(path, "areas/town.toml")) != town || !slices.Equal(propNames(p), []string{"/builtin:broadleaf", "town/builtin:rock"}) {
		t.Errorf("undoing everything leaves %q and\n%s", propNames(p), read(beside(path, "areas/town.toml")))
	}
}

func TestAReloadKeepsThePropsThatDidNotChange(t *testing.T) {
	path := folder(t, withProps, "areas/town.toml", town)
	d, p := open(t, path, Options{})
	oak, well, revision := p.PropByID("oak"), p.PropByID("well"), p.Ground().Snapshot().Revision()
	write(beside(path, "areas/town.toml"), "[[prop]]\nmesh = 'builtin:palm'\nat = [0, 0]\n"+town+"scale = 2\n")
	check(d.Reload())
	changes := p.Ground().Snapshot().ChangesSince(revision)
	if p.PropByID("oak") != oak || p.Prop(well.Serial).Scale != 2 || p.Ground().Snapshot().PropCount() != 3 || changes.Everything || changes.Regions != nil {
		t.Errorf("after the reload there are %q, and the ground changed by %+v", propNames(p), changes)
	}
}

func TestAMissingModelMarksItsPropsAndLosesNothing(t *testing.T) {
	path := folder(t, withProps, "areas/town.toml", strings.Replace(town, "builtin:rock", "well.glb", 1))
	if _, err := Open(path, Options{}); err == nil || !strings.Contains(err.Error(), `town.toml:4: mesh: "well.glb"`) {
		t.Errorf("outside the editor the error is %v", err)
	}
	d, p := open(t, path, Options{Editor: true})
	well := *p.PropByID("well")
	if well.Offset = 1; d.FileProblem(well.Mesh) == nil || p.Ground().Snapshot().AllProps()[1].Model != nil {
		t.Error("the prop is not marked")
	}
	check(p.ReplaceProps("Raise", &well))
	check(p.SetGroup("", well.Serial))
	check(os.Mkdir(beside(path, "other"), 0o777))
	check(d.SaveAs(beside(path, "other/world.toml")))
	if text := read(d.Path()); !strings.Contains(text, "mesh = \"../areas/well.glb\"\nat = [3.0, 4.0]\noffset = 1.0\n") {
		t.Errorf("it is saved as\n%s", text)
	}
}

func TestBadPropsAreNamedOnce(t *testing.T) {
	for lines, want := range map[string]string{
		"at = [0, 0]":                                    "mesh",
		"mesh = 'builtin:rock'":                          "at",
		"mesh = ''\nat = [0, 0]":                         "needs a mesh",
		"mesh = 'builtin:rok'\nat = [0, 0]":              "no such built-in mesh",
		"mesh = 'builtin:rock'\nat = [95, 0]":            "latitude 95 is out of range",
		"mesh = 'builtin:rock'\nat = [0, 0]\nscale = 0":  "scale: 0 is out of range",
		"mesh = 'builtin:rock'\nat = [0, 0]\nid = 'oak'": "already the id of the prop",
	} {
		_, problems := Check(t.Context(), folder(t, withProps+"[[planet.prop]]\n"+lines, "areas/town.toml", town))
		if len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%q gives %q, want %q", lines, problems.Error(), want)
		}
	}
}

func TestPropsKeepTheirShareOfADiscThatIsResized(t *testing.T) {
	_, p := open(t, folder(t, "[[planet]]\nshape = 'flat'\n[[planet.prop]]\nmesh = 'builtin:rock'\nat = [3000, 600]"), Options{})
	check(p.Resize(2000, false))
	if at := p.Ground().Snapshot().AllProps()[0].Prop.At; at != (terrain.Place{1000, 200}) {
		t.Errorf("it is at %v", at)
	}
	sphere := *p.Settings()
	sphere.Shape = terrain.Sphere
	if err := p.SetSettings("Shape", &sphere); err == nil || !strings.Contains(err.Error(), "the prop") {
		t.Errorf("a latitude of 1000 gives %v", err)
	}
}
