package brushes

import (
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Operation names what a brush does to height.
type Operation string

// The operations.
const (
	Add       Operation = "add"
	Subtract  Operation = "subtract"
	Multiply  Operation = "multiply"
	Flatten   Operation = "flatten"
	Cutout    Operation = "cutout"
	Fill      Operation = "fill"
	Land      Operation = "land"
	Sea       Operation = "sea"
	Smooth    Operation = "smooth"
	Thermal   Operation = "thermal"
	Hydraulic Operation = "hydraulic"
	River     Operation = "river"
	Lake      Operation = "lake"
	Road      Operation = "road"
)

// IsFilter reports whether the operation reads the ground round a place, and so has to be baked.
func (o Operation) IsFilter() bool { return o == Smooth || o == Thermal || o == Hydraulic }

// Stage names when a brush applies.
type Stage string

// The stages. Land, sea and generation brushes act before both, and a change of climate between them, whichever they name.
const (
	Geography Stage = "geography" // before drainage
	Surface   Stage = "surface"   // after it
)

// Brush is a stamp, which has At, or a spline, which has a Path. It is replaced, never edited, once compiled.
type Brush struct {
	ID      string         `key:"id" help:"Its stable identity, which also orders brushes of equal priority."`
	Name    string         `key:"name" help:"Shown in the outliner."`
	Group   string         `key:"group" help:"The outliner group that holds it."`
	Enabled bool           `key:"enabled" default:"true" help:"A disabled brush does nothing."`
	Locked  bool           `key:"locked" help:"The editor does not pick, move or delete it."`
	At      *terrain.Place `key:"at" help:"The centre of a stamp."`

	Radius        float64 `key:"radius" unit:"m" default:"100" range:">0..1e8" help:"How far it reaches from its centre or curve."`
	InnerRatio    float64 `key:"inner_ratio" default:"0.5" range:"0..1" help:"The share of the radius that has full influence."`
	Border        float64 `key:"border" unit:"m" range:"0..1e8" help:"How far past the radius the falloff runs."`
	Falloff       string  `key:"falloff" default:"smoothstep" choices:"smoothstep|linear" help:"How influence fades toward the edge."`
	Opacity       float64 `key:"opacity" default:"1" range:"0..1" help:"Scales everything that it does."`
	Priority      float64 `key:"priority" help:"Brushes apply in rising priority."`
	LevelsFromMax int     `key:"levels_from_max" range:"0..21" help:"Shows on only this many of the finest levels; 0 is all."`

	EdgeNoise      float64 `key:"edge_noise" unit:"m" range:"0..1e7" help:"Fractal noise moves its outline by up to this much."`
	EdgeWavelength float64 `key:"edge_wavelength" unit:"m" range:"0..1e9" when:"edge_noise" help:"Width of the outline's largest bays and headlands; 0 is twice the edge noise."`
	EdgeSeed       int64   `key:"edge_seed" when:"edge_noise" help:"Picks the outline's bays and headlands."`

	Branches      float64        `key:"branches" range:"0..0.9" help:"The share of the falloff's width that is divided into spurs or side gullies."`
	BranchSpacing float64        `key:"branch_spacing" unit:"m" range:"0..1e9" when:"branches" help:"The mean gap between branches on one side; 0 is 0.6 of the falloff's width."`
	BranchSeed    int64          `key:"branch_seed" when:"branches" help:"Picks the branches."`
	Profile       []ProfilePoint `key:"profile" most:"64" help:"Its cross-section: a curve that reshapes the falloff into steps, cliffs or a sharp crest."`

	Stage   Stage    `key:"stage" default:"surface" choices:"surface|geography" help:"Geography shapes the land that rivers then run over; surface applies on top of their valleys."`
	Erosion *float64 `key:"erosion" range:"0..1" when:"stage=geography" help:"Replaces the drainage's erosion under it: 0 keeps its form. Left out, the planet's."`

	AffectHeight     bool      `key:"affect_height" default:"true" help:"Whether the operation applies."`
	Operation        Operation `key:"operation" default:"add" choices:"add|subtract|multiply|flatten|cutout|fill|land|sea|smooth|thermal|hydraulic|river|lake|road" when:"affect_height" help:"What it does to the ground's shape."`
	HeightDelta      float64   `key:"height_delta" unit:"m" default:"10" range:"-2e6..2e6" when:"operation=add|subtract" help:"How far it raises or lowers the ground."`
	HeightMultiplier float64   `key:"height_multiplier" default:"1" range:"-1e6..1e6" when:"operation=multiply" help:"What it multiplies the height by."`
	FlattenHeight    float64   `key:"flatten_height" unit:"m" range:"-1e6..1e6" when:"operation=flatten" help:"The height that it levels to, or adds to the path's."`
	FlattenPlane     bool      `key:"flatten_plane" when:"operation=flatten" help:"Levels a stamp to a true plane, not to the world's curve."`
	CutoutThreshold  float64   `key:"cutout_threshold" default:"0.5" range:"0..1" when:"operation=cutout|fill" help:"It cuts or fills where its influence is at least this."`
	Filter           Filter    `key:"filter" when:"operation=smooth|thermal|hydraulic" help:"How it smooths or erodes."`
	WaterLevel       *float64  `key:"water_level" unit:"m" range:"-1e6..1e6" help:"Water stands this high within it, or this far above the path's heights."`

	HeightReference HeightReference `key:"height_reference" default:"datum" choices:"datum|ground" help:"Ground makes the points' heights relative to the ground beneath; without those, the flatten height and the water level. Datum makes them absolute."`

	Depth     *float64 `key:"depth" unit:"m" range:"0..1e4" when:"operation=river|lake" help:"How deep the water is in the middle. Left out, 2 for a river and 5 for a lake. A lake of 0 digs nothing."`
	BankAngle float64  `key:"bank_angle" unit:"°" default:"34" range:"1..89" when:"operation=river|road" help:"The slope at which its cuts and fills meet the ground."`
	Meander   float64  `key:"meander" range:"0..10" when:"operation=river" help:"How far it swings from side to side of its path: 0 keeps to the path, and 1 winds as a lowland river does."`
	MaxGrade  float64  `key:"max_grade" default:"0.12" range:"0..10" when:"operation=road" help:"The steepest that it may climb, as rise over run."`

	Warming    float64 `key:"warming" unit:"°C" range:"-100..100" help:"How much warmer it makes the climate; below 0 it cools."`
	RainFactor float64 `key:"rain_factor" default:"1" range:"0..100" help:"What it multiplies the rain by: the climate's, or without one the even rain that feeds the rivers."`

	Texture           string      `key:"texture" kind:"file" holds:"stamp" help:"An image, or builtin:NAME, that masks its influence."`
	TextureChannel    string      `key:"texture_channel" default:"luminance" choices:"luminance|red|green|blue|alpha" when:"texture" help:"The channel that is the mask."`
	TextureRotation   float64     `key:"texture_rotation" unit:"°" range:"-1e6..1e6" when:"texture" help:"Turns the image clockwise from north."`
	TextureScale      float64     `key:"texture_scale" default:"1" range:">0..1e6" when:"texture" help:"The image's longer side, in diameters."`
	TextureFlip       bool        `key:"texture_flip" when:"texture" help:"Mirrors the image left to right before it is turned."`
	TextureRange      *[2]float64 `key:"texture_range" when:"texture" help:"The image values that become 0 and 1."`
	TextureMasksBiome bool        `key:"texture_masks_biome" default:"true" when:"texture" help:"Whether the image masks the biome too."`
	Raw               *field.Raw  `key:"raw" when:"texture" help:"The layout of a headerless image."`

	Biome            string  `key:"biome" kind:"biome" help:"The biome that it lays down."`
	BiomeApplication string  `key:"biome_application" default:"paint" choices:"paint|generation" when:"biome" help:"Paint changes materials and foliage only; generation also gives the biome's relief, by whole cells if the layout has them."`
	BiomeMode        string  `key:"biome_mode" default:"replace" choices:"replace|add" when:"biome" help:"Whether paint covers the other biomes or mixes with them."`
	BiomeStrength    float64 `key:"biome_strength" default:"1" range:"0..1" when:"biome" help:"How much paint it lays down."`
	CellThreshold    float64 `key:"cell_threshold" default:"0.5" range:"0..1" when:"biome_application=generation" help:"A cell gets the biome if the influence at its site is at least this."`

	CutoutShape CutoutShape `key:"cutout_shape" default:"posts" choices:"posts|round" when:"operation=cutout" help:"Posts removes whole triangles, at any height. Round bores a ball or a tube of the radius, at the points' heights, and leaves a smooth rim."`

	LowerRivers bool `key:"lower_rivers" when:"operation=subtract|flatten" help:"Rivers go down with the ground that it lowers, and keep their depth. Otherwise their water stays at its height."`

	ClearFoliage bool `key:"clear_foliage" help:"Nothing grows where it has at least half its influence."`

	Material string `key:"material" kind:"material" help:"The material that it paints, or builtin:NAME. Left out, none, or for a road builtin:asphalt; \"none\" keeps a road from painting."`

	Color Color `key:"color" help:"The vertex colour channels that it paints."`

	Path           []PathPoint `key:"path" kind:"points" most:"100000" help:"The points of a spline."`
	Curve          string      `key:"curve" default:"smooth" choices:"smooth|straight" when:"path" help:"A smooth curve through the points, or the shortest way between them."`
	Closed         bool        `key:"closed" when:"path" help:"Joins the last point to the first."`
	Filled         bool        `key:"filled" when:"closed" help:"Gives the inside full influence."`
	Accumulate     bool        `key:"accumulate" when:"path" help:"Each pass over a place adds to the last, as in a freehand stroke."`
	EndFalloff     float64     `key:"end_falloff" unit:"m" range:"0..1e8" when:"path" help:"The length over which an open spline fades at each end."`
	CurveTolerance float64     `key:"curve_tolerance" unit:"m" default:"0.25" range:"0.001..1e6" when:"path" help:"How far the compiled curve may stray from the true one."`
	FlattenToPath  bool        `key:"flatten_to_path" when:"path" help:"Flattens to the points' heights."`

	Where []terrain.Condition `key:"where" kind:"conditions" most:"16" help:"It acts only where the ground that earlier brushes left meets these conditions."`

	Layers []terrain.Layer `key:"layer" most:"32" help:"Relief that it adds, times its influence."`

	// Serial is the brush's place in file order. No two brushes of a planet share one, and an edit keeps it.
	Serial uint64
	// Mask is the channel of Texture, in 0..1 and already clamped in size. A brush whose Texture has no Mask does nothing.
	Mask *field.Field
}

// ChangesClimate reports whether the brush makes its region warmer, colder, wetter or drier.
func (b *Brush) ChangesClimate() bool { return b.Warming != 0 || b.RainFactor != 1 }

// PathPoint is one point of a spline.
type PathPoint struct {
	At       terrain.Place `key:"at" required:"true" help:"Where it lies."`
	Width    float64       `key:"width" default:"1" range:"0..1000" help:"Multiplies the radius."`
	Strength float64       `key:"strength" default:"1" range:"0..1000" help:"Multiplies the influence."`
	Height   *float64      `key:"height" unit:"m" range:"-1e6..1e6" help:"The path's height at this point. Left out, it follows from its neighbours'."`
	Dwell    float64       `key:"dwell" range:"0..1e4" help:"With accumulate, how many extra dabs the stroke adds here, as when the pointer is held still."`
}

// Color is the vertex colour that a brush paints. A nil channel is left alone.
type Color struct {
	R *Channel `key:"r" help:"Red."`
	G *Channel `key:"g" help:"Green."`
	B *Channel `key:"b" help:"Blue."`
	A *Channel `key:"a" help:"Alpha."`
}

// Channel is the paint for one colour channel.
type Channel struct {
	Value  float64 `key:"value" default:"1" range:"0..1" help:"The value that it paints."`
	Invert bool    `key:"invert" help:"Paints where the mask is dark instead."`
}

// New returns a brush with the default settings and no place yet.
func New() Brush { return setting.New[Brush]() }

// NewPathPoint returns a point of full width and strength.
func NewPathPoint(at terrain.Place) PathPoint {
	p := setting.New[PathPoint]()
	p.At = at
	return p
}
