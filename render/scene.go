package render

import (
	"image"
	"math"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// Color is sRGB in 0..1, with straight alpha.
type Color [4]float32

// Scene is all that one frame shows.
type Scene struct {
	Planets  []*ground.Planet // identified by pointer from one frame to the next
	Camera   Camera
	Viewport image.Rectangle // in pixels from the window's top left corner
	Options  Options
}

// Camera is a point of view in the scene's space.
type Camera struct {
	Position, Forward, Up terrain.Vec
	FOV                   float64 // vertical, in degrees
}

// Options is how a scene is drawn.
type Options struct {
	View    View
	Quality Quality
	// Draft trades sharpness for speed while the view is changing: the scene is drawn at half size or less, and
	// enlarged. It does not change which chunks are wanted, and Still ignores it.
	Draft bool
	// Moving says that the camera or an edit is in motion, so the picture is not worth sharpening yet. It is drawn at the
	// scale that the measured cost of frames allows, which on a quick device is its full size. Still ignores it.
	Moving bool

	Sun       terrain.Vec // the direction toward it
	WorkLight bool        // a lamp at the camera lights the night side
	Foliage   bool
	Clouds    bool
	Time      float64 // seconds for which waves and clouds have moved
	Contours  float64 // metres between contour lines; 0 draws none
	Frozen    bool    // freezes LOD selection at the last camera for which this was false
	Tint      *Tint   // nil draws none
}

// DefaultOptions returns the lit view on low, with foliage and clouds, and the sun over latitude and longitude 0.
func DefaultOptions() Options {
	return Options{View: Lit, Quality: Low, Sun: terrain.Vec{Z: 1}, Foliage: true, Clouds: true}
}

// Stats describes a frame.
type Stats struct {
	// Again is set while something is animating or awaits upload: draw another frame. Otherwise wait for the OnWake
	// call.
	Again    bool
	Complete bool // nothing is left to build for this view

	Pending  int    // jobs wanted and not yet uploaded
	Built    uint64 // chunk meshes built since New
	Resident int    // chunk meshes held
	Bytes    int64  // held in buffers, posts and far planets

	ChunksDrawn, Triangles int // of all planets' terrain
	Instances              int // of foliage, in the batches drawn

	Scale     float64        // of the picture shown, over the viewport: 1 at full resolution
	Planets   []stream.Stats // in the scene's order
	Streaming time.Duration  // spent on choosing and uploading chunks
}

// View names what the ground's colour shows.
type View string

// The views. All but Lit leave out air, foliage and props, and only Lit and Flow show lakes and rivers. Biomes and the views
// from Plates on show the coast. Plates needs a planet with tectonics, and those after it a climate; without, they are grey.
const (
	Lit       View = "lit"
	Biomes    View = "biomes"
	Materials View = "materials"
	Height    View = "height"
	Slope     View = "slope"
	Normals   View = "normals"
	Colors    View = "colors"
	Red       View = "red"
	Green     View = "green"
	Blue      View = "blue"
	Alpha     View = "alpha"
	Levels    View = "levels"
	Wireframe View = "wireframe"
	Posts     View = "posts"
	Coverage  View = "coverage"
	Flow      View = "flow"

	Plates      View = "plates"
	Temperature View = "temperature"
	Rain        View = "rain"
	Wind        View = "wind"
	Koppen      View = "koppen"
)

// Views lists every view.
func Views() []View {
	return []View{
		Lit, Biomes, Materials, Plates, Temperature, Rain, Wind, Koppen, Flow,
		Height, Slope, Normals, Colors, Red, Green, Blue, Alpha, Levels, Wireframe, Posts, Coverage,
	}
}

// Quality names a quality preset, which trades detail for speed.
type Quality string

// The qualities.
const (
	Low    Quality = "low"
	Medium Quality = "medium"
	High   Quality = "high"
)

// Qualities lists the qualities, the quickest first.
func Qualities() []Quality { return []Quality{Low, Medium, High} }

// DefaultHour is a time of day whose light shows relief well.
const DefaultHour = 9.5

// SunAt returns the direction of the sun when it is some hour at a place: it rises in the east at 6, stands 60° high
// at 12 and sets in the west at 18, whatever the latitude. At noon it is toward the equator.
func SunAt(snapshot *ground.Snapshot, at terrain.Place, hour float64) terrain.Vec {
	const lean = 30 * math.Pi / 180
	frame := snapshot.Shape().Frame(at)
	poleward := frame.North
	if shapes.Of(snapshot.Shape()).Axes().Geographic() && at[0] < 0 {
		poleward = poleward.Scale(-1)
	}
	noon := frame.Up.Scale(math.Cos(lean)).Sub(poleward.Scale(math.Sin(lean)))
	sin, cos := math.Sincos((hour - 12) * math.Pi / 12)
	return noon.Scale(cos).Sub(frame.East.Scale(sin))
}
