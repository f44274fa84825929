package terrain

import (
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain/field"
)

// LayerKind names a method of making heights.
type LayerKind string

// The kinds of layer.
const (
	FBM       LayerKind = "fbm"
	Ridged    LayerKind = "ridged"
	Billow    LayerKind = "billow"
	Eroded    LayerKind = "eroded"
	Dunes     LayerKind = "dunes"
	Craters   LayerKind = "craters"
	Heightmap LayerKind = "heightmap"
)

// Layer is one term of the height of a planet, a biome or a brush.
type Layer struct {
	Kind             LayerKind `key:"kind" default:"fbm" choices:"fbm|ridged|billow|eroded|dunes|craters|heightmap" help:"The character of the relief."`
	Basis            string    `key:"basis" default:"gradient" choices:"gradient|classic" when:"kind=fbm|ridged|billow|eroded|dunes" help:"The noise beneath it. Classic is Perlin's, and far slower."`
	Seed             *int64    `key:"seed" help:"Rerolls this layer alone."`
	Amplitude        float64   `key:"amplitude" unit:"m" default:"100" range:"0..1e6" when:"kind=fbm|ridged|billow|eroded|dunes|craters" help:"The layer stays within this much above and below zero."`
	Wavelength       float64   `key:"wavelength" unit:"m" default:"2000" range:">0..1e9" when:"kind=fbm|ridged|billow|eroded|dunes|craters" help:"Width of its largest features."`
	Octaves          int       `key:"octaves" default:"6" range:"1..24" when:"kind=fbm|ridged|billow|eroded|dunes|craters" help:"How many ever finer copies are summed."`
	Lacunarity       float64   `key:"lacunarity" default:"2" range:"1..8" when:"kind=fbm|ridged|billow|eroded|dunes|craters" help:"How much finer each octave is than the last."`
	Gain             float64   `key:"gain" default:"0.5" range:"0..1" when:"kind=fbm|ridged|billow|eroded|dunes|craters" help:"How high each octave is beside the last."`
	Warp             float64   `key:"warp" unit:"m" range:"0..1e7" help:"How far noise pushes the layer sideways."`
	Terraces         float64   `key:"terraces" unit:"m" range:"0..1e6" help:"Height of one terrace step; 0 makes none."`
	TerraceSharpness float64   `key:"terrace_sharpness" default:"0.7" range:"0..1" when:"terraces" help:"0 leaves the slope as it is; 1 gives level steps and cliffs."`

	File          string     `key:"file" kind:"file" when:"kind=heightmap" help:"An equirectangular image, north up."`
	Scale         float64    `key:"scale" unit:"m" default:"1" range:">0..1e9" when:"kind=heightmap" help:"Height of an image value of 1."`
	Offset        float64    `key:"offset" unit:"m" range:"-1e8..1e8" when:"kind=heightmap" help:"Height of an image value of 0."`
	LeftLongitude float64    `key:"left_longitude" unit:"°" default:"-180" range:"-360..360" when:"kind=heightmap" help:"Longitude of the image's left edge, unless GeoTIFF tags place it."`
	Raw           *field.Raw `key:"raw" when:"kind=heightmap" help:"The layout of a headerless file."`

	// Image holds the values of File. A heightmap layer without one adds nothing.
	Image *field.Map `json:"-"`
}

// NewLayer returns a layer with the default settings.
func NewLayer() Layer { return setting.New[Layer]() }

// Check lists everything that is wrong with the layer's settings.
func (l *Layer) Check() []Problem {
	problems := setting.Check[Problem](l)
	if problem := l.check(); problem != nil {
		problems = append(problems, *problem)
	}
	return problems
}

// check applies the rules that the tags cannot express, and returns nil if they hold.
func (l *Layer) check() *Problem {
	if l.Kind == Heightmap && l.File == "" && l.Image == nil {
		return &Problem{Key: "file", Message: "a heightmap layer needs a file"}
	}
	return nil
}
