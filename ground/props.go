package ground

import (
	"fmt"
	"iter"
	"slices"

	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/terrain"
)

// PlacedProp is a prop as it stands on the triangles of max_level. Over a hole it stands where the ground would be.
type PlacedProp struct {
	// Prop has its name, asset and other settings, for reading only. From a cache, its Mesh has no folder.
	Prop     *terrain.Prop
	Position terrain.Vec // of the model's origin
	Rotation [4]float64  // a unit quaternion (x, y, z, w) from the model's space, where +Y is up, to the planet's
	Scale    float64
	Height   float64 // of Position
	// Model is its file's or the built-in one, for reading only, and nil if the file could not be read.
	Model *terrain.Model
}

// EditProps takes out some props, which are known by their pointers, and puts in others, as one revision. A changed prop
// is in both lists, and none may change afterwards. The cost follows these props alone, and the journal reports no
// change to the ground. After an error nothing has changed.
func (p *Planet) EditProps(removed, added []*terrain.Prop) error {
	return p.publish(func(next *Snapshot) (err error) {
		for _, each := range added {
			if problems := each.Check(next.Shape()); problems != nil {
				return fmt.Errorf("prop %q: %w", each.Name, problems[0])
			}
		}
		next.props, err = next.props.Edit(removed, added)
		return err
	})
}

// PropCount counts the props that queries can give: not those that are disabled, or past the world's rim.
func (s *Snapshot) PropCount() int { return s.props.Len() }

// AllProps returns every prop. Like the other queries, it gives them in file order.
func (s *Snapshot) AllProps() []PlacedProp { return s.PlaceProps(s.props.All()) }

// Props returns the props on a chunk of any level, finer than max_level too. They are exactly those of its four children.
func (s *Snapshot) Props(c terrain.ChunkID) ([]PlacedProp, error) {
	if err := s.checkChunk(c); err != nil {
		return nil, err
	}
	shape, bounding := s.Shape(), c
	for bounding.Level > finestBoundedLevel {
		bounding = bounding.Parent()
	}
	return s.PlaceProps(slices.DeleteFunc(s.props.Within(shape.ChunkBall(bounding)), func(p *terrain.Prop) bool {
		on, _, _ := shape.Locate(shape.Point(p.At), int(c.Level))
		return on != c
	})), nil
}

// PropsWithin returns the props whose points, on the smooth surface, lie in a ball.
func (s *Snapshot) PropsWithin(region terrain.Ball) ([]PlacedProp, error) {
	if err := checkRegion(region); err != nil {
		return nil, err
	}
	return s.PlaceProps(s.props.Within(region)), nil
}

// PlaceProps stands props on the ground, whether or not the planet has them. They must pass their Check.
func (s *Snapshot) PlaceProps(list []*terrain.Prop) []PlacedProp {
	shape, placed := s.Shape(), make([]PlacedProp, len(list))
	var posts [3]facePost
	var corners [3]terrain.Vec
	var samples [3]Sample
	for k, p := range list {
		c, i, j := shape.Locate(shape.Point(p.At), shape.MaxLevel())
		for n, post := range prop.Triangle(i, j, terrain.ChunkCells) {
			posts[n] = facePost{c.Face, int64(c.X)*terrain.ChunkCells + int64(post[0]), int64(c.Y)*terrain.ChunkCells + int64(post[1])}
		}
		s.readPosts(posts[:], shape.MaxLevel(), corners[:], samples[:])
		for n := range corners {
			corners[n] = shape.Lift(corners[n], samples[n].Height)
		}
		pose := prop.Stand(p, shape, corners)
		_, height := shape.Drop(pose.Position)
		placed[k] = PlacedProp{p, pose.Position, pose.Rotation, p.Scale, height, prop.Model(p)}
	}
	return placed
}

// PropCluster is some props of like size that lie near each other: a node of the spatial index. A cluster of a later
// snapshot equals it unless one of them has changed.
type PropCluster struct{ node *prop.Node }

// Bounds returns a ball that holds the props' points on the smooth surface.
func (c PropCluster) Bounds() terrain.Ball { return c.node.Bounds }

// Size returns how far the largest model reaches from its origin, in metres.
func (c PropCluster) Size() float64 { return c.node.Size }

// Reach returns how far any prop reaches from the ground at its place, in metres: its size and its offset.
func (c PropCluster) Reach() float64 { return c.node.Reach }

// Props returns a new list of its props.
func (c PropCluster) Props() []*terrain.Prop {
	return c.node.AppendProps(make([]*terrain.Prop, 0, c.node.Count))
}

// PropClusters walks the index from its largest clusters down, through those that pass a test, and yields the smallest,
// which hold a few hundred props at most. It reads no ground, and so suits culling by distance, by frustum or by ray.
func (s *Snapshot) PropClusters(wanted func(PropCluster) bool) iter.Seq[PropCluster] {
	return func(yield func(PropCluster) bool) {
		for leaf := range s.props.Leaves(func(n *prop.Node) bool { return wanted(PropCluster{n}) }) {
			if !yield(PropCluster{leaf}) {
				return
			}
		}
	}
}
