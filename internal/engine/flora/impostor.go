package flora

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/format/mipmap"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// An impostor's views: a column for each azimuth, and for each form a row for each elevation, from level to straight down.
const (
	ImpostorAzimuths   = 6
	ImpostorElevations = 4
)

// Impostor is orthographic pictures of a mesh from all round, one of which stands in for it at a distance.
//
// The view at azimuth a and elevation e looks at Center from (sin a cos e, sin e, cos a cos e). Its right is
// (cos a, 0, −sin a), its tile's first row is its bottom, and it spans Extent(e) each way.
type Impostor struct {
	Forms    int
	TileSize int // texels along a side of one view

	// The mesh lies in an upright cylinder, above the ground, which has its middle at the height Center. Metres.
	Center, HalfHeight, HalfWidth float64
	Radius                        float64 // of the bounding sphere about that middle

	// Color is the mipmaps of the sRGB base colour, with a cutout at half alpha.
	Color []*terrain.Texture
	// Shape is the mipmaps of the normal's right and up, and of the depth toward the viewer in Radius, each as −1..1.
	// Alpha is 255 on leaves or, in a built-in mesh, on what takes the rule's tint.
	Shape []*terrain.Texture
	// Leafy is false if what Shape's alpha marks lets no light through.
	Leafy bool

	tinted *surface // nil for a user's model
}

// ImpostorOf returns the impostor of a rule's mesh, which it bakes on first use. It is nil if the rule has no mesh.
func ImpostorOf(rule *terrain.Foliage) *Impostor {
	if s := speciesOf(rule); s != nil {
		return s.impostor()
	}
	if rule.Model == nil {
		return nil
	}
	info := infoOf(rule.Model)
	info.impostorOnce.Do(func() {
		model := simplified(rule.Model, Middle)
		info.impostor = bakeImpostor([]*terrain.Model{model}, 64, false, func(_, part int, linear [3]float64) bool {
			m := &PartsOf(model)[part].Material
			green := 9*(math.Sqrt(linear[1])-max(0.95*math.Sqrt(linear[0]), math.Sqrt(linear[2]))) > 0.7
			return green || m.DoubleSided && m.AlphaCutoff > 0 && m.BaseColorMap.Texture != nil
		})
	})
	return info.impostor
}

// Tint returns the linear factor on the colour of the texels that Shape's alpha marks.
func (im *Impostor) Tint(rule *terrain.Foliage) [3]float64 {
	if im.tinted == nil {
		return [3]float64{1, 1, 1}
	}
	s := speciesOf(rule)
	own, baked := im.tinted.material(s.tintOf(rule).linear()).BaseColor, im.tinted.material(s.tint.linear()).BaseColor
	return [3]float64{float64(own[0] / baked[0]), float64(own[1] / baked[1]), float64(own[2] / baked[2])}
}

// bakeImpostor bakes every form in the default tint. Impostor.Tint makes it serve the others.
func (s *species) bakeImpostor() *Impostor {
	forms, tileSize := make([]*terrain.Model, MaxForms), 64
	for form := range forms {
		forms[form] = s.shape(form, Near).model(s.tint)
	}
	if s.radius() < 3 {
		tileSize = 32
	}
	im := bakeImpostor(forms, tileSize, true, func(form, part int, _ [3]float64) bool { return s.shape(form, Near).surfaces[part].color == nil })
	for _, surface := range s.shape(0, Near).surfaces {
		if surface.color == nil {
			im.tinted, im.Leafy = surface, surface.cutout
		}
	}
	return im
}

// PartsOf returns a model's parts. One without any is a single matt, two-sided part, which its Colors colour.
func PartsOf(m *terrain.Model) []terrain.ModelPart {
	if len(m.Parts) > 0 {
		return m.Parts
	}
	return []terrain.ModelPart{{IndexCount: len(m.Indices), Material: terrain.ModelMaterial{BaseColor: [4]float32{1, 1, 1, 1}, Roughness: 0.9, DoubleSided: true}}}
}

// VertexColors returns what multiplies the base colours of PartsOf, or nil for white.
func VertexColors(m *terrain.Model) [][4]uint8 {
	if len(m.Parts) > 0 {
		return m.Tints
	}
	return m.Colors
}

// impostorMargin widens a view, so that its neighbours do not bleed into its mipmaps.
const impostorMargin = 1.06

// Extent returns half the width and height of the view at an elevation with this sine and cosine, in metres.
func (im *Impostor) Extent(sin, cos float64) (across, along float64) {
	return impostorMargin * im.HalfWidth, impostorMargin * min(im.HalfHeight*cos+im.HalfWidth*sin, im.Radius)
}

// marker says whether a texel of a form's part, with a linear colour, is marked in Impostor.Shape.
type marker func(form, part int, linear [3]float64) bool

