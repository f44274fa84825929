package project

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"example.com/planetview/assets"
)

const plain = "[[planet]]\nshape = 'flat'\nradius = 500.0\nsea_level = 0.0\nbiome = [{ base_height = 10.0 }]\n"

// wantWarnings checks that a project has just these warnings, given some words of each.
func wantWarnings(t *testing.T, name, path string, words ...string) {
	t.Helper()
	scene, problems := Check(t.Context(), path)
	ok := scene != nil && len(problems) == len(words)
	for i := 0; ok && i < len(words); i++ {
		ok = strings.Contains(problems[i].Error(), words[i])
	}
	if !ok {
		t.Errorf("%s: want %q, got\n%v", name, words, problems)
	}
}

func TestCheckWarnsOfWaterWithoutDrainage(t *testing.T) {
	const pit = "{ at = [0, 0], radius = 50, operation = 'subtract', height_delta = 30, "
	const river = "{ operation = 'flatten', flatten_to_path = true, flatten_height = -2, water_level = 0, radius = 8, path = "
	for list, words := range map[string][]string{
		pit + "water_level = 9.9 }":                     nil,
		pit + "water_level = 0 }":                       nil,
		pit + "water_level = 13 }":                      {"water_level: this brush leaves water standing in the air at "},
		pit + "water_level = 13, edge_noise = 20 }":     {"3 m above the ground"},
		pit + "water_level = 13, stage = 'geography' }": {"3 m above the ground"},
		pit + "water_level = -4 }":                      {"the sea covers this brush's water at 0.000000,0.000000, and stands 4 m above"},
		pit + "water_level = 9 }, { at = [50, 0], radius = 6, operation = 'subtract', height_delta = 5 }":                       {"in the air at 50.0"},
		pit + "water_level = 13 }, { at = [0, 0], radius = 200, height_delta = 5 }":                                             nil,
		river + "[{ at = [0, 0], height = 3 }, { at = [0, 99], height = 9 }] }":                                                 nil,
		river + "[{ at = [0, 0], height = 9 }, { at = [0, 99], height = 3 }] }":                                                 nil,
		river + "[{ at = [0, 0], height = 5 }, { at = [0, 99], height = 9 }, { at = [0, 200], height = 2 }] }":                  {"uphill to 0.000000,99.000000, where it has climbed 4 m"},
		pit + "water_level = -1, height_reference = 'ground' }":                                                                 nil,
		pit + "water_level = -14, height_reference = 'ground' }":                                                                {"stands 4 m above"},
		"{ at = [0, 0], operation = 'lake' }, { operation = 'river', radius = 5, path = [{ at = [0, 0] }, { at = [0, 300] }] }": nil,
		"{ operation = 'road', radius = 4, path = [{ at = [0, 0], height = 10 }, { at = [0, 50], height = 40 }] }":              {"max_grade: at 0.000000,"},
		"{ at = [0, 0], affect_height = false, material = 'builtin:sand' }":                                                     nil,
		"{ at = [0, 0], opacity = 0 }":           {"its opacity is 0"},
		"{ at = [0, 0], affect_height = false }": {"it changes neither"},
	} {
		wantWarnings(t, list, folder(t, plain+"brush = ["+list+"]"), words...)
	}
}

func TestCheckWarnsOfImagesThatSpoilHeights(t *testing.T) {
	const side = 64
	var little, big, floats []byte
	for i := range side * side {
		v := 900 + 800*math.Sin(float64(i%side)/9)*math.Cos(float64(i/side)/7)
		little, big = binary.LittleEndian.AppendUint16(little, uint16(v)), binary.BigEndian.AppendUint16(big, uint16(v))
		floats = binary.BigEndian.AppendUint32(floats, math.Float32bits(float32(v)))
	}
	const stamp, heightmap = "[[planet.brush]]\nat = [0, 0]\n", "kind = 'heightmap'\n"
	for text, words := range map[string][]string{
		stamp + "texture = 'little.r16'":                                                     nil,
		stamp + "texture = 'big.r16'\nraw = { byte_order = 'big' }":                          nil,
		stamp + "texture = 'big.r16'":                                                        {`:4: warning: texture: its image looks like noise`},
		stamp + "texture = 'little.r16'\nraw = { byte_order = 'big' }":                       {`try byte_order = "little"`},
		stamp + "texture = 'big.r32'":                                                        {`try byte_order = "big"`},
		"[[planet.layer]]\n" + heightmap + "file = 'big.r16'":                                {`:4: warning: layer[0].file: `},
		"[[planet.layer]]\n" + heightmap + "file = 'stamps/ridge.png'\nscale = 20":           nil,
		"[[planet.layer]]\n" + heightmap + "file = 'stamps/ridge.png'\nscale = 510":          {"8 bits, which will show as terraces 2 m high"},
		"[[planet.biome]]\n[[planet.biome.layer]]\n" + heightmap + "file = 'big.r16'":        {":5: warning: biome[0].layer[0].file: "},
		stamp + "[[planet.brush.layer]]\n" + heightmap + "file = 'big.r16'":                  {":6: warning: layer[0].file: "},
		stamp + "texture = 'stamps/ridge.png'\nheight_delta = 255\ntexture_range = [0, 0.5]": {"everywhere", "terraces 2 m high"},
	} {
		path := folder(t, "[[planet]]\n"+text, "little.r16", string(little), "big.r16", string(big), "big.r32", string(floats))
		wantWarnings(t, text, path, words...)
	}
}

func TestThePresetsHaveNoWarnings(t *testing.T) {
	for _, name := range assets.PresetNames() {
		text, _ := assets.Preset(name)
		wantWarnings(t, name, folder(t, string(text)))
	}
}
