package project

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/planetview/assets"
)

// spellings returns one project in every way that it might be typed or stored.
func spellings() map[string]string {
	all := map[string]string{}
	for _, path := range must(filepath.Glob("testdata/spellings/*.toml")) {
		all[stem(path)] = read(path)
	}
	windows := strings.ReplaceAll(all["headers"], "\n", "\r\n")
	all["crlf with a mark"] = "\ufeff" + windows
	all["cr"] = strings.ReplaceAll(all["dotted"], "\n", "\r")
	all["utf-16le"] = must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows))
	all["utf-16be without a mark"] = must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(all["inline"]))
	all["windows-1252"] = "# caf\xe9\n" + all["headers"]
	return all
}

func TestEverySpellingReadsTheSame(t *testing.T) {
	clean, _ := open(t, folder(t, spellings()["headers"]), Options{})
	if p := clean.Planets()[0]; p.BrushCount() != 2 || p.BrushByID("a").Color.R.Value != 0.25 || p.BrushByID("a").Mask == nil {
		t.Fatalf("the clean file is misread: %+v", p.BrushByID("a"))
	}
	for name, text := range spellings() {
		d, _ := open(t, folder(t, text), Options{})
		if !sameData(d, clean) || !bytes.Equal(cache(t, d.Scene()), cache(t, clean.Scene())) || len(d.Warnings()) > 0 {
			t.Errorf("%s reads differently; warnings: %v", name, d.Warnings())
		}
	}
}

func TestPresetsAreClean(t *testing.T) {
	for _, name := range assets.PresetNames() {
		if _, problems := Check(t.Context(), folder(t, string(must(assets.Preset(name))))); problems != nil {
			t.Errorf("%s:\n%v", name, problems)
		}
	}
}

func TestProblems(t *testing.T) {
	const brush = "[[planet.brush]]\nat = [0, 0]\n"
	for _, c := range []struct{ text, want string }{
		{"raduis = 5", `:2: raduis: unknown key; did you mean "radius"?`},
		{"wavelength = 5", ":2: wavelength: unknown key here: it belongs under continents or layer"},
		{"shape = 'shpere'", `did you mean "sphere"?`},
		{"radius = 5", ":2: radius: 5 is out of range: the limit is 10 to 20,000,000 m"},
		{"radius = nan", ":2: radius: NaN is not a finite number"},
		{"radius = '1e999'", "is not a finite number"},
		{"radius = 6 km", "without a unit"},
		{"radius = 60,5", "decimal point"},
		{"name = Terra", `put text in "quotes"`},
		{"seed = 1.5", ":2: seed: expected a whole number"},
		{"radius = 50\nRadius = 60", ":3: Radius: this key is repeated: it is already on line 2"},
		{"<<<<<<< HEAD", "merge conflict"},
		{"max_level = 21", "the limit is 0 to 20"},
		{"[planet.brush]", "double brackets: [[planet.brush]]"},
		{"[[planet.continents]]", "single brackets: [planet.continents]"},
		{"[[planet.biome.layer]]", "a line [[planet.biome]] has to come before it"},
		{"radius = 50\n[[planet.brush]\nradius = 5", ":3: cannot read `[[planet.brush]`"},
		{"[[planet.brush]]\nat = 10, 20", ":3: cannot read"},
		{"[[planet.biome]]\nnatural = false", "no biome is natural"},
		{"[[planet.biome]]\n[[planet.biome.layer]]\n[[planet.biome.layer]]\noctaves = 25", ":5: biome[0].layer[1].octaves: 25 is out of range"},
		{"[[planet.biome]]\n[[planet.biome.foliage]]\nmesh = 'builtin:conifr'", `:4: biome[0].foliage[0].mesh: "builtin:conifr": there is no such built-in mesh`},
		{"[[planet.brush]]\nradius = 3", ":2: at: a brush needs at"},
		{"[[planet.brush]]\npath = [{ width = 2 }]", ":3: at: this key is missing"},
		{brush + "id = 'x'\n" + brush + "id = 'x'", `:7: id: "x" is repeated`},
		{brush + "biome = 'Plians'", `:4: biome: unknown biome "Plians"; did you mean "Plains"?`},
		{"biome = [{ name = 'Ice' }, { name = 'ICE' }]\n" + brush + "biome = 'ice'", `could be "Ice" or "ICE"`},
		{brush + "texture = 'stamps/rige.png'", `:4: texture: "stamps/rige.png": there is no such file; did you mean "ridge.png"?`},
		{brush + "texture = 'builtin:cratr'", `did you mean "crater"?`},
		{"include = ['nowhere.toml']", `:2: include: "nowhere.toml": there is no such file`},
		{"include = ['world.toml']", "already part of the planet"},
		{"include = ['bad.toml']", "bad.toml:3: opacity: 2 is out of range"},

		{strings.Repeat("[[planet]]\n", 64), "there are 65, and the limit is 64"},
		{strings.Repeat("[[planet.biome]]\n", 256), "the limit is 255"},
		{strings.Repeat("[[planet.layer]]\n", 33), "the limit is 32"},
		{strings.Repeat("[[planet.brush]]\n", 1_000_001), "limit of 1,000,000"},
		{"[[planet.brush]]\npath = [" + strings.Repeat("{},", 100_001) + "]", "the limit is 100,000"},
		{"x = " + strings.Repeat("[", 100_000), "limit of 32 deep"},
		{strings.Repeat("x.", 100_000) + "x = 1", "limit of 32 deep"},
	} {
		path := folder(t, "[[planet]]\n"+c.text+"\n", "bad.toml", "[[brush]]\nat = [0, 0]\nopacity = 2\n")
		scene, problems := Check(t.Context(), path)
		if scene != nil || len(problems) != 1 || !strings.Contains(problems.Error(), c.want) {
			t.Errorf("%.100s\ngave %.500v\nwant %s", c.text, problems, c.want)
		}
	}
}

