package shaders

// aliases maps the file names of earlier releases to the current ones, so that Source keeps accepting them.
var aliases = map[string]string{
	"antialias.frag": "fxaa.frag",
	"caster.vert":    "shadowcaster.vert",
	"chart.glsl":     "faratlas.glsl",
	"classes.glsl":   "pixelclass.glsl",
	"deposit.glsl":   "gbufferwrite.glsl",
	"farcoat.frag":   "farmaterial.frag",
	"floor.frag":     "hull.frag",
	"foliage.frag":   "model.frag",
	"foliage.vert":   "model.vert",
	"inspect.glsl":   "dataview.glsl",
	"lattice.glsl":   "worldnoise.glsl",
	"occlusion.glsl": "ssao.glsl",
	"pixel.glsl":     "gbufferread.glsl",
	"range.glsl":     "fragdistance.glsl",
	"screen.vert":    "fullscreen.vert",
	"shade.glsl":     "lighting.glsl",
	"shade.vert":     "lighting.vert",
	"skylight.frag":  "skyirradiance.frag",
	"sunplane.glsl":  "cloudshadowmap.glsl",
	"tone.glsl":      "tonemap.glsl",
	"world.glsl":     "smoothsurface.glsl",
}