// bakeImpostor draws the views of some forms. With bentNormals, the back of a triangle has the normals of its front.
func bakeImpostor(forms []*terrain.Model, tileSize int, bentNormals bool, marks marker) *Impostor {
	im := &Impostor{Forms: len(forms), TileSize: tileSize, Leafy: true, HalfWidth: 1e-3, HalfHeight: 1e-3, Radius: 1e-3}
	im.measure(forms)
	width, height := tileSize*ImpostorAzimuths, tileSize*ImpostorElevations*len(forms)
	colors := &terrain.Texture{Width: width, Height: height, RGBA: make([]byte, 4*width*height)}
	shapes := &terrain.Texture{Width: width, Height: height, RGBA: make([]byte, 4*width*height)}
	r := rasterizer{size: tileSize, fragments: make([]fragment, tileSize*tileSize)}
	for row := range ImpostorElevations * len(forms) {
		form := row / ImpostorElevations
		model, parts := forms[form], PartsOf(forms[form])
		sin, cos := exact.SinCosDegrees(90 * float64(row%ImpostorElevations) / (ImpostorElevations - 1))
		across, along := im.Extent(sin, cos)
		for column := range ImpostorAzimuths {
			level := horizontal(float64(column) / ImpostorAzimuths)
			toViewer, right := level.Scale(cos).Add(vec{Y: sin}), up.Cross(level)
			above := toViewer.Cross(right)
			r.draw(model, vec{Y: im.Center}, [3]vec{right.Scale(1 / across), above.Scale(1 / along), toViewer.Scale(1 / im.Radius)})
			for k := range r.fragments {
				f, at := &r.fragments[k], 4*((row*tileSize+k/tileSize)*width+column*tileSize+k%tileSize)
				if !f.covered {
					continue
				}
				linear, normal := f.shade(model, &parts[f.part].Material)
				if f.back && !bentNormals {
					normal = normal.Scale(-1)
				}
				code := func(x float64) uint8 { return uint8(127.5*exact.Clamp(x, -1, 1) + 128) }
				copy(colors.RGBA[at:], []byte{encodeQuickly(linear[0]), encodeQuickly(linear[1]), encodeQuickly(linear[2]), 255})
				copy(shapes.RGBA[at:], []byte{code(normal.Dot(right)), code(normal.Dot(above)), code(f.depth), 0})
				if marks(form, f.part, linear) {
					shapes.RGBA[at+3] = 255
				}
			}
		}
	}
	im.setMipmaps(colors, shapes)
	return im
}

// measure sets the bounds.
func (im *Impostor) measure(forms []*terrain.Model) {
	for _, m := range forms {
		for _, p := range m.Positions {
			im.HalfHeight, im.HalfWidth = max(im.HalfHeight, float64(p[1])/2), max(im.HalfWidth, exact.Hypot(float64(p[0]), float64(p[2])))
		}
	}
	im.Center = im.HalfHeight
	for _, m := range forms {
		for _, p := range m.Positions {
			p[1] = max(p[1], 0) - float32(im.Center)
			im.Radius = max(im.Radius, vector.FromFloat32(p).Len())
		}
	}
}

// setMipmaps makes the mipmaps, down to views of four texels. Each texel of a mipmap is the mean of those that are covered,
// and a clear one takes the values of the next mipmap, so that filtering mixes in nothing foreign.
func (im *Impostor) setMipmaps(colors, shapes *terrain.Texture) {
	im.Color, im.Shape = mipmap.CutoutChain(colors, 0.5), []*terrain.Texture{shapes}
	counts := make([]int, len(colors.RGBA)/4)
	for k := range counts {
		counts[k] = int(colors.RGBA[4*k+3] / 255)
	}
	allCounts := [][]int{counts}
	for size := im.TileSize; size > 1; size /= 2 {
		shapes, counts = halveCovered(shapes, counts)
		im.Shape, allCounts = append(im.Shape, shapes), append(allCounts, counts)
	}
	for level := len(im.Shape) - 2; level >= 0; level-- {
		t, next := im.Shape[level], im.Shape[level+1]
		for k, count := range allCounts[level] {
			if count == 0 {
				copy(t.RGBA[4*k:4*k+4], next.RGBA[4*(k/t.Width/2*next.Width+k%t.Width/2):])
			}
		}
	}
	im.Color, im.Shape = im.Color[:len(im.Shape)-2], im.Shape[:len(im.Shape)-2]
}

// halveCovered halves a texture whose texels each stand for a count of covered ones.
func halveCovered(t *terrain.Texture, counts []int) (*terrain.Texture, []int) {
	half := &terrain.Texture{Width: t.Width / 2, Height: t.Height / 2, RGBA: make([]byte, len(t.RGBA)/4)}
	totals := make([]int, len(counts)/4)
	for k := range totals {
		var sum [4]int
		first := 2 * (k/half.Width*t.Width + k%half.Width)
		for _, at := range [4]int{first, first + 1, first + t.Width, first + t.Width + 1} {
			totals[k] += counts[at]
			for c := range sum {
				sum[c] += counts[at] * int(t.RGBA[4*at+c])
			}
		}
		for c := range sum {
			half.RGBA[4*k+c] = uint8(sum[c] / max(totals[k], 1))
		}
	}
	return half, totals
}

// codeOfRoot is the sRGB code of a linear value, by its square root in 255ths.
var codeOfRoot = func() (table [256]uint8) {
	for root := range table {
		table[root] = srgb.EncodeByte(float64(root*root) / (255 * 255))
	}
	return table
}()

func encodeQuickly(linear float64) uint8 {
	return codeOfRoot[int(255*math.Sqrt(exact.Clamp(linear, 0, 1))+0.5)]
}