func TestEveryProblemIsListedInOrder(t *testing.T) {
	for _, text := range []string{
		"[[planet]]\nradius = 1\nsed = 2\n[[planet.brush]]\nbiome = 'x'\nopacity = 9\nat = [0, 0]\ntexture = 'x.png'\n",
		"[[planet]]\nradius = 1 km\nsed = 2\n[[planet.brush]]\nbiome = x\nopacity = 9\nat = [0, 0]\ntexture = 'x.png'\n",
		"[[planet]]\nradius = 1\nradius = 2\n[[planet.brush]]\nbiome = 'x'\nopacity = 9\nat = [0, 0]\ntexture = 'x.png'\n",
	} {
		_, problems := Check(t.Context(), folder(t, text))
		var lines []int
		for _, p := range problems {
			lines = append(lines, p.Line)
		}
		if fmt.Sprint(lines) != "[2 3 5 6 8]" {
			t.Errorf("%s\ngave\n%v", text, problems)
		}
	}
}

func TestWholeFilesThatAreRefused(t *testing.T) {
	huge := folder(t, "")
	check(os.Truncate(huge, maxFileBytes+1))
	for path, want := range map[string]string{
		huge:          "limit of 512 MiB",
		folder(t, ""): "there is no [[planet]] table",
		folder(t, "format = 2\n[[world]]\nx = ?"): "format 2 is newer",
		folder(t, grey(4, 0)):                     "not a text file",
		beside(huge, "stamps"):                    "a folder",
		beside(huge, "absent.toml"):               "absent.toml",
	} {
		if _, problems := Check(t.Context(), path); len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("got %v, want %s", problems, want)
		}
	}
}

func TestWarningsOfPathsThatAreNotPortable(t *testing.T) {
	outside := beside(folder(t, ""), "stamps/ridge.png")
	for texture, want := range map[string]string{
		outside:            "outside the project's folder",
		"Stamps/RIDGE.png": `on the disk it is "stamps/ridge.png"`,
		"lfs.png":          "Git LFS",
	} {
		scene, problems := Check(t.Context(), folder(t, fmt.Sprintf("[[planet]]\n[[planet.brush]]\nat = [0, 0]\ntexture = '%s'\n", texture),
			"lfs.png", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"))
		if scene == nil || len(problems.Errors()) > 0 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s gave %v", texture, problems)
		}
	}
}

func TestIncludesNameFilesFromTheirOwnFolder(t *testing.T) {
	_, p := open(t, folder(t, "[[planet]]\ninclude = ['areas\\north.toml']\n[[planet.brush]]\nat = [0, 0]\noperation = 'flatten'\n",
		"areas/north.toml", "[[brush]]\nat = [0, 0]\ntexture = '../stamps/ridge.png'\n"), Options{})
	if b := p.Brushes()[1]; b.Texture != "stamps/ridge.png" || b.Group != "north" || height(p, 0, 0) != 10 {
		t.Errorf("height %v under %+v", height(p, 0, 0), b)
	}
}

func TestBiomesWithoutNamesAreNumberedForGood(t *testing.T) {
	path := folder(t, "[[planet]]\n[[planet.biome]]\n[[planet.biome]]\nbase_height = 5\n[[planet.biome]]\nname = 'plains 2'\n"+
		"[[planet.brush]]\nid = 'a'\nat = [0, 0]\nbiome = 'Plains 3'\n")
	d, p := open(t, path, Options{})
	var names []string
	for _, b := range p.Settings().Biomes {
		names = append(names, b.Name)
	}
	if got := strings.Join(names, ", "); got != "Plains, Plains 3, plains 2" {
		t.Fatalf("the biomes are called %s", got)
	}
	check(p.RemoveBiome("Plains", ""))
	check(d.Save())
	if again, _ := open(t, path, Options{}); !sameData(d, again) {
		t.Errorf("without its first biome, the project was saved as\n%s", read(path))
	}
}
