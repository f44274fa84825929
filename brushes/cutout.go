package brushes

// CutoutShape names what a cutout takes away.
type CutoutShape string

// The shapes.
const (
	CutPosts CutoutShape = "posts" // every post under the brush, at any height, with the triangles that touch it
	CutRound CutoutShape = "round" // the ground within the radius of the path, in three dimensions
)

// IsRoundCutout reports whether the brush bores a ball or a tube.
func (b *Brush) IsRoundCutout() bool {
	return b.AffectHeight && b.Operation == Cutout && b.CutoutShape == CutRound
}
