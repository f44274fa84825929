package textureset

import (
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/terrain"
)

// named returns a path for each word, which takes the place of the * in a pattern.
func named(pattern, words string) (files []string) {
	for _, word := range strings.Fields(words) {
		if word == "-" {
			files = append(files, "")
		} else {
			files = append(files, strings.Replace(pattern, "*", word, 1))
		}
	}
	return files
}

func TestDownloadsAreSortedByTheirNames(t *testing.T) {
	for _, c := range []struct {
		pattern, all, used, name string
		convention               Convention
	}{
		{"/d/Rock030_2K-JPG/Rock030*", ".png _2K-JPG.usdc _2K-JPG.mtlx _PREVIEW.jpg _2K-JPG_AmbientOcclusion.jpg _2K-JPG_Color.jpg _2K-JPG_Displacement.jpg _2K-JPG_NormalDX.jpg _2K-JPG_NormalGL.jpg _2K-JPG_Roughness.jpg _2K-JPG_Metalness.jpg",
			"_2K-JPG_Color.jpg _2K-JPG_NormalGL.jpg _2K-JPG_Roughness.jpg _2K-JPG_AmbientOcclusion.jpg _2K-JPG_Displacement.jpg", "Rock030", OpenGL},
		{"/d/rough_rock_02_4k.blend/textures/rough_rock_02_*", "diff_4k.jpg nor_gl_4k.exr rough_4k.exr disp_4k.png rough_ao_4k.jpg spec_4k.png",
			"diff_4k.jpg nor_gl_4k.exr rough_4k.exr - disp_4k.png", "Rough rock 02", OpenGL},
		{"/d/metal_plate_*", "diff_1k.jpg diff_2k.jpg diff_8k.jpg nor_dx_2k.exr nor_dx_2k.png arm_2k.jpg ao_2k.jpg metal_2k.jpg",
			"diff_2k.jpg nor_dx_2k.png arm_2k.jpg ao_2k.jpg -", "Metal plate", DirectX},
		{"/d/Cliff_*.png", "Base_Color Normal Normal_OpenGL Height Mixed_AO Roughness Metallic", "Base_Color Normal_OpenGL Roughness Mixed_AO Height", "Cliff", OpenGL},
		{"/d/Wet sand/DefaultMaterial_*.png", "BaseColor Normal_DirectX OcclusionRoughnessMetallic",
			"BaseColor Normal_DirectX OcclusionRoughnessMetallic OcclusionRoughnessMetallic -", "Wet sand", DirectX},
		{"/d/éboulis_*.PNG", "basecolor_sRGB.1001 normal.1001 roughness.1001 ambientOcclusion.1001 height.1001",
			"basecolor_sRGB.1001 normal.1001 roughness.1001 ambientOcclusion.1001 height.1001", "Éboulis", Unstated},
		{"/d/lava/2K/*.jpg", "ALBEDO normalgl bump height", "ALBEDO normalgl - - height", "Lava", OpenGL},
		{"/d/lawn.*", "jpg txt", "jpg - - - -", "Lawn", Unstated},
	} {
		files, want := named(c.pattern, c.all), Set{c.name, [5]string(named(c.pattern, c.used)), c.convention}
		sets, unused := Match(files)
		if len(sets) != 1 || sets[0] != want {
			t.Errorf("%s gives %+v, want %+v", c.pattern, sets, want)
		}
		for _, file := range files {
			if listed := slices.ContainsFunc(unused, func(u Unused) bool { return u.File == file && u.Reason != "" }); listed == slices.Contains(want.Files[:], file) {
				t.Errorf("%s: listed as unused is %v", file, listed)
			}
		}
	}
}

func TestEachFolderAndEachNameIsASet(t *testing.T) {
	sets, unused := Match(named("/pack/*.png", "a/albedo a/normal b/albedo c/moss_diff c/moss_disp c/bark_diff c/island_height"))
	var names []string
	for _, set := range sets {
		names = append(names, set.Name)
	}
	if !slices.Equal(names, []string{"A", "B", "Bark", "Moss"}) || len(unused) != 1 || path.Base(unused[0].File) != "island_height.png" {
		t.Errorf("the sets are %+v, and %v are unused", sets, unused)
	}
}

func TestConventionIsToldFromTheTexels(t *testing.T) {
	const side = 48
	for want, up := range map[Convention]float64{OpenGL: 1, DirectX: -1, Unstated: 0} {
		normal := &terrain.Texture{Width: side, Height: side}
		for i := range side * side { // of the height sin(x) sin(y), with y up the image
			x, y := float64(i%side)/3, -float64(i/side)/3
			normal.RGBA = append(normal.RGBA, uint8(128-60*math.Cos(x)*math.Sin(y)), uint8(128-60*up*math.Sin(x)*math.Cos(y)), 230, 255)
		}
		if got := ConventionOf(normal); got != want {
			t.Errorf("it is %v, want %v", got, want)
		}
	}
}
