package stream

import "example.com/planetview/terrain"

// Frame is what to draw. It and its slices are valid until the Streamer's next Update or Settle.
type Frame struct {
	Planets []PlanetFrame // in the order given

	Animating bool // something is animating or awaits upload: draw another frame. Otherwise wait for Config.Wake
	Complete  bool // nothing is left to build for this view

	Pending  int    // jobs wanted and not yet uploaded
	Built    uint64 // chunk meshes built since New
	Resident int    // chunk meshes held
	Bytes    int64  // held in buffers, posts and far planets
}

// PlanetFrame is one planet's part of a Frame, in that planet's space.
type PlanetFrame struct {
	Settings  *terrain.Planet // the newest, which the meshes may not show yet
	Shape     *terrain.Shape  // of the meshes listed here, which lag behind a change of shape
	Low, High float64         // bounds of the ground's height
	Near, Far float64         // bounds of the distance to what is visible; both 0 when nothing is

	// Palette has the materials that meshes and far patches index. Unlike a snapshot's, an index keeps its material while
	// stale meshes are drawn. It is another slice whenever an entry changes.
	Palette []Material

	Chunks  []Draw        // nearest first
	Foliage []FoliageDraw // and props

	FarPlanet *FarPlanet // nil until it is first baked
	Sink      float64    // of the far planet, eased: 0 is up; 1 is down, and not to be drawn

	HasRivers bool // natural or drawn, in view or not

	Stats Stats
}

// Stats describes a planet's selection.
type Stats struct {
	Peak        float64 `json:"peak"`               // an upper bound of the ground's height
	HorizonCone float64 `json:"horizon_cone_deg"`   // half-angle in degrees; 180 on rings and discs, which have no horizon
	RootsWanted int     `json:"root_chunks_wanted"` // whichever way the camera looks
	ChunksDrawn int     `json:"chunks_drawn"`
	Triangles   int     `json:"triangles"` // of chunks, their skirts and the far planet
	FarPlanet   bool    `json:"far_planet"`
}

// Draw is one chunk's mesh to draw. Lengths are metres.
type Draw struct {
	Buffer   Buffer
	Chunk    terrain.ChunkID
	Cells    int
	Origin   terrain.Vec // subtract the camera from it in float64
	Bounds   terrain.Ball
	Distance float64 // from the camera to its nearest part

	IndexCount       int
	GroundIndexCount int // the first indices, which leave out the skirts
	WaterIndexCount  int
	FlowIndexCount   int
	RibbonCount      int

	// RiverSpacing is the spacing of the posts whose rivers it shows, which geomorphs toward its parent's. See Ribbon.
	RiverSpacing float32

	Morph      float32 // geomorph factor: 0 is the mesh itself, 1 its parent LOD
	MorphScale float32 // metres that a Vertex.Morph of 1 stands for
	Skirt      float32 // metres by which the skirts' lower vertices go down
	HasHoles   bool    // its mesh has Indices of its own
	Hidden     bool    // culled, and listed only as a shadow caster

	NormalMap NormalMapDraw
}

// FoliageDraw is the instances of one foliage rule on one patch of ground, or some props.
type FoliageDraw struct {
	Buffer   Buffer
	Count    int
	Origin   terrain.Vec
	Bounds   terrain.Ball
	Rule     *terrain.Foliage
	Distance float64 // from the camera to the patch's nearest part
	Range    float64 // each instance should have faded away at this distance
	Fade     float32 // rises from 0 to 1 when the patch first shows
	Hidden   bool    // culled, and listed only as a shadow caster
	Props    bool    // they are props of one model. Rule has only that Mesh and Model, and the range of their scales
	Grove    Grove   // the zero value unless each instance stands for a group of distant trees
}

// Grove says how to draw the instances of ground.Snapshot.Groves. The Scale of each is the metres from it within which its
// trees must stand, to keep out of clearings.
type Grove struct {
	Size  float64 // how many trees each stands for
	Start float64 // metres; the trees should fade in as those of a nearer draw with this Range fade away
}

// Buffer is an Uploader's handle to something that it holds. It is never 0.
type Buffer uint32

// Uploader keeps geometry where a renderer can draw it. It is called only from Update, Settle and Close, and must copy
// what it is given.
type Uploader interface {
	UploadMesh(m *Mesh) Buffer
	UploadInstances(list []Instance) Buffer
	Release(b Buffer)
}

// Instance is one plant, stone or prop.
type Instance struct {
	Position [3]float32 // relative to FoliageDraw.Origin
	Scale    float32
	Rotation [4]float32 // a quaternion (x, y, z, w) from the model's space, where +Y is up, to the planet's
}
