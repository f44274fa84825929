package terrain

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain/field"
)

// Biome is one kind of land: its relief, its look and what grows on it.
type Biome struct {
	Name        string      `key:"name" default:"Plains" help:"What brushes and games call the biome."`
	BaseHeight  float64     `key:"base_height" unit:"m" range:"-1e6..1e6" help:"The height to which its layers are added."`
	Natural     bool        `key:"natural" default:"true" help:"The biome map may place it. Otherwise only brushes do."`
	GroundClass int         `key:"ground_class" range:"0..255" help:"A number for the game: footsteps, grip and the like."`
	VertexColor [4]float64  `key:"vertex_color" kind:"color" default:"1,1,1,1" range:"0..1" help:"The vertex colour before any brush."`
	RingRadius  *float64    `key:"ring_radius" unit:"m" range:">0..1e8" help:"With the rings layout, its outer edge. The last natural biome takes the rest."`
	BlendRadius float64     `key:"blend_radius" unit:"m" range:"0..1e8" help:"With the rings layout, half the width of the blend across its outer edge."`
	Climate     Climate     `key:"climate" help:"A place takes the natural biome whose climate is nearest its own."`
	Where       []Condition `key:"where" kind:"conditions" most:"16" help:"With the climate layout, it lies only where these conditions hold."`
	Material    Material    `key:"material" help:"How the ground looks if the biome has no surfaces, and its colour under them if it has."`
	Surfaces    []Surface   `key:"surface" most:"32" help:"The materials on its ground. Later ones cover earlier ones."`
	Water       Water       `key:"water" help:"Its lakes, and the tint of water over it."`
	Layers      []Layer     `key:"layer" most:"32" help:"Its relief."`
	Foliage     []Foliage   `key:"foliage" most:"32" help:"What grows or lies on it."`
}

// Climate is a point on the climate chart. The cells layout reads Temperature and Moisture, and the climate layout Point.
type Climate struct {
	Temperature float64  `key:"temperature" default:"0.5" range:"0..1" help:"0 at the poles, near 1 at the equator."`
	Moisture    float64  `key:"moisture" default:"0.5" range:"0..1" help:"0 is dry, 1 is wet."`
	Celsius     *float64 `key:"celsius" unit:"°C" range:"-273..1000" help:"With the climate layout, the year's mean temperature. Left out, it follows from temperature."`
	Rain        *float64 `key:"rain" unit:"mm" range:"0..1e6" help:"With the climate layout, the year's rain. Left out, it follows from moisture."`
}

// Point returns the mean temperature in °C and the rain in mm a year that the climate layout places a biome by. Without
// Celsius, Temperature spans −12 to 28 °C. Without Rain, Moisture spans 50 to 3,150 mm, evenly in log(rain + 50 mm).
func (c Climate) Point() (celsius, rain float64) {
	celsius, rain = float64(40*c.Temperature)-12, float64(100*exact.Pow(2, 5*c.Moisture))-50
	if c.Celsius != nil {
		celsius = *c.Celsius
	}
	if c.Rain != nil {
		rain = *c.Rain
	}
	return celsius, rain
}

// Material is the look of a biome's ground. Colours are sRGB.
type Material struct {
	Color       [3]float64  `key:"color" kind:"color" default:"0.3,0.5,0.2" range:"0..1" help:"Colour of gentle, low ground."`
	HighColor   *[3]float64 `key:"high_color" kind:"color" range:"0..1" help:"Colour of gentle, high ground. Left out, the same."`
	HeightRange [2]float64  `key:"height_range" unit:"m" default:"0,300" range:"-1e6..1e6" when:"high_color" help:"The heights between which the colour turns to the high one."`
	Rock        [3]float64  `key:"rock" kind:"color" default:"0.42,0.39,0.36" range:"0..1" help:"Colour of steep faces."`
	RockSlope   float64     `key:"rock_slope" unit:"°" default:"38" range:"0..90" help:"Ground steeper than this is rock."`
	Beach       [3]float64  `key:"beach" kind:"color" default:"0.78,0.71,0.54" range:"0..1" help:"Colour of the shore and the sea floor."`
	BeachHeight float64     `key:"beach_height" unit:"m" default:"2.5" range:"0..1e4" help:"How far above sea level the beach reaches."`
	Snow        [3]float64  `key:"snow" kind:"color" default:"0.93,0.95,0.98" range:"0..1" help:"Colour above the snow line."`
	SnowLine    *float64    `key:"snow_line" unit:"m" range:"-1e6..1e6" help:"Snow lies above this height. Left out, there is none."`
	Albedo      string      `key:"albedo" kind:"file" holds:"picture" help:"An image tiled over gentle ground in place of the colour."`
	TextureSize float64     `key:"texture_size" unit:"m" default:"4" range:">0..1e6" when:"albedo" help:"Width of one repeat of the albedo image."`

	// AlbedoImage is the red, green and blue of the Albedo file in 0..1, or three nils.
	AlbedoImage [3]*field.Field `json:"-"`
}

// Water is a biome's lakes and their tint.
type Water struct {
	Color [3]float64 `key:"color" kind:"color" default:"0.1,0.3,0.4" range:"0..1" help:"Tint of water over the biome."`
	Lakes float64    `key:"lakes" range:"0..1" help:"The share of the biome that dips below sea level."`
}

// Foliage scatters one mesh over a biome.
type Foliage struct {
	Mesh        string      `key:"mesh" kind:"file" holds:"model" default:"builtin:conifer" help:"builtin:NAME, or a .glb or .gltf file."`
	Asset       string      `key:"asset" help:"Handed to engines untouched."`
	Density     float64     `key:"density" unit:"/ha" default:"40" range:"0..1e5" help:"Instances a hectare where the biome has its full weight."`
	Scale       [2]float64  `key:"scale" default:"0.8,1.2" range:">0..1000" help:"Smallest and largest size, as multiples of the mesh's."`
	Height      [2]float64  `key:"height" unit:"m" default:"-1e6,1e6" range:"-1e6..1e6" help:"Lowest and highest ground on which it stands."`
	Slope       [2]float64  `key:"slope" unit:"°" default:"0,35" range:"0..90" help:"Gentlest and steepest ground on which it stands."`
	Clusters    float64     `key:"clusters" range:"0..1" help:"0 spreads it evenly; 1 gathers it into clumps with clearings between."`
	ClusterSize float64     `key:"cluster_size" unit:"m" default:"80" range:">0..1e6" when:"clusters" help:"About how wide a clump is."`
	Mask        string      `key:"mask" default:"none" choices:"none|red|green|blue|alpha" help:"A vertex colour channel that multiplies the density."`
	Tint        *[3]float64 `key:"tint" kind:"color" range:"0..1" help:"Replaces the colour of a built-in mesh's leaves or stone."`
	Seed        int64       `key:"seed" help:"Rerolls its places."`
	// Where is a pointer so that rules stay comparable with ==. Conditions reads it.
	Where *[]Condition `key:"where" kind:"conditions" most:"16" help:"It grows only where the finished ground meets these conditions."`

	// Model is the content of the file that Mesh names, and nil for a built-in one.
	Model *Model `json:"-"`
}

// Conditions returns the list that Where points to, or nil.
func (f *Foliage) Conditions() []Condition {
	if f.Where == nil {
		return nil
	}
	return *f.Where
}

// NewBiome returns a level, natural biome with the default settings.
func NewBiome() Biome { return setting.New[Biome]() }
